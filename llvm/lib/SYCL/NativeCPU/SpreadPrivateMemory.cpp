//===- SpreadPrivateMemory.cpp - Stack slots for every lane ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Where it can, this interleaves the lanes' arrays element by element, so that
/// an index which all lanes share gives one contiguous access. Otherwise each
/// lane gets a block of its own.
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// All that is done with the address of a stack slot.
class SlotUses {
public:
  explicit SlotUses(AllocaInst &Slot);

  /// The size of the pieces that can be interleaved; zero if there are none.
  uint64_t elementBytes() const;

  SmallVector<Instruction *> Accesses;
  SmallSetVector<MemIntrinsic *, 4> Transfers;

private:
  bool visit(const Use &U);

  AllocaInst &Slot;
  SmallSetVector<Value *, 8> Pointers;
  bool Escapes = false;
};

} // namespace

SlotUses::SlotUses(AllocaInst &Slot) : Slot(Slot) {
  Pointers.insert(&Slot);
  for (size_t Next = 0; Next < Pointers.size(); ++Next)
    for (const Use &U : Pointers[Next]->uses())
      Escapes |= !visit(U);
}

bool SlotUses::visit(const Use &U) {
  auto *User = cast<Instruction>(U.getUser());
  if (isa<LoadInst, StoreInst>(User)) {
    Accesses.push_back(User);
    return isa<LoadInst>(User) ||
           U.getOperandNo() == StoreInst::getPointerOperandIndex();
  }
  if (auto *Transfer = dyn_cast<MemIntrinsic>(User)) {
    Transfers.insert(Transfer);
    return !isa<MemMoveInst>(User) && isa<ConstantInt>(Transfer->getLength());
  }
  if (!isa<GetElementPtrInst, PHINode, SelectInst>(User))
    return isa<ICmpInst>(User);
  Pointers.insert(User);
  if (isa<GetElementPtrInst>(User))
    return true;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(User, Objects);
  return Objects.size() == 1;
}

uint64_t SlotUses::elementBytes() const {
  if (Escapes)
    return 0;
  uint64_t Bytes = std::min<uint64_t>(Slot.getAlign().value(), 8);
  for (const Instruction *Access : Accesses)
    Bytes = std::min(Bytes, getLoadStoreAlignment(Access).value());
  for (const Instruction *Access : Accesses)
    Bytes = MinAlign(
        Bytes, Slot.getDataLayout().getTypeStoreSize(getLoadStoreType(Access)));
  for (const MemIntrinsic *Transfer : Transfers) {
    Bytes = MinAlign(Bytes,
                     cast<ConstantInt>(Transfer->getLength())->getZExtValue());
    for (unsigned Side : seq(isa<MemSetInst>(Transfer) ? 1 : 2))
      if (Pointers.contains(Transfer->getArgOperand(Side)))
        Bytes =
            MinAlign(Bytes, Transfer->getParamAlign(Side).valueOrOne().value());
  }
  // A larger access is cut into pieces, which must not be many.
  const bool CanCut = all_of(Accesses, [&](const Instruction *Access) {
    Type *T = getLoadStoreType(Access);
    const DataLayout &Layout = Slot.getDataLayout();
    return Layout.getTypeStoreSize(T) == Bytes ||
           (T->getPrimitiveSizeInBits() == Layout.getTypeStoreSizeInBits(T) &&
            Layout.getTypeStoreSize(T) <= 8 * Bytes);
  });
  return CanCut ? Bytes : 0;
}

static void expandTransfer(MemIntrinsic &Transfer, uint64_t Bytes) {
  IRBuilder<> B(&Transfer);
  Type *Element = B.getIntNTy(8 * Bytes);
  auto Move = [&](Value *Index) {
    Value *Piece = Transfer.getArgOperand(1);
    if (isa<MemSetInst>(Transfer))
      Piece = B.CreateMul(B.CreateZExt(Piece, Element),
                          B.getInt(APInt::getSplat(8 * Bytes, APInt(8, 1))));
    else
      Piece = B.CreateAlignedLoad(
          Element, B.CreateGEP(Element, Piece, Index),
          commonAlignment(Transfer.getParamAlign(1).valueOrOne(), Bytes));
    B.CreateAlignedStore(
        Piece, B.CreateGEP(Element, Transfer.getRawDest(), Index),
        commonAlignment(Transfer.getDestAlign().valueOrOne(), Bytes));
  };
  const uint64_t Count =
      cast<ConstantInt>(Transfer.getLength())->getZExtValue() / Bytes;
  if (Count <= 4) {
    for (uint64_t Index : seq(Count))
      Move(B.getInt64(Index));
  } else {
    auto [Body, Index] = SplitBlockAndInsertSimpleForLoop(
        B.getInt64(Count), Transfer.getIterator());
    B.SetInsertPoint(Body);
    Move(Index);
  }
  Transfer.eraseFromParent();
}

static Value *offsetIn(IRBuilder<> &B, AllocaInst &Slot, Value *Pointer) {
  if (Pointer == &Slot)
    return B.getInt64(0);
  auto *Address = dyn_cast<GetElementPtrInst>(Pointer);
  if (!Address)
    return B.CreatePtrDiff(B.getInt8Ty(), Pointer, &Slot);
  Value *Before = offsetIn(B, Slot, Address->getPointerOperand());
  return B.CreateAdd(Before, emitGEPOffset(&B, Slot.getDataLayout(), Address,
                                           /*NoAssumptions=*/true));
}

static void interleave(Instruction &Access, AllocaInst &Slot, Value *Own,
                       uint64_t Bytes, unsigned Width) {
  IRBuilder<> B(&Access);
  Value *Offset = offsetIn(B, Slot, getLoadStorePointerOperand(&Access));
  Value *First = B.CreatePtrAdd(Own, B.CreateMul(Offset, B.getInt64(Width)));
  Type *T = getLoadStoreType(&Access);
  const uint64_t Count = Slot.getDataLayout().getTypeStoreSize(T) / Bytes;
  const bool IsLoad = isa<LoadInst>(Access);
  if (Count == 1) {
    Access.setOperand(IsLoad ? 0 : 1, First);
    setLoadStoreAlignment(&Access, Align(Bytes));
    return;
  }
  Type *Element = B.getIntNTy(8 * Bytes);
  Value *Pieces =
      B.CreateBitCast(IsLoad ? PoisonValue::get(T) : Access.getOperand(0),
                      FixedVectorType::get(Element, Count));
  for (uint64_t Index : seq(Count)) {
    Value *Address = B.CreateConstGEP1_64(Element, First, Index * Width);
    if (IsLoad)
      Pieces =
          B.CreateInsertElement(Pieces, B.CreateLoad(Element, Address), Index);
    else
      B.CreateStore(B.CreateExtractElement(Pieces, Index), Address);
  }
  if (IsLoad)
    Access.replaceAllUsesWith(B.CreateBitCast(Pieces, T));
  Access.eraseFromParent();
}

static void spread(AllocaInst &Slot, unsigned Width) {
  const uint64_t Size =
      alignTo(*Slot.getAllocationSize(Slot.getDataLayout()), Slot.getAlign());
  const uint64_t Bytes = SlotUses(Slot).elementBytes();
  const SmallVector<Instruction *> Accesses = SlotUses(Slot).Accesses;
  const SmallVector<Use *> Uses(make_pointer_range(Slot.uses()));

  IRBuilder<> B(Slot.getContext());
  Slot.setAllocatedType(ArrayType::get(B.getInt8Ty(), Size * Width));
  Slot.setOperand(0, B.getInt32(1));
  Slot.setAlignment(std::max(Slot.getAlign(), Align(32)));
  B.SetInsertPoint(Slot.getNextNode());
  // The widener takes this builtin for the number of the lane.
  Value *Lane =
      B.CreateZExt(callBuiltin(B, Builtin::SubGroupLocalId), B.getInt64Ty());
  Value *Own = B.CreatePtrAdd(
      &Slot, B.CreateMul(Lane, B.getInt64(Bytes ? Bytes : Size)));
  if (Bytes == 0)
    for (Use *U : Uses)
      U->set(Own);
  else
    for (Instruction *Access : Accesses)
      interleave(*Access, Slot, Own, Bytes, Width);
}

void cpu::spreadPrivateMemory(Function &Item, unsigned Width) {
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : Item.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      Slots.push_back(Slot);
  for (AllocaInst *Slot : Slots) {
    for (User *U : make_early_inc_range(Slot->users()))
      if (auto *Lifetime = dyn_cast<LifetimeIntrinsic>(U))
        Lifetime->eraseFromParent();
    const SlotUses Uses(*Slot);
    if (const uint64_t Bytes = Uses.elementBytes())
      for (MemIntrinsic *Transfer : Uses.Transfers)
        expandTransfer(*Transfer, Bytes);
  }
  for (AllocaInst *Slot : Slots)
    spread(*Slot, Width);
}
