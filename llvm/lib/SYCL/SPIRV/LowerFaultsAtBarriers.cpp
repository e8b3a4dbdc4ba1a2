//===- LowerFaultsAtBarriers.cpp - Faults that strand no one --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// OpenCL wants a whole group to reach the same barrier, so a work-item that
/// has failed cannot simply return. The kernel becomes a loop: each round runs
/// from one of the old barriers to the next, to a return or to a fault, and
/// ends at the loop's own barrier.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::scythe;

/// Carries each value that no longer dominates its uses around the loop.
static void repairDominance(Function &Kernel) {
  DominatorTree Tree(Kernel);
  SmallVector<Instruction *> Stranded;
  for (Instruction &I : instructions(Kernel))
    if (any_of(I.uses(), [&](Use &U) { return !Tree.dominates(&I, U); }))
      Stranded.push_back(&I);
  SmallVector<AllocaInst *> Slots;
  for (Instruction *I : Stranded)
    Slots.push_back(DemoteRegToStack(*I));
  PromoteMemToReg(Slots, Tree);
}

/// Holds the round in which a work-item of the group failed. A mere flag would
/// let a slow work-item leave one round before the others.
static GlobalVariable *createFailedRound(Module &M) {
  Type *Round = Type::getInt64Ty(M.getContext());
  return new GlobalVariable(M, Round, /*isConstant=*/false,
                            GlobalValue::InternalLinkage,
                            PoisonValue::get(Round), "failed_round", nullptr,
                            GlobalValue::NotThreadLocal, LocalAddressSpace);
}

static void mergeBarriers(ReturnInst &FaultExit) {
  Function &Kernel = *FaultExit.getFunction();
  SmallVector<Instruction *> Barriers, Returns;
  for (Instruction &I : instructions(Kernel))
    if (builtinOf(I) == Builtin::WorkGroupBarrier)
      Barriers.push_back(&I);
    else if (isa<ReturnInst>(I))
      Returns.push_back(&I);
  if (Barriers.empty())
    return;

  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  };
  BasicBlock *Entry = &Kernel.getEntryBlock();
  BasicBlock *Start =
      Entry->splitBasicBlock(Entry->getFirstNonPHIOrDbgOrAlloca(), "start");
  BasicBlock *Resume = NewBlock("round.resume"), *Meet = NewBlock("round.meet"),
             *Leave = NewBlock("round.leave");
  GlobalVariable *FailedRound = createFailedRound(*Kernel.getParent());
  Entry->getTerminator()->eraseFromParent();
  IRBuilder<> B(Entry);
  B.CreateStore(B.getInt64(0), FailedRound, /*isVolatile=*/true);
  callBuiltin(B, Builtin::WorkGroupBarrier);
  B.CreateBr(Resume);

  // A place is the number of an old barrier, or zero for either end.
  B.SetInsertPoint(Resume);
  PHINode *Round = B.CreatePHI(B.getInt64Ty(), 2, "round");
  PHINode *From = B.CreatePHI(B.getInt32Ty(), 2, "from");
  SwitchInst *Dispatch = B.CreateSwitch(From, Start);

  B.SetInsertPoint(Meet);
  PHINode *Reached = B.CreatePHI(B.getInt32Ty(), 2, "reached");
  callBuiltin(B, Builtin::WorkGroupBarrier);
  Value *Failed = B.CreateICmpEQ(
      B.CreateLoad(B.getInt64Ty(), FailedRound, /*isVolatile=*/true), Round);
  Round->addIncoming(B.getInt64(1), Entry);
  Round->addIncoming(B.CreateAdd(Round, B.getInt64(1)), Meet);
  From->addIncoming(B.getInt32(0), Entry);
  From->addIncoming(Reached, Meet);
  B.CreateCondBr(B.CreateOr(Failed, B.CreateIsNull(Reached)), Leave, Resume);
  ReturnInst::Create(Kernel.getContext(), Leave);

  auto EndRound = [&](BasicBlock *Block, unsigned Place) {
    Block->getTerminator()->eraseFromParent();
    BranchInst::Create(Meet, Block);
    Reached->addIncoming(B.getInt32(Place), Block);
  };
  for (auto [Index, Barrier] : enumerate(Barriers)) {
    BasicBlock *Before = Barrier->getParent();
    Dispatch->addCase(B.getInt32(Index + 1), Before->splitBasicBlock(Barrier));
    Barrier->eraseFromParent();
    EndRound(Before, Index + 1);
  }
  IRBuilder(&FaultExit).CreateStore(Round, FailedRound, /*isVolatile=*/true);
  for (Instruction *Return : Returns)
    EndRound(Return->getParent(), 0);
  repairDominance(Kernel);
}

void spirv::lowerFaultsAtBarriers(Module &M) {
  SmallVector<ReturnInst *> Exits;
  lowerFaults(M, [&](IRBuilder<> &B) { Exits.push_back(B.CreateRetVoid()); });
  for (ReturnInst *Exit : Exits)
    mergeBarriers(*Exit);
}
