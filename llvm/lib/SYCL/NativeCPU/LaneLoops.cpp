//===- LaneLoops.cpp - What has no vector form ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Such an instruction runs in a loop over the active lanes. That is as fast as
/// a copy for each lane, and compiles in a fraction of the time.
//===----------------------------------------------------------------------===//

#include "Widener.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

/// The elements of a vector in memory have addresses only at these sizes.
static Type *addressable(Type *Leaf) {
  if (!Leaf->isIntegerTy())
    return Leaf;
  return IntegerType::get(Leaf->getContext(),
                          bit_ceil(std::max(Leaf->getIntegerBitWidth(), 8U)));
}

static constexpr Align BufferAlign = Align::Constant<32>();

AllocaInst *Widener::buffer(Type *Leaf) {
  Type *Room = widen(addressable(Leaf));
  if (BuffersInUse == Buffers.size()) {
    Buffers.push_back(newSlot(Room));
    Buffers.back()->setAlignment(BufferAlign);
    Buffers.back()->setMetadata(TemporarySlot, MDNode::get(F.getContext(), {}));
  }
  AllocaInst *Buffer = Buffers[BuffersInUse++];
  const DataLayout &Layout = F.getDataLayout();
  if (*Buffer->getAllocationSize(Layout) < Layout.getTypeAllocSize(Room))
    Buffer->setAllocatedType(Room);
  return Buffer;
}

Value *Widener::spill(Value *Vector) {
  Type *Leaf = Vector->getType()->getScalarType();
  Value *Buffer = buffer(Leaf);
  B.CreateAlignedStore(B.CreateZExt(Vector, widen(addressable(Leaf))), Buffer,
                       BufferAlign);
  return Buffer;
}

Instruction *Widener::copyFor(Lane &One, Instruction &I) {
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata();
  Copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  for (Use &Operand : Copy->operands())
    Operand = valueIn(One, Operand);
  return B.Insert(Copy);
}

Value *Widener::valueIn(Lane &One, Value *V) {
  const Shape S = Facts.of(V);
  if (S.isUniform())
    return scalar(V);
  if (Value *Known = One.Values.lookup(V))
    return Known;
  Value *Result = nullptr;
  if (S.isExact()) {
    Value *Distance = B.CreateMul(One.Number, B.getInt64(S.Stride));
    Result =
        V->getType()->isPointerTy()
            ? B.CreatePtrAdd(scalar(V), Distance)
            : B.CreateAdd(scalar(V), B.CreateTrunc(Distance, V->getType()));
  } else if (S.isLoose() && isa<PHINode>(V)) {
    Result = B.CreateExtractElement(vector(V), One.Number);
  } else if (S.isLoose() || isa<GetElementPtrInst, SExtInst, ZExtInst>(V)) {
    Result = copyFor(One, *cast<Instruction>(V));
  } else {
    Wide Leaves = wide(V);
    for (Value *&Leaf : Leaves) {
      Type *Element = Leaf->getType()->getScalarType();
      Value *&Buffer = Spills[Leaf];
      if (!Buffer) {
        const IRBuilderBase::InsertPointGuard Guard(B);
        if (One.Before)
          B.SetInsertPoint(One.Before);
        Buffer = spill(Leaf);
      }

      Value *Address = B.CreateGEP(addressable(Element), Buffer, One.Number);
      Leaf =
          B.CreateTrunc(B.CreateLoad(addressable(Element), Address), Element);
    }
    ArrayRef<Value *> Rest = Leaves;
    Result = join(V->getType(), Rest);
  }
  return One.Values[V] = Result;
}

Wide Widener::emitEachLane(Instruction &I) {
  // A loop would cost more than the little that each of these lanes does.
  const bool IsHot = Built.Plan.IsUsual && I.isAtomic() &&
                     Facts.schedule().loops()[I.getParent()];
  if (!allAreActive() || !I.use_empty() || !isa<StoreInst, AtomicRMWInst>(I) ||
      (Width > 16 && !IsHot))
    return emitLaneLoop(I);
  for (uint64_t Number : seq<uint64_t>(Width)) {
    Lane One{B.getInt64(Number)};
    copyFor(One, I);
  }
  return {};
}

Wide Widener::emitLaneLoop(Instruction &I,
                           function_ref<void(Instruction &)> Adjust) {
  BasicBlock *Loop = newBlock("lanes"), *After = newBlock("lanes.end");
  Instruction *Before = B.CreateBr(Loop);
  B.SetInsertPoint(Loop);
  PHINode *Left = B.CreatePHI(B.getInt32Ty(), 2);
  Left->addIncoming(Active, Before->getParent());
  Value *Number = B.CreateBinaryIntrinsic(Intrinsic::cttz, Left, B.getTrue());
  Lane One{B.CreateZExt(Number, B.getInt64Ty()), Before};
  Instruction *Copy = copyFor(One, I);
  if (Adjust)
    Adjust(*Copy);

  Wide Leaves, Stored;
  if (!I.use_empty())
    split(Copy, Leaves);
  for (Value *Leaf : Leaves) {
    Type *Element = addressable(Leaf->getType());
    Stored.push_back(buffer(Element));
    B.CreateStore(B.CreateZExt(Leaf, Element),
                  B.CreateGEP(Element, Stored.back(), One.Number));
  }
  Value *Rest = B.CreateAnd(Left, B.CreateSub(Left, B.getInt32(1)));
  Left->addIncoming(Rest, Loop);
  B.CreateCondBr(B.CreateIsNotNull(Rest), Loop, After);

  B.SetInsertPoint(After);
  for (auto [Leaf, Buffer] : zip(Leaves, Stored))
    Leaf =
        B.CreateTrunc(B.CreateAlignedLoad(widen(addressable(Leaf->getType())),
                                          Buffer, BufferAlign),
                      widen(Leaf->getType()));
  return Leaves;
}
