//===- Frames.cpp - What a unit keeps while it waits ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A frame holds a unit's stack slots, and the values that cross a wait and are
/// neither shared by the work-group nor cheap to compute again.
//===----------------------------------------------------------------------===//

#include "EntryBuilder.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

/// Larger arrays go to private memory, which needs no change of stack.
static constexpr uint64_t MaxStackBytes = 16384;

uint64_t EntryBuilder::reserve(uint64_t Bytes, Align Boundary) {
  FrameAlign = std::max(FrameAlign, Boundary);
  const uint64_t Offset = alignTo(FrameBytes, Boundary);
  FrameBytes = Offset + Bytes;
  return Offset;
}

void EntryBuilder::placeStackSlots() {
  uint64_t StackBytes = 0;
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : *Body)
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && isa<ConstantInt>(Slot->getArraySize()))
      Slots.push_back(Slot);
  for (AllocaInst *Slot : Slots) {
    const uint64_t Bytes = *Slot->getAllocationSize(Entry->getDataLayout());
    if (Slot->hasMetadata(TemporarySlot) ||
        (Waits.empty() && StackBytes + Bytes <= MaxStackBytes)) {
      StackBytes += Bytes;
      Slot->moveBefore(Entry->getEntryBlock().begin());
      continue;
    }
    for (User *U : make_early_inc_range(Slot->users()))
      if (auto *Lifetime = dyn_cast<LifetimeIntrinsic>(U))
        Lifetime->eraseFromParent();
    const Align Wanted = Slot->getAlign();
    const Align Given = std::min(Wanted, Align(abi::MemoryAlignment));
    const uint64_t Slack = Wanted.value() - Given.value();
    B.SetInsertPoint(Dispatch->getIterator());
    const uint64_t Offset = reserve(Bytes + Slack, Given) + Slack;
    Value *Address = fieldOf(Frame, Offset);
    if (Slack != 0)
      Address = B.CreateIntrinsic(B.getPtrTy(), Intrinsic::ptrmask,
                                  {Address, B.getInt64(-Wanted.value())});
    Slot->replaceAllUsesWith(Address);
    Slot->eraseFromParent();
  }
}

Value *EntryBuilder::loadShared(Instruction &Def) {
  AllocaInst *&Own = InTurn[&Def];
  if (!Own) {
    const IRBuilderBase::InsertPointGuard Guard(B);
    B.SetInsertPoint(Entry->getEntryBlock().begin());
    Own = B.CreateAlloca(Def.getType());
    AllocaInst *Lasting = InGroup[Own] = B.CreateAlloca(Def.getType());
    B.SetInsertPoint(*Def.getInsertionPointAfterDef());
    B.CreateStore(&Def, Own);
    B.CreateStore(&Def, Lasting);
  }
  return B.CreateLoad(Def.getType(), Own);
}

/// Whether \p V is as cheap to compute again, from what every turn has, as to
/// load.
bool EntryBuilder::isCheap(const Value *V, const DominatorTree &Tree,
                           unsigned Depth) const {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Tree.dominates(I, Dispatch) || isShared(I) ||
      (isa<LoadInst>(I) && InGroup.contains(I->getOperand(0))))
    return true;
  return Depth > 0 &&
         (isa<CastInst, GetElementPtrInst, BinaryOperator>(I) ||
          readsConstantParameter(I)) &&
         !I->getType()->isVectorTy() && !I->isIntDivRem() &&
         all_of(I->operands(), [&](const Value *Operand) {
           return isCheap(Operand, Tree, Depth - 1);
         });
}

Value *EntryBuilder::computeAgain(Value *V, const DominatorTree &Tree) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Tree.dominates(I, Dispatch))
    return V;
  // An address is better built again, so that alias analysis sees its base.
  if (isShared(I) &&
      !(isa<GetElementPtrInst>(I) && all_of(I->operands(), [&](Value *Part) {
          return isCheap(Part, Tree, /*Depth=*/0);
        })))
    return loadShared(*I);
  Instruction *Copy = I->clone();
  for (Use &Operand : Copy->operands())
    Operand = computeAgain(Operand, Tree);
  return B.Insert(Copy);
}

/// Returns what makes the value again at the builder's place.
std::function<Value *()> EntryBuilder::save(Instruction &Def) {
  // The back end is slow to pack and unpack a vector of flags.
  Type *T = Def.getType();
  Type *Stored = T->isIntOrIntVectorTy(1) ? T->getWithNewBitWidth(32) : T;
  const uint64_t Bytes = Entry->getDataLayout().getTypeAllocSize(Stored);
  const Align Boundary = commonAlignment(Align(64), Bytes);
  const uint64_t Offset = reserve(Bytes, Boundary);
  B.SetInsertPoint(*Def.getInsertionPointAfterDef());
  Value *Widened = B.CreateSExt(&Def, Stored);
  B.CreateAlignedStore(Widened, fieldOf(Frame, Offset), Boundary);
  return [=] {
    Value *Loaded =
        B.CreateAlignedLoad(Stored, fieldOf(Frame, Offset), Boundary);
    return Stored == T ? Loaded : B.CreateIsNeg(Loaded);
  };
}

/// A wait lies between a value and just those uses that it no longer dominates.
void EntryBuilder::saveValuesAcrossWaits() {
  const DominatorTree Tree(*Entry);
  SmallVector<Instruction *> Values(make_pointer_range(instructions(Entry)));
  for (Instruction *Def : Values) {
    SmallVector<Use *> Beyond;
    for (Use &U : Def->uses())
      if (!Tree.dominates(Def, U))
        Beyond.push_back(&U);
    if (Beyond.empty())
      continue;
    std::function<Value *()> Restore = [&] { return computeAgain(Def, Tree); };
    // A phase's loops take much of the arithmetic out again.
    if (!isCheap(Def, Tree, /*Depth=*/InPhases ? 4 : 2))
      Restore = save(*Def);
    // A phi must get one value from all the edges of one block.
    SmallDenseMap<Instruction *, Value *> Reloads;
    for (Use *U : Beyond) {
      auto *Place = cast<Instruction>(U->getUser());
      if (auto *Phi = dyn_cast<PHINode>(Place))
        Place = Phi->getIncomingBlock(*U)->getTerminator();
      B.SetInsertPoint(Place);
      Value *&Reload = Reloads[Place];
      if (!Reload)
        Reload = Restore();
      U->set(Reload);
    }
  }
}
