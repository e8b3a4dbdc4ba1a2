//===- WorkItemLoops.cpp - Loops over work-items and barriers -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Puts an item function inside loops over its box of ids. A barrier ends the
/// turn of a unit, which notes in its frame where to go on, and the loops run
/// again until every unit has finished. So no code is copied, and barriers may
/// stand in any control flow; Phases.h has a faster way for the usual kind.
/// Scalar code with sub-group collectives returns at each wait instead, and the
/// runtime takes the turns.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "../Common/KernelFacts.h"
#include "EntryBuilder.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

void EntryBuilder::findWaits() {
  removeUnreachableBlocks(Item);
  // The earliest state goes on first. Lanes at a sub-group function must wait
  // for those at an implicit barrier, even in the loop's previous turn.
  SmallVector<CallInst *> Explicit;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Item))
    for (Instruction &I : *Block)
      if (isCollective(I)) {
        (isImplicitBarrier(I) ? Waits : Explicit).push_back(cast<CallInst>(&I));
        IsStepped |= builtinOf(I) != Builtin::WorkGroupBarrier;
      }
  append_range(Waits, Explicit);
  assert((Waits.empty() || Info.Kind == LaunchKind::__nd_range) &&
         "only the work-items of a group can wait for each other");
  assert((!IsStepped || Built.Plan.Width == 1) && "a unit is a sub-group");
  if (!Waits.empty() && Built.Plan.IsUsual)
    InPhases = Phases::find(Item, Waits);
  HasRounds = !Waits.empty() && !IsStepped && !InPhases;
  Built.Flags |= (IsStepped ? uint32_t(abi::Stepped) : 0) |
                 (Waits.empty() ? 0 : uint32_t(abi::HasBarriers));
}

void EntryBuilder::createEntry() {
  Body = &Item.getEntryBlock();
  Entry = &withParameters(
      Item, Item.getFunctionType()->params().take_front(IdParameter));
  for (auto [Old, New] : zip(Item.args(), Entry->args())) {
    Old.replaceAllUsesWith(&New);
    New.takeName(&Old);
    if (!IsStepped || New.getArgNo() != WorkParameter)
      Entry->addParamAttrs(New.getArgNo(),
                           AttrBuilder(B.getContext(), Old.getAttributes()));
  }
  // A stepped work-item may hold pointers into its frame from an earlier call.
  if (!IsStepped)
    Entry->addParamAttr(PrivateParameter, Attribute::NoAlias);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "start", Entry, Body));
  if (DISubprogram *Scope = Entry->getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(B.getContext(), 0, 0, Scope));
}

PHINode *EntryBuilder::enterLoop(const Twine &Name, Value *First) {
  BasicBlock *Before = B.GetInsertBlock(), *Header = newBlock(Name);
  B.CreateBr(Header);
  B.SetInsertPoint(Header);
  PHINode *Current = B.CreatePHI(First->getType(), 2);
  Current->addIncoming(First, Before);
  return Current;
}

void EntryBuilder::repeatLoop(PHINode *Current, Value *Next, Value *Again) {
  BasicBlock *After = newBlock("done");
  Current->addIncoming(Next, B.GetInsertBlock());
  B.CreateCondBr(Again, Current->getParent(), After);
  B.SetInsertPoint(After);
}

void EntryBuilder::closeLoop(const IdLoop &Loop) {
  Value *Next = B.CreateNUWAdd(Loop.Id, B.getInt64(Loop.Step));
  repeatLoop(Loop.Id, Next, B.CreateICmpULT(Next, Loop.End));
}

void EntryBuilder::openLoops() {
  Value *Work = Entry->getArg(WorkParameter);
  Frame = Entry->getArg(PrivateParameter);
  if (HasRounds) {
    AnyWaits = B.CreateAlloca(B.getInt1Ty());
    NextFrame = B.CreateAlloca(B.getPtrTy());
    IsFirstRound = enterLoop("round", B.getTrue());
    B.CreateStore(B.getFalse(), AnyWaits);
    B.CreateStore(Frame, NextFrame);
  }

  const unsigned Dimensions =
      Info.Kind == LaunchKind::__single_task ? 0 : Info.Dimensions;
  static_assert(offsetof(abi::Box, Begin) == offsetof(abi::Item, LocalId));
  for (unsigned Dimension : {2, 1, 0}) {
    Value *&Id = Ids[Dimension] = B.getInt64(0);
    if (Dimension >= Dimensions)
      continue;
    if (IsStepped || Info.Kind == LaunchKind::__range)
      Id = loadWord(B, Work, offsetof(abi::Box, Begin), Dimension);
    if (IsStepped)
      continue;
    Value *End = loadWord(B, Work, offsetof(abi::Box, End), Dimension);
    Loops.push_back(
        {enterLoop("items", Id), End, Dimension == 0 ? Built.Plan.Width : 1});
    Id = Loops.back().Id;
  }
  startTurn(Loops.empty() ? nullptr : Loops.back().End);
}

void EntryBuilder::startTurn(Value *RowEnd) {
  for (unsigned Dimension : {0, 1, 2})
    Item.getArg(IdParameter + Dimension)->replaceAllUsesWith(Ids[Dimension]);
  if (Argument *Remaining = Item.getArg(RemainingParameter);
      !Remaining->use_empty())
    Remaining->replaceAllUsesWith(B.CreateSub(RowEnd, Ids[0]));

  Value *Now = B.getInt32(0);
  if (IsStepped) {
    State = itemField(offsetof(abi::Item, State));
    Now = B.CreateLoad(B.getInt32Ty(), State);
  } else if (HasRounds) {
    Frame = B.CreateLoad(B.getPtrTy(), NextFrame, "frame");
    State = fieldOf(Frame, reserve(sizeof(uint32_t), Align(4)));
    Now =
        B.CreateSelect(IsFirstRound, Now, B.CreateLoad(Now->getType(), State));
  }
  TurnEnd = newBlock("next");
  Dispatch = B.CreateSwitch(Now, State ? TurnEnd : Body);
  if (State)
    Dispatch->addCase(B.getInt32(0), Body);
}

void EntryBuilder::closeLoops() {
  B.SetInsertPoint(TurnEnd);
  if (HasRounds)
    B.CreateStore(fieldOf(Frame, Built.PrivateBytesPerUnit), NextFrame);
  for (const IdLoop &Loop : reverse(Loops))
    closeLoop(Loop);
  if (HasRounds)
    repeatLoop(IsFirstRound, B.getFalse(),
               B.CreateLoad(B.getInt1Ty(), AnyWaits));
  B.CreateRetVoid();
}

void EntryBuilder::lowerSubGroupIds() {
  Value *Linear = nullptr;
  for (Instruction &I : make_early_inc_range(instructions(Entry))) {
    const std::optional<Builtin> Id = builtinOf(I);
    if (Id != Builtin::SubGroupId && Id != Builtin::SubGroupLocalId)
      continue;
    if (!Linear) {
      B.SetInsertPoint(Dispatch->getIterator());
      Linear = Ids[2];
      for (unsigned Dimension : {1, 0}) {
        Value *Size = loadWord(B, Entry->getArg(LaunchParameter),
                               offsetof(abi::Launch, GroupSize), Dimension);
        Linear = B.CreateAdd(B.CreateMul(Linear, Size), Ids[Dimension]);
      }
      Linear = B.CreateTrunc(Linear, B.getInt32Ty());
    }
    B.SetInsertPoint(&I);
    const unsigned Size = subGroupSizeOf(*Entry);
    I.replaceAllUsesWith(Id == Builtin::SubGroupId
                             ? B.CreateLShr(Linear, Log2_32(Size))
                             : B.CreateAnd(Linear, Size - 1));
    I.eraseFromParent();
  }
}

/// Replaces the terminator that the builder stands before.
void EntryBuilder::endTurn(uint32_t NextState) {
  Instruction *Terminator = B.GetInsertBlock()->getTerminator();
  if (State)
    B.CreateStore(B.getInt32(NextState), State);
  if (HasRounds && NextState != abi::Finished)
    B.CreateStore(B.getTrue(), AnyWaits);
  NextStates[B.CreateBr(TurnEnd)] = NextState;
  Terminator->eraseFromParent();
}

Value *EntryBuilder::exchangeWithSubGroup(CallInst &Wait, BasicBlock *Resume) {
  const size_t Offers[] = {offsetof(abi::Item, Offered),
                           offsetof(abi::Item, SourceLane)};
  for (auto [Operand, Offset] : zip(Wait.args(), Offers))
    B.CreateStore(B.CreateZExt(Operand, B.getInt64Ty()), itemField(Offset));
  const IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(Resume->begin());
  Value *Answer = loadWord(B, Entry->getArg(WorkParameter),
                           builtinOf(Wait) == Builtin::SubGroupBallot
                               ? offsetof(abi::Item, Ballot)
                               : offsetof(abi::Item, Shuffled));
  return B.CreateTrunc(Answer, Wait.getType());
}

void EntryBuilder::cutAt(CallInst &Wait, uint32_t NextState) {
  BasicBlock *Before = Wait.getParent();
  BasicBlock *Resume = Before->splitBasicBlock(&Wait, "resume");
  B.SetInsertPoint(Before->getTerminator());
  if (!Wait.getType()->isVoidTy())
    Wait.replaceAllUsesWith(exchangeWithSubGroup(Wait, Resume));
  if (IsStepped && builtinOf(Wait) == Builtin::WorkGroupBarrier)
    NextState += abi::FirstBarrierState;
  endTurn(NextState);
  Dispatch->addCase(B.getInt32(NextState), Resume);
  Wait.eraseFromParent();
}

void EntryBuilder::run() {
  findWaits();
  createEntry();
  const DebugLoc Nowhere = B.getCurrentDebugLocation();
  if (InPhases)
    openModelTurn();
  else
    openLoops();
  placeStackSlots();
  lowerSubGroupIds();
  for (BasicBlock &Block : *Entry)
    if (auto *Return = dyn_cast_or_null<ReturnInst>(Block.getTerminator())) {
      B.SetInsertPoint(Return);
      endTurn(abi::Finished);
    }
  for (auto [Index, Wait] : enumerate(Waits))
    cutAt(*Wait, Index + 1);
  if (!Waits.empty()) {
    Instruction *Placeholder = new UnreachableInst(B.getContext(), TurnEnd);
    saveValuesAcrossWaits();
    Placeholder->eraseFromParent();
  }
  B.SetCurrentDebugLocation(Nowhere);
  Built.PrivateBytesPerUnit = alignTo(FrameBytes, FrameAlign);
  if (InPhases)
    emitPhases();
  else
    closeLoops();
  Item.eraseFromParent();
  Built.Entry = Entry;
}

void cpu::buildWorkItemLoops(Variant &Built) { EntryBuilder(Built).run(); }
