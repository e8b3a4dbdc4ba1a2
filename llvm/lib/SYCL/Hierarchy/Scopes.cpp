//===- Scopes.cpp - Opening and finding work-item scopes ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Hierarchy.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Scalar/ADCE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"
#include "llvm/Transforms/Scalar/LoopUnrollPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::hierarchy;

/// In instructions. Past this only work-item scopes are inlined.
static constexpr unsigned HugeKernel = 100000;

bool llvm::scythe::isWorkItemScope(const Function &F) {
  const Function *Enter =
      declarationOf(*F.getParent(), Builtin::EnterWorkItems);
  return Enter && any_of(Enter->users(), [&](const User *Call) {
           return cast<Instruction>(Call)->getFunction() == &F;
         });
}

SmallVector<Function *> hierarchy::scopesCalledBy(Function &Kernel) {
  SmallSetVector<Function *, 8> Called;
  for (Instruction &I : instructions(Kernel))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (Function *Callee = Call->getCalledFunction();
          Callee && isWorkItemScope(*Callee))
        Called.insert(Callee);
  return to_vector(Called);
}

SmallVector<CallInst *> hierarchy::callsOf(Function &F, Builtin Id) {
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(F))
    if (builtinOf(I) == Id)
      Calls.push_back(cast<CallInst>(&I));
  return Calls;
}

void hierarchy::replaceCalls(
    Function &F, Builtin Id,
    function_ref<Value *(IRBuilder<> &, CallInst &)> Answer) {
  for (CallInst *Call : callsOf(F, Id)) {
    if (IRBuilder<> B(Call); !Call->use_empty())
      Call->replaceAllUsesWith(Answer(B, *Call));
    Call->eraseFromParent();
  }
}

void hierarchy::inlineCalls(Function &F,
                            function_ref<bool(const Function &)> Wanted) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      Calls.push_back(Call);
  unsigned Size = F.getInstructionCount();
  while (!Calls.empty()) {
    CallBase &Call = *Calls.pop_back_val();
    const Function *Callee = Call.getCalledFunction();
    if (!Callee || Callee->isDeclaration() || !Wanted(*Callee) ||
        (Size > HugeKernel && !isWorkItemScope(*Callee)))
      continue;
    Size += Callee->getInstructionCount();
    InlineFunctionInfo Info;
    // Lifetime markers would land outside the scope that owns their slot.
    if (InlineFunction(Call, Info, /*MergeAttributes=*/true, nullptr,
                       /*InsertLifetime=*/false)
            .isSuccess())
      append_range(Calls, Info.InlinedCallSites);
  }
}

void hierarchy::tidy(Function &F, bool UnrollsLoops) {
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  TargetLibraryInfoImpl NoLibrary(F.getParent()->getTargetTriple());
  NoLibrary.disableAllFunctions();
  Functions.registerPass([&] { return TargetLibraryAnalysis(NoLibrary); });
  PassBuilder Builder;
  Builder.registerModuleAnalyses(Modules);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);

  FunctionPassManager Passes;
  if (UnrollsLoops)
    Passes.addPass(createFunctionToLoopPassAdaptor(LoopFullUnrollPass()));
  Passes.addPass(SROAPass(SROAOptions::ModifyCFG));
  Passes.addPass(InstSimplifyPass());
  Passes.addPass(ADCEPass());
  Passes.addPass(SimplifyCFGPass());
  Passes.run(F, Functions);
}

void hierarchy::eraseMarkers(Function &Kernel) {
  replaceCalls(Kernel, Builtin::EnterWorkItems);
  replaceCalls(Kernel, Builtin::LeaveWorkItems);
}

void hierarchy::splitAtMarkers(Function &Kernel) {
  for (const Builtin Id : {Builtin::EnterWorkItems, Builtin::LeaveWorkItems})
    for (CallInst *Marker : callsOf(Kernel, Id))
      // The exit of a loop may yet get code that belongs before the marker.
      if (const BasicBlock *Before =
              Marker->getParent()->getSinglePredecessor();
          Marker->getPrevNode() || !Before || !Before->getSingleSuccessor())
        Marker->getParent()->splitBasicBlock(Marker);
}

Expected<Scopes> Scopes::find(Function &Kernel) {
  splitAtMarkers(Kernel);
  // Such a block may be the end of ways through several scopes.
  auto IsDead = [](const BasicBlock *Block) {
    return isa<UnreachableInst>(Block->front());
  };

  Scopes Found;
  for (CallInst *Enter : callsOf(Kernel, Builtin::EnterWorkItems)) {
    SmallSetVector<BasicBlock *, 16> Blocks;
    Blocks.insert(Enter->getParent());
    for (size_t Index = 0; Index < Blocks.size(); ++Index)
      for (BasicBlock *Next : successors(Blocks[Index])) {
        const std::optional<Builtin> Marker = builtinOf(Next->front());
        if (Marker == Builtin::EnterWorkItems)
          return createStringError("its work-item scopes are nested");
        if (Marker != Builtin::LeaveWorkItems && !IsDead(Next))
          Blocks.insert(Next);
      }
    Found.Inside.insert_range(Blocks);
    Found.Sections.push_back({Enter, to_vector(Blocks)});
  }

  auto AtGroupScope = [&](auto *Item) { return Found.isGroupScope(Item); };
  for (const Section &Scope : Found.Sections)
    for (BasicBlock *Block : Scope.Blocks) {
      bool IsMixed = Block != Scope.Start->getParent() &&
                     any_of(predecessors(Block), AtGroupScope);
      for (Instruction &I : *Block)
        for (User *U : I.users())
          IsMixed |= AtGroupScope(cast<Instruction>(U)->getParent());
      if (IsMixed)
        return createStringError("its scopes share code");
    }
  return Found;
}
