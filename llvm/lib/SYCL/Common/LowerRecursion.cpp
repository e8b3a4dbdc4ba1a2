//===- LowerRecursion.cpp - Give recursion a stack of ours ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Functions that call each other are joined into one, in which a call is a
/// jump that pushes a frame onto a private array. SPIR-V needs that. Other
/// targets have it too, so that all fault at the same depth, and no later pass
/// meets a cycle of calls.
//===----------------------------------------------------------------------===//

#include "../Hierarchy/Hierarchy.h"
#include "CallHelpers.h"
#include "StackFrame.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::scythe;

/// Inlining keeps it, and so tells which stacks are copies of one.
static constexpr StringRef StackKind = "scythe.stack";

namespace {

/// Lowers one set of functions that call each other.
class RecursionLowering {
public:
  RecursionLowering(ArrayRef<Function *> Cycle, unsigned Depth);
  void run();

private:
  struct Member {
    BasicBlock *Entry = nullptr;
    /// For each parameter, its index among those of the joined function.
    SmallVector<unsigned> Registers;
  };

  void createJoinedFunction();
  void copyBodyOf(Function &F, Member &Copy);
  void dropUnchangedRegisters();
  void jumpTo(CallInst &Call);
  void checkDepth(Function &F, BasicBlock &Entry, Value *End);
  void replaceCalls(StackFrame &Frame);
  void forwardToJoined(Function &F, unsigned Index);
  BasicBlock *newBlock() {
    return BasicBlock::Create(B.getContext(), "", Joined);
  }
  void moveTo(Instruction &Before) { B.SetInsertPoint(&Before); }
  Value *load(AllocaInst *Slot) {
    return B.CreateLoad(Slot->getAllocatedType(), Slot);
  }

  MapVector<Function *, Member> Members;
  const unsigned Depth;
  IRBuilder<> B;
  /// Takes each register, and then the index of the member to start with.
  Function *Joined = nullptr;
  /// Members share these for their arguments. Null if no call changes one.
  SmallVector<AllocaInst *> Registers;
  MapVector<Type *, AllocaInst *> Results;
  AllocaInst *CurrentFrame = nullptr;
  BasicBlock *Return = nullptr;
  SmallVector<AllocaInst *> Variables;
  SmallVector<CallInst *> Calls, TailCalls;
};

} // namespace

RecursionLowering::RecursionLowering(ArrayRef<Function *> Cycle, unsigned Depth)
    : Depth(Depth), B(Cycle.front()->getContext()) {
  for (Function *F : Cycle)
    Members[F];
}

void RecursionLowering::createJoinedFunction() {
  SmallVector<Type *> Parameters;
  DenseMap<std::pair<Type *, unsigned>, unsigned> Indices;
  for (auto &[F, Copy] : Members) {
    DenseMap<Type *, unsigned> Seen;
    for (Type *T : F->getFunctionType()->params()) {
      auto [Index, IsNew] =
          Indices.try_emplace({T, Seen[T]++}, Parameters.size());
      if (IsNew)
        Parameters.push_back(T);
      Copy.Registers.push_back(Index->second);
    }
    if (!F->getReturnType()->isVoidTy())
      Results[F->getReturnType()];
  }
  Parameters.push_back(B.getInt32Ty());
  Type *Result = Results.empty() ? B.getVoidTy() : Results.front().first;
  if (Results.size() > 1)
    Result =
        StructType::get(B.getContext(), to_vector(make_first_range(Results)));
  Joined = &createHelper(HelperKind::Recursion,
                         FunctionType::get(Result, Parameters, false),
                         *Members.front().first, B);
  // A copy in a callee would have a stack beside its caller's.
  Joined->addFnAttr(Attribute::NoInline);

  for (Type *T : drop_end(Parameters))
    Registers.push_back(B.CreateAlloca(T));
  for (auto &[T, Slot] : Results)
    Slot = B.CreateAlloca(T);
  CurrentFrame =
      B.CreateAlloca(B.getPtrTy(Joined->getDataLayout().getAllocaAddrSpace()));
  for (auto [Slot, Given] : zip(Registers, Joined->args()))
    B.CreateStore(&Given, Slot);
  for (auto &[F, Copy] : Members)
    Copy.Entry = newBlock();
  SwitchInst *Start =
      B.CreateSwitch(Joined->getArg(Registers.size()),
                     Members.front().second.Entry, Members.size());
  for (unsigned Index : seq<unsigned>(1, Members.size()))
    Start->addCase(B.getInt32(Index), Members.begin()[Index].second.Entry);
  Return = newBlock();
  B.SetInsertPoint(Return);
  B.CreateUnreachable();
}

/// Promises that hold for one call of \p F do not hold between its levels.
static void dropScopedPromises(Function &F) {
  for (Argument &Parameter : F.args())
    Parameter.removeAttr(Attribute::NoAlias);
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    I.setMetadata(LLVMContext::MD_noalias, nullptr);
    I.setMetadata(LLVMContext::MD_alias_scope, nullptr);
    if (isa<LifetimeIntrinsic, NoAliasScopeDeclInst>(I))
      I.eraseFromParent();
  }
}

void RecursionLowering::copyBodyOf(Function &F, Member &Copy) {
  B.SetInsertPoint(Copy.Entry);
  SmallVector<Value *> Arguments;
  for (const unsigned Index : Copy.Registers)
    Arguments.push_back(load(Registers[Index]));
  CallInst *Body = B.CreateCall(&F, Arguments);
  Body->setCallingConv(F.getCallingConv());
  if (AllocaInst *Result = Results.lookup(F.getReturnType()))
    B.CreateStore(Body, Result);
  B.CreateBr(Return);

  InlineFunctionInfo Copied;
  if (const InlineResult Result =
          InlineFunction(*Body, Copied, /*MergeAttributes=*/true, nullptr,
                         /*InsertLifetime=*/false);
      !Result.isSuccess())
    return reportError(F.front().front(),
                       "device code cannot recurse through '" +
                           demangle(F.getName()) +
                           "': " + Result.getFailureReason());
  append_range(Variables, Copied.StaticAllocas);
  for (CallBase *Call : Copied.InlinedCallSites)
    if (Members.contains(Call->getCalledFunction()))
      (helperKindOf(F) == HelperKind::Dispatcher ? TailCalls : Calls)
          .push_back(cast<CallInst>(Call));
}

/// An argument that is always passed on as it came needs no room on the stack.
void RecursionLowering::dropUnchangedRegisters() {
  SmallPtrSet<AllocaInst *, 8> Changed;
  for (CallInst *Call : concat<CallInst *>(Calls, TailCalls))
    for (auto [Passed, Index] :
         zip_equal(Call->args(), Members[Call->getCalledFunction()].Registers))
      if (!isa<LoadInst>(Passed) ||
          getLoadStorePointerOperand(Passed) != Registers[Index])
        Changed.insert(Registers[Index]);
  for (auto [Slot, Given] : zip(Registers, Joined->args())) {
    if (Changed.contains(Slot))
      continue;
    for (User *Access : make_early_inc_range(Slot->users())) {
      if (isa<LoadInst>(Access))
        Access->replaceAllUsesWith(&Given);
      cast<Instruction>(Access)->eraseFromParent();
    }
    std::exchange(Slot, nullptr)->eraseFromParent();
  }
}

/// Ends the block of \p Call there, with a jump to its callee.
void RecursionLowering::jumpTo(CallInst &Call) {
  const Member &Callee = Members[Call.getCalledFunction()];
  moveTo(Call);
  for (auto [Passed, Index] : zip_equal(Call.args(), Callee.Registers))
    if (Registers[Index])
      B.CreateStore(Passed, Registers[Index]);
  BasicBlock *Block = Call.getParent();
  changeToUnreachable(&Call);
  Block->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Block);
  B.CreateBr(Callee.Entry);
}

void RecursionLowering::checkDepth(Function &F, BasicBlock &Entry, Value *End) {
  BasicBlock *Body = Entry.splitBasicBlock(Entry.begin()), *Full = newBlock();
  Entry.getTerminator()->eraseFromParent();
  B.SetInsertPoint(&Entry);
  if (DISubprogram *Scope = F.getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(
        B.getContext(), Scope->getLine(), 0, Scope,
        DILocation::get(B.getContext(), 0, 0, Joined->getSubprogram())));
  B.CreateCondBr(B.CreateICmpEQ(load(CurrentFrame), End), Full, Body,
                 MDBuilder(B.getContext()).createUnlikelyBranchWeights());
  B.SetInsertPoint(Full);
  emitExplainedFault(
      B, formatv("the recursion of '{0}' went deeper than {1} calls, the size "
                 "of a work-item's stack; -fsycl-recursion-depth=N raises it",
                 demangle(F.getName()), Depth));
}

void RecursionLowering::replaceCalls(StackFrame &Frame) {
  const int64_t FrameSize = Frame.size();
  auto Step = [&](Value *From, int64_t Bytes) {
    return B.CreateInBoundsPtrAdd(From, B.getInt64(Bytes));
  };
  moveTo(Joined->front().front());
  AllocaInst *Stack =
      B.CreateAlloca(ArrayType::get(B.getInt8Ty(), FrameSize * Depth));
  Stack->setAlignment(Frame.alignment());
  Stack->setMetadata(StackKind, MDNode::getDistinct(B.getContext(), {}));
  moveTo(Joined->front().back());
  B.CreateStore(Stack, CurrentFrame);
  Value *End = Step(Stack, FrameSize * Depth);

  BasicBlock *Resume = newBlock(), *Exit = newBlock();
  Return->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Return);
  B.CreateCondBr(B.CreateICmpEQ(load(CurrentFrame), Stack), Exit, Resume);
  B.SetInsertPoint(Exit);
  SmallVector<Value *> Returned;
  for (AllocaInst *Slot : make_second_range(Results))
    Returned.push_back(load(Slot));
  if (Returned.size() > 1)
    B.CreateAggregateRet(Returned.data(), Returned.size());
  else
    Returned.empty() ? B.CreateRetVoid() : B.CreateRet(Returned.front());

  B.SetInsertPoint(Resume);
  B.CreateStore(Step(load(CurrentFrame), -FrameSize), CurrentFrame);
  SwitchInst *Callers = B.CreateSwitch(
      B.CreateLoad(B.getInt32Ty(), Frame.addressOfCallNumber(B)), Exit);
  for (auto [Number, Call] : enumerate(Calls)) {
    BasicBlock *After = Call->getParent()->getSingleSuccessor();
    if (Number == 0)
      Callers->setDefaultDest(After);
    else
      Callers->addCase(B.getInt32(Number), After);
    moveTo(*Call);
    if (Calls.size() > 1)
      B.CreateStore(B.getInt32(Number), Frame.addressOfCallNumber(B));
    B.CreateStore(Step(load(CurrentFrame), FrameSize), CurrentFrame);
    jumpTo(*Call);
  }
  for (CallInst *Call : TailCalls)
    jumpTo(*Call);
  for (auto &[F, Copy] : Members)
    if (helperKindOf(*F) != HelperKind::Dispatcher)
      checkDepth(*F, *Copy.Entry, End);
}

void RecursionLowering::forwardToJoined(Function &F, unsigned Index) {
  DISubprogram *Scope = F.getSubprogram();
  F.dropAllReferences();
  F.setSubprogram(Scope);
  F.removeFnAttr(Attribute::NoInline);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "", &F));
  B.SetCurrentDebugLocation(Scope ? DILocation::get(B.getContext(), 0, 0, Scope)
                                  : nullptr);
  SmallVector<Value *> Arguments;
  for (Type *T : Joined->getFunctionType()->params())
    Arguments.push_back(Constant::getNullValue(T));
  for (auto [Given, Register] : zip_equal(F.args(), Members[&F].Registers))
    Arguments[Register] = &Given;
  Arguments.back() = B.getInt32(Index);
  CallInst *Call = B.CreateCall(Joined, Arguments);
  Call->setCallingConv(Joined->getCallingConv());
  if (F.getReturnType()->isVoidTy())
    B.CreateRetVoid();
  else if (Results.size() == 1)
    B.CreateRet(Call);
  else
    B.CreateRet(B.CreateExtractValue(Call, Results.find(F.getReturnType()) -
                                               Results.begin()));
}

void RecursionLowering::run() {
  createJoinedFunction();
  for (Function *F : make_first_range(Members))
    dropScopedPromises(*F);
  for (auto &[F, Copy] : Members)
    copyBodyOf(*F, Copy);
  dropUnchangedRegisters();
  for (CallInst *Call : reverse(Calls)) {
    moveTo(Call->getParent()->splitBasicBlock(Call->getNextNode())->front());
    if (AllocaInst *Result = Results.lookup(Call->getType()))
      Call->replaceAllUsesWith(load(Result));
  }

  StackFrame Frame(*CurrentFrame, Calls, Variables);
  SmallVector<AllocaInst *> Slots = Frame.saveLiveValues();
  replaceCalls(Frame);
  removeUnreachableBlocks(*Joined);
  append_range(Slots, make_second_range(Results));
  copy_if(Registers, std::back_inserter(Slots),
          [](AllocaInst *Slot) { return Slot; });
  Slots.push_back(CurrentFrame);
  DominatorTree Tree(*Joined);
  PromoteMemToReg(Slots, Tree);
  for (auto [Index, F] : enumerate(make_first_range(Members)))
    forwardToJoined(*F, Index);
}

void llvm::scythe::shareRecursionStacks(Function &F) {
  DenseMap<Metadata *, AllocaInst *> First;
  for (Instruction &I : make_early_inc_range(F.getEntryBlock())) {
    MDNode *Tag = I.getMetadata(StackKind);
    if (!Tag)
      continue;
    for (User *U : make_early_inc_range(I.users()))
      if (isa<LifetimeIntrinsic>(U))
        cast<Instruction>(U)->eraseFromParent();
    if (auto [Kept, IsNew] = First.try_emplace(Tag, cast<AllocaInst>(&I));
        !IsNew) {
      I.replaceAllUsesWith(Kept->second);
      I.eraseFromParent();
    }
  }
}

static std::vector<std::vector<Function *>> cyclesOf(Module &M) {
  std::vector<std::vector<Function *>> Cycles;
  const CallGraph Calls(M);
  for (auto Group = scc_begin(&Calls); !Group.isAtEnd(); ++Group)
    if (Group.hasCycle())
      transform(*Group, std::back_inserter(Cycles.emplace_back()),
                [](const CallGraphNode *Node) { return Node->getFunction(); });
  return Cycles;
}

void llvm::scythe::lowerRecursion(Module &M, unsigned Depth) {
  for (const std::vector<Function *> &Cycle : cyclesOf(M)) {
    FunctionAnalysisManager Analyses;
    PassBuilder().registerFunctionAnalyses(Analyses);
    for (Function *F : Cycle) {
      if (isWorkItemScope(*F))
        return reportError(F->front().back(),
                           "device code cannot recurse from inside "
                           "'parallel_for_work_item' to that call");
      // Also at -O0, since each variable would be on the stack at every level.
      SROAPass(SROAOptions::ModifyCFG).run(*F, Analyses);
    }
    RecursionLowering(Cycle, Depth).run();
  }
}
