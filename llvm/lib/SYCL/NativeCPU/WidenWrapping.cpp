//===- WidenWrapping.cpp - Whether an index wraps in a unit ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A loose address goes up by its stride from lane to lane only as long as no
/// narrower number in it wraps around. That is rare, and a few scalar
/// comparisons rule it out for a whole unit.
//===----------------------------------------------------------------------===//

#include "Widener.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

Widener::Lane Widener::firstActiveLane() {
  if (FirstLaneIsActive)
    return {B.getInt64(0)};
  return {B.CreateZExt(
      B.CreateBinaryIntrinsic(Intrinsic::cttz, Active, B.getTrue()),
      B.getInt64Ty())};
}

/// Whether the lanes of \p V, a number of \p Bits, stay in its range.
Value *Widener::staysInRange(WrapTest &Test, Value *V, bool IsSigned,
                             unsigned Bits) {
  const Shape S = Facts.of(V);
  const APInt Span = APInt(128, S.Stride, /*isSigned=*/true) * (Width - 1);
  if (!Span.isSignedIntN(Bits))
    return B.getFalse();
  const bool Rises = S.Stride > 0;
  const APInt End =
      IsSigned ? (Rises ? APInt::getSignedMaxValue(Bits)
                        : APInt::getSignedMinValue(Bits))
               : (Rises ? APInt::getMaxValue(Bits) : APInt::getZero(Bits));
  const auto Relation = Rises ? CmpInst::ICMP_ULE : CmpInst::ICMP_UGE;
  // The first lane of an exact value does not change with the mask.
  Value *First = S.isExact() ? scalar(V) : valueIn(Test.First, V);
  return B.CreateFreeze(
      B.CreateICmp(IsSigned ? ICmpInst::getSignedPredicate(Relation) : Relation,
                   B.CreateTrunc(First, B.getIntNTy(Bits)),
                   B.getInt(End - Span.trunc(Bits))));
}

/// Whether \p I promises not to wrap, and no stride in it can have wrapped. Its
/// operands are then tested in its place, since fewer of them change in a loop.
static bool keepsLines(const Instruction &I, bool IsSigned,
                       const Shapes &Facts) {
  if (!isa<OverflowingBinaryOperator>(I) || isa<TruncInst>(I) ||
      I.getType()->getIntegerBitWidth() < 32 ||
      !(IsSigned ? I.hasNoSignedWrap() : I.hasNoUnsignedWrap()) ||
      any_of(I.operands(),
             [&](const Value *V) { return !isInt<16>(Facts.of(V).Stride); }))
    return false;
  if (I.getOpcode() == Instruction::Add || I.getOpcode() == Instruction::Sub)
    return true;
  return cast<ConstantInt>(I.getOperand(1))
      ->getValue()
      .ult(I.getOpcode() == Instruction::Shl ? 15 : 1 << 15);
}

Value *Widener::emitWrapTest(WrapTest &Test, Value *V, Reading As) {
  Value *All = B.getTrue();
  auto Require = [&](Value *Holds) {
    All = All == B.getTrue() ? Holds : B.CreateAnd(All, Holds);
  };
  auto RequireLine = [&](Value *Part, Reading PartAs) {
    Require(isOnLine(Test, Part, PartAs));
  };
  auto *I = dyn_cast<Instruction>(V);
  if (isa_and_nonnull<ZExtInst>(I)) {
    RequireLine(I->getOperand(0),
                I->hasNonNeg() ? Reading::Signed : Reading::Unsigned);
  } else if (isa_and_nonnull<SExtInst>(I) && As != Reading::Unsigned) {
    RequireLine(I->getOperand(0), Reading::Signed);
  } else if (As != Reading::Modular) {
    const bool IsSigned = As == Reading::Signed;
    if (I && keepsLines(*I, IsSigned, Facts)) {
      for (Value *Operand : I->operands())
        RequireLine(Operand, As);
    } else {
      RequireLine(V, Reading::Modular);
      Require(
          staysInRange(Test, V, IsSigned, V->getType()->getIntegerBitWidth()));
    }
  } else if (isa<PHINode>(I)) {
    Require(PhisOnLine.at(I));
  } else if (I->getOpcode() == Instruction::LShr) {
    RequireLine(I->getOperand(0), Reading::Unsigned);
  } else if (I->getOpcode() == Instruction::AShr) {
    RequireLine(I->getOperand(0), Reading::Signed);
  } else {
    for (Value *Operand : I->operands())
      RequireLine(Operand, isa<GetElementPtrInst>(I) &&
                                   Operand->getType()->isIntegerTy() &&
                                   !Operand->getType()->isIntegerTy(64)
                               ? Reading::Signed
                               : Reading::Modular);
    if (I->getOpcode() == Instruction::And)
      Require(staysInRange(
          Test, V, /*IsSigned=*/false,
          cast<ConstantInt>(I->getOperand(1))->getValue().getActiveBits()));
  }
  return All;
}

Value *Widener::isOnLine(WrapTest &Test, Value *V, Reading As) {
  const Shape S = Facts.of(V);
  assert(S.Is == Shape::Affine && "only affine values make an affine one");
  if (S.isUniform() || (S.isExact() && As == Reading::Modular))
    return B.getTrue();
  const std::pair Question(V, unsigned(As));
  if (Value *Known = Test.Answers.lookup(Question))
    return Known;
  Value *Answer = emitWrapTest(Test, V, As);
  return Test.Answers[Question] = Answer;
}
