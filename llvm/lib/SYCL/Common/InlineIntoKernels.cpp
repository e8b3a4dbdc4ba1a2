//===- InlineIntoKernels.cpp - Forced and early inlining ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Builtins and faults need the state of the kernel that reaches them, so their
/// callers are inlined. Callees go first and are tidied before they are copied.
/// No pass here combines instructions: that would lose the field types that
/// buildEntryPoints reads.
//===----------------------------------------------------------------------===//

#include "Failures.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;

/// In instructions. Past these, LLVM's own inliner decides.
static constexpr unsigned LargeCallee = 600, LargeCaller = 50000;

namespace {

class Inliner {
public:
  explicit Inliner(bool Optimize) : Optimize(Optimize) {
    PassBuilder Builder;
    Builder.registerModuleAnalyses(ModuleAnalyses);
    Builder.registerFunctionAnalyses(Analyses);
    Tidy.addPass(SROAPass(SROAOptions::ModifyCFG));
    Tidy.addPass(InstSimplifyPass());
    Tidy.addPass(SimplifyCFGPass());
    Analyses.registerPass(
        [&] { return ModuleAnalysisManagerFunctionProxy(ModuleAnalyses); });
  }

  void run(Module &M) {
    for (Function *Kernel : kernelsOf(M))
      summarize(*Kernel);
    GlobalDCEPass().run(M, ModuleAnalyses);
  }

private:
  struct Summary {
    bool InProgress = false, NeedsKernel = false, CallsIndirectly = false;
    unsigned Size = 0;
  };

  Summary summarize(Function &F);
  bool inlineCallees(Function &F, Summary &Caller);
  bool isWorthInlining(const CallInst &Call, const Summary &Caller,
                       const Summary &Callee) const;

  bool Optimize;
  DenseMap<Function *, Summary> Summaries;
  FunctionAnalysisManager Analyses;
  ModuleAnalysisManager ModuleAnalyses;
  FunctionPassManager Tidy;
};

} // namespace

static bool needsKernel(const Function &Declaration) {
  if (std::optional<Builtin> Id = builtinOf(Declaration))
    if (kindOf(*Id) != BuiltinKind::Math)
      return true;
  // A format must be a literal where printf is called.
  return isFailureFunction(Declaration) || Declaration.getName() == "printf";
}

bool Inliner::isWorthInlining(const CallInst &Call, const Summary &Caller,
                              const Summary &Callee) const {
  if (Call.hasFnAttr(Attribute::AlwaysInline))
    return true;
  if (!Optimize || Call.isNoInline())
    return false;
  return Call.getCalledFunction()->hasOneUse() ||
         (Callee.Size < LargeCallee && Caller.Size < LargeCaller);
}

/// Returns whether that may have made an indirect call direct.
bool Inliner::inlineCallees(Function &F, Summary &Caller) {
  SmallVector<WeakVH, 16> Calls;
  for (Instruction &I : instructions(F))
    if (isa<CallInst>(I))
      Calls.push_back(&I);

  bool Revealed = false;
  for (Value *Handle : Calls) {
    auto *Call = cast_or_null<CallInst>(Handle);
    Function *Target = Call ? Call->getCalledFunction() : nullptr;
    if (!Target)
      continue;
    Summary Callee = summarize(*Target);
    if (Callee.InProgress) {
      reportError(*Call, "device code cannot be recursive, but '" +
                             demangle(Target->getName()) + "' calls itself");
      continue;
    }
    Caller.NeedsKernel |= Callee.NeedsKernel;
    if (Target->isDeclaration() ||
        !(Callee.NeedsKernel || isWorthInlining(*Call, Caller, Callee)))
      continue;
    InlineFunctionInfo Info;
    InlineResult Result = InlineFunction(*Call, Info, /*MergeAttributes=*/true,
                                         nullptr, /*InsertLifetime=*/Optimize);
    if (Result.isSuccess()) {
      Revealed |= Callee.CallsIndirectly;
      Caller.Size += Callee.Size;
    } else if (Callee.NeedsKernel) {
      reportError(*Call, "cannot inline '" + demangle(Target->getName()) +
                             "' into its kernel: " + Result.getFailureReason());
    }
  }
  return Revealed;
}

Inliner::Summary Inliner::summarize(Function &F) {
  if (auto Known = Summaries.find(&F); Known != Summaries.end())
    return Known->second;
  Summary Result;
  if (F.isDeclaration()) {
    Result.NeedsKernel = needsKernel(F);
    return Summaries[&F] = Result;
  }

  Summaries[&F].InProgress = true;
  removeUnreachableBlocks(F);
  auto IsIndirect = [](const Instruction &I) {
    return isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall();
  };
  // A call through a constant pointer becomes direct once it has been tidied.
  for (bool Again = true; Again;) {
    bool Revealed = inlineCallees(F, Result);
    auto IndirectCalls = count_if(instructions(F), IsIndirect);
    if (Optimize || IndirectCalls) {
      Tidy.run(F, Analyses);
      Analyses.clear(F, F.getName());
    }
    Again = Revealed || count_if(instructions(F), IsIndirect) < IndirectCalls;
    Result.Size = F.getInstructionCount();
    Result.CallsIndirectly = IndirectCalls;
  }
  return Summaries[&F] = Result;
}

void llvm::scythe::inlineIntoKernels(Module &M, bool Optimize) {
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  // An image is a whole program.
  for (Function &F : M) {
    F.setComdat(nullptr);
    if (isKernel(F))
      F.setLinkage(GlobalValue::ExternalLinkage);
    else if (!F.isDeclaration())
      F.setLinkage(GlobalValue::InternalLinkage);
  }
  Inliner(Optimize).run(M);
}
