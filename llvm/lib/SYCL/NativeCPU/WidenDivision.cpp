//===- WidenDivision.cpp - Quotients and remainders of a unit -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// x86 divides only vectors of floating-point numbers. A double holds the
/// quotient of two integers below 2^48 well enough to truncate it, and an
/// inactive lane cannot trap.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include <cmath>

using namespace llvm;
using namespace llvm::scythe::cpu;

bool llvm::scythe::cpu::dividesInFloatingPoint(const Instruction &I) {
  const Type *T = I.getType()->getScalarType();
  if (I.getOpcode() == Instruction::FRem)
    return T->isFloatTy() || T->isDoubleTy();
  if (!I.isIntDivRem())
    return false;
  // The back end divides by these constants with a product or a shift.
  const auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
  return T->getIntegerBitWidth() <= 32
             ? !Divisor
             : T->isIntegerTy(64) &&
                   !(Divisor && Divisor->getValue().isPowerOf2());
}

static bool wantsQuotient(const Instruction &I) {
  return I.getOpcode() == Instruction::SDiv ||
         I.getOpcode() == Instruction::UDiv;
}

/// A double that truncates to the quotient of two integers. It multiplies by a
/// reciprocal, which is often loop-invariant. That is made a little too large:
/// enough that two roundings cannot take an exact quotient below its integer,
/// and too little to lift any other to the next integer.
static Value *nearQuotient(IRBuilderBase &B, Value *Dividend, Value *Divisor) {
  Value *OverOne = ConstantFP::get(Divisor->getType(), 1 + 0x1p-50);
  return B.CreateFMul(Dividend, B.CreateFDiv(OverOne, Divisor));
}

static Value *divideNarrow(IRBuilderBase &B, const Instruction &I, Value *Left,
                           Value *Right) {
  const bool IsSigned =
      I.getOpcode() == Instruction::SDiv || I.getOpcode() == Instruction::SRem;
  auto ToReal = [&](Value *V) {
    return B.CreateCast(IsSigned ? Instruction::SIToFP : Instruction::UIToFP, V,
                        V->getType()->getWithNewType(B.getDoubleTy()));
  };
  Value *Dividend = ToReal(Left);
  Value *Quotient =
      B.CreateCast(IsSigned ? Instruction::FPToSI : Instruction::FPToUI,
                   nearQuotient(B, Dividend, ToReal(Right)), Left->getType());
  return wantsQuotient(I) ? Quotient
                          : B.CreateSub(Left, B.CreateMul(Quotient, Right));
}

/// AVX2 cannot convert 64-bit integers, but they are the low bits of 2^52 + N.
static Value *divideLong(IRBuilderBase &B, const Instruction &I, Value *Left,
                         Value *Right) {
  Type *Integer = Left->getType();
  Type *Real = Integer->getWithNewType(B.getDoubleTy());
  Value *Bias = ConstantFP::get(Real, 0x1p52);
  Value *BiasBits = B.CreateBitCast(Bias, Integer);
  auto ToReal = [&](Value *V) {
    return B.CreateFSub(B.CreateBitCast(B.CreateOr(V, BiasBits), Real), Bias);
  };
  Value *Dividend = ToReal(Left), *Divisor = ToReal(Right);
  Value *Result = B.CreateUnaryIntrinsic(Intrinsic::trunc,
                                         nearQuotient(B, Dividend, Divisor));
  if (!wantsQuotient(I))
    Result = B.CreateFMA(B.CreateFNeg(Result), Divisor, Dividend);
  return B.CreateXor(B.CreateBitCast(B.CreateFAdd(Result, Bias), Integer),
                     BiasBits);
}

static Value *magnitude(IRBuilderBase &B, Value *Real) {
  return B.CreateUnaryIntrinsic(Intrinsic::fabs, Real);
}

/// The quotient may have been rounded up to a whole number. All else is exact.
static Value *divideReals(IRBuilderBase &B, Value *Left, Value *Right) {
  Value *Dividend = magnitude(B, Left), *Divisor = magnitude(B, Right);
  Value *Quotient =
      B.CreateUnaryIntrinsic(Intrinsic::trunc, B.CreateFDiv(Dividend, Divisor));
  Value *Rest = B.CreateFMA(B.CreateFNeg(Quotient), Divisor, Dividend);
  Value *IsOver = B.CreateFCmpOLT(Rest, ConstantFP::get(Rest->getType(), 0));
  return B.CreateCopySign(
      B.CreateSelect(IsOver, B.CreateFAdd(Rest, Divisor), Rest), Left);
}

/// The lanes for which divideLong or divideReals would be wrong.
static Value *isOutOfRange(IRBuilderBase &B, Value *Left, Value *Right) {
  Type *T = Left->getType();
  if (T->isIntOrIntVectorTy())
    return B.CreateIsNotNull(B.CreateLShr(B.CreateOr(Left, Right), 48));
  Value *Divisor = magnitude(B, Right);
  Value *Limit = B.CreateFMul(
      Divisor, ConstantFP::get(T, std::exp2(T->getFPMantissaWidth() - 1)));
  Value *IsHuge = B.CreateFCmpUGE(magnitude(B, Left), Limit);
  return B.CreateOr(IsHuge,
                    B.CreateFCmpOEQ(Divisor, ConstantFP::getInfinity(T)));
}

Wide Widener::emitDivision(Instruction &I) {
  const Wide Lefts = wide(I.getOperand(0)), Rights = wide(I.getOperand(1));
  const bool IsNarrow =
      I.isIntDivRem() && I.getType()->getScalarSizeInBits() <= 32;
  auto Divide = [&] {
    Wide Result;
    for (auto [Left, Right] : zip(Lefts, Rights))
      Result.push_back(IsNarrow          ? divideNarrow(B, I, Left, Right)
                       : I.isIntDivRem() ? divideLong(B, I, Left, Right)
                                         : divideReals(B, Left, Right));
    return Result;
  };
  if (IsNarrow)
    return Divide();
  Wide Flags;
  for (auto [Left, Right] : zip(Lefts, Rights))
    Flags.push_back(isOutOfRange(B, Left, Right));
  Value *Beyond = B.CreateAnd(toMask(B.CreateOr(Flags)), Active);
  return mostly(B.CreateIsNull(Beyond), Divide,
                [&] { return emitLaneLoop(I); });
}
