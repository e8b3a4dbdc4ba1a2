//===- StopFailedGroups.cpp - A fault ends its whole group ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A work-item that has failed no longer updates the variables of its group, so
/// the others would follow stale addresses or loop for ever. And a lane that
/// leaves a loop is heard of only once the other lanes have. So it skips to the
/// end of its section, tells the group at a barrier there, and only then fails.
//===----------------------------------------------------------------------===//

#include "Hierarchy.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::hierarchy;

using BlockSet = SmallSetVector<BasicBlock *, 16>;
using Edge = std::pair<BasicBlock *, BasicBlock *>;

/// The blocks of the section that \p Leave ends, but for those that fail.
static BlockSet blocksBefore(CallInst &Leave) {
  BlockSet Blocks(from_range, predecessors(Leave.getParent()));
  for (size_t Next = 0; Next < Blocks.size(); ++Next)
    if (builtinOf(Blocks[Next]->front()) != Builtin::EnterWorkItems)
      Blocks.insert_range(predecessors(Blocks[Next]));
  return Blocks;
}

/// For the end of each section that can fail, the edges by which it does.
static auto findFailures(Function &Kernel) {
  SmallVector<std::pair<CallInst *, BlockSet>> Sections;
  SmallPtrSet<BasicBlock *, 32> GoOn;
  for (CallInst *Leave : callsOf(Kernel, Builtin::LeaveWorkItems)) {
    GoOn.insert(Leave->getParent());
    GoOn.insert_range(
        Sections.emplace_back(Leave, blocksBefore(*Leave)).second);
  }
  MapVector<BasicBlock *, SmallSetVector<Edge, 4>> Failures;
  for (const auto &[Leave, Blocks] : Sections)
    for (BasicBlock *From : Blocks)
      for (BasicBlock *To : successors(From))
        if (!GoOn.contains(To) && !isa<UnreachableInst>(To->front()))
          Failures[Leave->getParent()].insert({From, To});
  return Failures;
}

static void meetAt(BasicBlock &End, ArrayRef<Edge> Failures, Value *Failed) {
  Function &Kernel = *End.getParent();
  LLVMContext &Context = Kernel.getContext();
  BasicBlock *Rest = End.splitBasicBlock(End.begin());
  End.getTerminator()->eraseFromParent();
  IRBuilder<> B(&End);
  PHINode *Way = B.CreatePHI(B.getInt32Ty(), Failures.size() + 1);
  for (BasicBlock *From : predecessors(&End))
    Way->addIncoming(B.getInt32(0), From);
  callBuiltin(B, Builtin::WorkGroupBarrier);
  LoadInst *Seen = B.CreateLoad(B.getInt32Ty(), Failed);
  Seen->setAtomic(AtomicOrdering::Monotonic);
  auto *Stop = BasicBlock::Create(Context, "stop", &Kernel);
  B.CreateCondBr(B.CreateIsNotNull(Seen), Stop, Rest,
                 MDBuilder(Context).createUnlikelyBranchWeights());

  auto *Return = BasicBlock::Create(Context, "stopped", &Kernel);
  ReturnInst::Create(Context, Return);
  SwitchInst *Resume = IRBuilder<>(Stop).CreateSwitch(Way, Return);
  for (auto [From, To] : Failures) {
    BasicBlock *Tell = SplitBlockPredecessors(To, From, ".tell");
    BasicBlock *Fail = Tell->splitBasicBlock(Tell->getTerminator());
    Tell->getTerminator()->setSuccessor(0, &End);
    B.SetInsertPoint(Tell->getTerminator());
    B.CreateStore(B.getInt32(1), Failed)->setAtomic(AtomicOrdering::Monotonic);
    ConstantInt *Number = B.getInt32(Resume->getNumCases() + 1);
    Way->addIncoming(Number, Tell);
    Resume->addCase(Number, Fail);
  }
}

static void stopAfterFault(Function &Kernel) {
  if (callsOf(Kernel, Builtin::FaultAt).empty() ||
      callsOf(Kernel, Builtin::WorkGroupBarrier).empty())
    return;
  removeUnreachableBlocks(Kernel);
  splitAtMarkers(Kernel);

  auto *Failed =
      cast<Instruction>(allocateShared(Kernel, sizeof(uint32_t), Align(4)));
  IRBuilder<> B(Failed->getNextNode());
  B.CreateStore(B.getInt32(0), Failed);
  callBuiltin(B, Builtin::WorkGroupBarrier);
  for (const auto &[End, Edges] : findFailures(Kernel))
    meetAt(*End, Edges.getArrayRef(), Failed);

  const DominatorTree Tree(Kernel);
  SmallVector<Instruction *> Stranded;
  for (Instruction &I : instructions(Kernel))
    if (any_of(I.uses(), [&](Use &U) { return !Tree.dominates(&I, U); }))
      Stranded.push_back(&I);
  for (Instruction *I : Stranded)
    DemoteRegToStack(*I);
}

void llvm::scythe::stopFailedGroups(Module &M, const DeviceJob &Job) {
  for (Function *Kernel : kernelsOf(M)) {
    if (!(describeKernel(*Kernel).Flags & image::HasWorkItems))
      continue;
    // SPIR-V does that for every kernel.
    if (Job.Target.Kind != image::Target::SPIRV)
      stopAfterFault(*Kernel);
    eraseMarkers(*Kernel);
  }
}
