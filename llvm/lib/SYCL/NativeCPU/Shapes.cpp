//===- Shapes.cpp - How values differ between lanes -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An optimistic analysis: values and branches count as uniform until something
/// shows that they are not.
//===----------------------------------------------------------------------===//

#include "Shapes.h"
#include "NativeCPU.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static constexpr Shape Uniform = {Shape::Affine}, Varying = {Shape::Varying};

static Shape affine(uint64_t Stride, unsigned Bits, unsigned LowZeros) {
  return {Shape::Affine, uint8_t(std::min(Bits, 64U)),
          uint8_t(std::min(LowZeros, 64U)), int64_t(Stride)};
}

static Shape add(Shape A, Shape B) {
  return affine(uint64_t(A.Stride) + B.Stride, std::min(A.Bits, B.Bits),
                std::min(A.LowZeros, B.LowZeros));
}

static Shape scale(Shape A, uint64_t Factor) {
  const unsigned Zeros = countr_zero(Factor);
  return affine(A.Stride * Factor, A.Bits + Zeros, A.LowZeros + Zeros);
}

/// The shape of a value that is one or the other in all lanes.
static Shape either(Shape A, Shape B) {
  if (A.Is == Shape::Unknown)
    std::swap(A, B);
  if (B.Is == Shape::Unknown)
    return A;
  if (A.Is != Shape::Affine || B.Is != Shape::Affine || A.Stride != B.Stride)
    return Varying;
  return affine(A.Stride, std::min(A.Bits, B.Bits),
                std::min(A.LowZeros, B.LowZeros));
}

/// Zero for a type that is either uniform or varying.
static unsigned arithmeticBits(const Type *T) {
  if (T->isPointerTy())
    return 64;
  const unsigned Bits = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
  return Bits >= 8 && Bits <= 64 ? Bits : 0;
}

static Shape fitTo(const Type *T, Shape S) {
  const unsigned Bits = arithmeticBits(T);
  if (S.Is != Shape::Affine)
    return S;
  if (Bits != 0)
    S = affine(SignExtend64(S.Stride, Bits), S.Bits >= Bits ? 64 : S.Bits,
               S.LowZeros);
  if (S.isUniform())
    return Uniform;
  return Bits == 0 || S.Stride == 0 ? Varying : S;
}

Shapes::Shapes(Function &Item, unsigned Width)
    : Layout(Item.getDataLayout()), Width(Width), Schedule(Item) {
  Known[Item.getArg(IdParameter)] = affine(1, 64, Log2_32(Width));
  while (propagate())
    ;
}

Shape Shapes::of(const Value *V) const {
  return Known.lookup_or(V, isa<Instruction>(V) ? Shape() : Uniform);
}

int Shapes::stepOf(const Value *Pointer, uint64_t Size) const {
  const Shape S = of(Pointer);
  const auto Bytes = int64_t(Size);
  const int64_t Stride = likelyStrideOf(Pointer).value_or(0);
  return S.Bits >= 32 && isInt<11>(Stride) && Stride % Bytes == 0
             ? int(Stride / Bytes)
             : 0;
}

bool Shapes::propagate() {
  bool Changed = false, Diverged = false;
  for (const BasicBlock *Block : Schedule.blocks())
    for (const Instruction &I : *Block) {
      if (const auto *Branch = dyn_cast<BranchInst>(&I)) {
        if (Branch->isConditional() &&
            of(Branch->getCondition()).Is == Shape::Varying)
          Diverged |= Schedule.markDivergent(Block);
        continue;
      }
      const Shape Old = of(&I);
      if (Old.Is == Shape::Varying)
        continue;
      Shape New = fitTo(I.getType(), infer(I));
      // Every cycle has a phi, so holding these to the lattice is enough.
      if (isa<PHINode>(I))
        New = either(Old, New);
      Changed |= !(New == Old);
      Known[&I] = New;
    }
  if (Diverged)
    Schedule.update();
  return Changed || Diverged;
}

/// With the zero bits of a uniform value, which of() leaves out.
Shape Shapes::alignedShapeOf(const Value *V) const {
  const Shape S = of(V);
  if (!S.isUniform() || !V->getType()->isIntegerTy())
    return S;
  constexpr unsigned Depth = MaxAnalysisRecursionDepth - 3;
  return affine(
      0, 64,
      computeKnownBits(V, Layout, nullptr, nullptr, nullptr, true, Depth)
          .countMinTrailingZeros());
}

/// How many low bits the lanes differ in, if no carry leaves them; else 64.
unsigned Shapes::varyingBits(Shape Aligned) const {
  if (!Aligned.isExact() || !isUInt<32>(Aligned.Stride))
    return 64;
  const unsigned Bits = Log2_64_Ceil(Aligned.Stride * Width);
  return Bits <= Aligned.LowZeros ? Bits : 64;
}

Shape Shapes::extend(Shape Narrow, unsigned Bits) const {
  if (Narrow.isUniform() || varyingBits(Narrow) < Bits)
    return Narrow;
  return affine(Narrow.Stride, std::min<unsigned>(Narrow.Bits, Bits), 0);
}

Shape Shapes::inferWithConstant(unsigned Opcode, Shape Left,
                                const APInt &Right) const {
  const unsigned Bits = Right.getBitWidth(), Low = varyingBits(Left);
  const unsigned Shift = Right.getLimitedValue(Bits - 1);
  const unsigned Fixed = countr_zero(uint64_t(Left.Stride));
  switch (Opcode) {
  case Instruction::Mul:
    return scale(Left, Right.getSExtValue());
  case Instruction::Shl:
    return scale(Left, uint64_t(1) << Shift);
  case Instruction::Xor:
    if (Right.countr_zero() >= Low)
      return affine(Left.Stride, 64, Low);
    return Right.isAllOnes() ? affine(-uint64_t(Left.Stride), Left.Bits, 0)
                             : Varying;
  case Instruction::LShr:
  case Instruction::AShr: {
    if (Low <= Shift)
      return Uniform;
    const unsigned Trusted = std::min<unsigned>(Left.Bits, Bits);
    if (Fixed < Shift || Trusted <= Shift)
      return Varying;
    return Low < Bits ? affine(Left.Stride >> Shift, 64, Left.LowZeros - Shift)
                      : affine(Left.Stride >> Shift, Trusted - Shift, 0);
  }
  case Instruction::And: {
    if (Right.countr_zero() >= Low)
      return Uniform;
    const unsigned Kept =
        (Right | APInt::getLowBitsSet(Bits, Fixed)).countr_one();
    if (Kept >= Low)
      return Left;
    return Right.getActiveBits() <= Kept
               ? affine(Left.Stride, std::min<unsigned>(Left.Bits, Kept), 0)
               : Varying;
  }
  default:
    return Varying;
  }
}

Shape Shapes::inferAddress(const GetElementPtrInst &Address) const {
  Shape Sum = of(Address.getPointerOperand());
  for (auto Step = gep_type_begin(Address); Step != gep_type_end(Address);
       ++Step) {
    const Value *Index = Step.getOperand();
    if (of(Index).isUniform())
      continue;
    const unsigned Bits = Index->getType()->getScalarSizeInBits();
    Sum = add(Sum, scale(extend(of(Index), Bits),
                         Step.getSequentialElementStride(Layout)));
  }
  Sum.LowZeros = 0;
  return Sum;
}

Shape Shapes::inferCall(const CallInst &Call) const {
  auto IsUniform = [&](const Value *V) { return of(V).isUniform(); };
  if (const std::optional<Builtin> Id = builtinOf(Call)) {
    if (Id == Builtin::SubGroupLocalId)
      return affine(1, 64, 32);
    const bool IsShuffle =
        Id == Builtin::SubGroupShuffle32 || Id == Builtin::SubGroupShuffle64;
    return !IsShuffle || any_of(Call.args(), IsUniform) ? Uniform : Varying;
  }
  const bool OnceIsEnough = Call.onlyReadsMemory() || isa<MemIntrinsic>(Call);
  return OnceIsEnough && all_of(Call.args(), IsUniform) ? Uniform : Varying;
}

Shape Shapes::infer(const Instruction &I) const {
  if (const auto *Phi = dyn_cast<PHINode>(&I)) {
    if (Schedule.isJoin(Phi->getParent()))
      return Varying;
    Shape Merged;
    for (const Value *Incoming : Phi->incoming_values())
      if (!isa<UndefValue>(Incoming))
        Merged = either(Merged, of(Incoming));
    return Merged.Is == Shape::Unknown ? Uniform : Merged;
  }
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return inferCall(*Call);
  if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I))
    return Varying;
  if (all_of(I.operands(), [&](const Value *V) { return of(V).isUniform(); }))
    return Uniform;
  if (arithmeticBits(I.getType()) == 0 ||
      any_of(I.operands(),
             [&](const Value *V) { return of(V).Is != Shape::Affine; }))
    return Varying;

  const Shape Left = alignedShapeOf(I.getOperand(0));
  switch (I.getOpcode()) {
  case Instruction::Or:
    if (!cast<PossiblyDisjointInst>(I).isDisjoint())
      return Varying;
    [[fallthrough]];
  case Instruction::Add:
    return add(Left, alignedShapeOf(I.getOperand(1)));
  case Instruction::Sub:
    return add(Left, scale(alignedShapeOf(I.getOperand(1)), -1));
  case Instruction::SExt:
  case Instruction::ZExt:
    return extend(Left, arithmeticBits(I.getOperand(0)->getType()));
  case Instruction::Trunc:
  case Instruction::Freeze:
  case Instruction::PtrToInt:
    return Left;
  case Instruction::Select:
    return either(of(I.getOperand(1)), of(I.getOperand(2)));
  case Instruction::GetElementPtr:
    return inferAddress(cast<GetElementPtrInst>(I));
  default:
    break;
  }
  const auto *Right =
      I.isBinaryOp() ? dyn_cast<ConstantInt>(I.getOperand(1)) : nullptr;
  return Right ? inferWithConstant(I.getOpcode(), Left, Right->getValue())
               : Varying;
}
