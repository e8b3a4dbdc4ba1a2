//===- WidenMasks.cpp - Sets of lanes -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A mask is an integer, which is cheap to test, combine and keep. Comparisons
/// of ids give one without any vector work.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

Value *Widener::lanesBelow(Value *Count) {
  Count = B.CreateZExt(Count, B.getInt64Ty());
  Count = B.CreateSelect(B.CreateICmpULT(Count, B.getInt64(Width)), Count,
                         B.getInt64(Width));
  return B.CreateTrunc(B.CreateNot(B.CreateShl(B.getInt64(-1), Count)),
                       B.getInt32Ty());
}

/// The lanes whose number added to \p First equals \p Bound or lies strictly to
/// one side of it. No sum wraps around if \p First is aligned to the width.
Value *Widener::lanesWhere(CmpInst::Predicate Relation, Value *First,
                           Value *Bound, bool IsAligned) {
  const unsigned Bits = Bound->getType()->getIntegerBitWidth();
  Value *Distance = B.CreateSub(Bound, First);
  if (Relation == CmpInst::ICMP_EQ) {
    Value *Only = B.CreateShl(B.getInt32(1),
                              B.CreateZExtOrTrunc(Distance, B.getInt32Ty()));
    return B.CreateSelect(B.CreateICmpULT(Distance, B.getIntN(Bits, Width)),
                          Only, B.getInt32(0));
  }
  const bool IsLess = ICmpInst::isLT(Relation);
  if (IsAligned) {
    Value *Below = lanesBelow(Distance);
    Value *FirstHolds = B.CreateICmp(Relation, First, Bound);
    return IsLess ? B.CreateSelect(FirstHolds, Below, B.getInt32(0))
                  : B.CreateSelect(FirstHolds, allLanes(),
                                   B.CreateShl(B.CreateNot(Below), 1));
  }
  // The relation holds from lane Begin up to lane End, counting cyclically.
  Value *Begin = B.CreateSub(B.getInt(CmpInst::isSigned(Relation)
                                          ? APInt::getSignedMinValue(Bits)
                                          : APInt::getZero(Bits)),
                             First);
  Value *End = Distance;
  if (!IsLess)
    End = std::exchange(Begin, B.CreateAdd(Distance, B.getIntN(Bits, 1)));
  Value *Mask = B.CreateSExt(B.CreateICmpUGT(Begin, End), B.getInt32Ty());
  for (Value *Edge : {Begin, End})
    Mask = B.CreateXor(Mask, lanesBelow(Edge));
  return Mask;
}

/// Null unless one side counts the lanes and the other is uniform.
Value *Widener::maskOfComparison(ICmpInst &Compare) {
  Value *Counting = Compare.getOperand(0), *Bound = Compare.getOperand(1);
  CmpInst::Predicate Relation = Compare.getPredicate();
  if (Facts.of(Counting).isUniform()) {
    std::swap(Counting, Bound);
    Relation = CmpInst::getSwappedPredicate(Relation);
  }
  const Shape S = Facts.of(Counting);
  if (!S.isExact() || S.Stride != 1 || !Facts.of(Bound).isUniform() ||
      !Bound->getType()->isIntegerTy())
    return nullptr;
  const bool IsNegated =
      Relation == CmpInst::ICMP_NE || CmpInst::isNonStrictPredicate(Relation);
  if (IsNegated)
    Relation = CmpInst::getInversePredicate(Relation);

  Value *Mask = lanesWhere(Relation, scalar(Counting), scalar(Bound),
                           S.LowZeros >= Log2_32(Width));
  return B.CreateFreeze(IsNegated ? B.CreateNot(Mask) : Mask);
}

/// The bits of inactive lanes, and those past the width, are arbitrary.
Value *Widener::maskOf(Value *Condition) {
  using namespace PatternMatch;
  if (Facts.of(Condition).isUniform())
    return B.CreateSExt(B.CreateFreeze(scalar(Condition)), B.getInt32Ty());
  if (auto *Compare = dyn_cast<ICmpInst>(Condition))
    if (Value *Mask = maskOfComparison(*Compare))
      return Mask;
  Value *Left = nullptr, *Right = nullptr;
  const bool IsAnd =
      match(Condition, m_LogicalAnd(m_Value(Left), m_Value(Right)));
  if ((IsAnd || match(Condition, m_LogicalOr(m_Value(Left), m_Value(Right)))) &&
      Condition->hasOneUse()) {
    Value *First = maskOf(Left);
    return B.CreateBinOp(IsAnd ? Instruction::And : Instruction::Or, First,
                         maskOf(Right));
  }
  return toMask(vector(Condition));
}

Value *Widener::toMask(Value *Flags) {
  // An inactive lane's flag may be poison, which must not spread.
  return B.CreateZExt(
      B.CreateBitCast(B.CreateFreeze(Flags), B.getIntNTy(Width)),
      B.getInt32Ty());
}

/// A flag for each of \p Lanes, by default all; it is false for a negative one.
Value *Widener::toFlags(Value *Mask, ArrayRef<int> Lanes) {
  const auto All = to_vector<32>(seq(int(Width)));
  if (Lanes.empty())
    Lanes = All;
  if (Built.Plan.Needs == InstructionSet::AVX512 && Lanes == ArrayRef(All))
    return B.CreateBitCast(B.CreateTrunc(Mask, B.getIntNTy(Width)),
                           widen(B.getInt1Ty()));
  // AVX2 looks only at the sign of each element.
  SmallVector<Constant *, 32> Shifts;
  for (int Number : Lanes)
    Shifts.push_back(B.getInt32(Number < 0 ? 0 : 31 - Number));
  Value *Flags = B.CreateIsNeg(B.CreateShl(
      B.CreateVectorSplat(Lanes.size(), Mask), ConstantVector::get(Shifts)));
  if (!is_contained(Lanes, PoisonMaskElem))
    return Flags;
  for (auto [Present, Number] : zip(Shifts, Lanes))
    Present = B.getInt1(Number >= 0);
  return B.CreateAnd(Flags, ConstantVector::get(Shifts));
}

Value *Widener::choose(Value *Mask, Value *Inside, Value *Outside) {
  return Mask == allLanes() ? Inside
                            : B.CreateSelect(toFlags(Mask), Inside, Outside);
}
