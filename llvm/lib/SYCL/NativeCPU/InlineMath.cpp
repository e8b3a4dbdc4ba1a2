//===- InlineMath.cpp - Exponentials and logarithms of floats -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// These are the functions that kernels use most. In line they need no
/// registers saved and have no slow path for large arguments, and glibc's
/// vector logarithm is outside SYCL's bound. All are within 2 ulp.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;

namespace {

class MathEmitter {
public:
  MathEmitter(IRBuilderBase &B, Type *Real)
      : B(B), Real(Real), Integer(Real->getWithNewType(B.getInt32Ty())) {}

  Value *exp(Value *X) {
    X = clamp(X, 105);
    Value *Whole = round(B.CreateFMul(X, real(numbers::log2e)));
    X = fma(Whole, real(-Ln2High), X);
    return scaledExp(fma(Whole, real(Ln2High - numbers::ln2), X), Whole);
  }

  Value *exp2(Value *X) {
    X = clamp(X, 152);
    Value *Whole = round(X);
    return scaledExp(B.CreateFMul(B.CreateFSub(X, Whole), real(numbers::ln2)),
                     Whole);
  }

  Value *log(Value *X);

private:
  /// Has so few digits that its product with an exponent is exact.
  static constexpr double Ln2High = 0x1.62e4p-1;

  Value *real(double Number) { return ConstantFP::get(Real, Number); }
  Value *integer(int Number) { return ConstantInt::getSigned(Integer, Number); }
  Value *fma(Value *X, Value *Y, Value *Z) { return B.CreateFMA(X, Y, Z); }
  Value *round(Value *X) { return B.CreateUnaryIntrinsic(Intrinsic::rint, X); }

  /// A NaN stays.
  Value *clamp(Value *X, double Limit) {
    X = B.CreateSelect(B.CreateFCmpOLT(real(Limit), X), real(Limit), X);
    return B.CreateSelect(B.CreateFCmpOGT(real(-Limit), X), real(-Limit), X);
  }

  /// The highest power comes first.
  Value *polynomial(Value *X, ArrayRef<double> Coefficients) {
    Value *Sum = real(Coefficients.front());
    for (double Coefficient : Coefficients.drop_front())
      Sum = fma(Sum, X, real(Coefficient));
    return Sum;
  }

  Value *scaledExp(Value *Small, Value *Exponent);

  IRBuilderBase &B;
  Type *Real, *Integer;
};

} // namespace

/// e^Small * 2^Exponent. Scaling in two halves reaches subnormals and infinity.
Value *MathEmitter::scaledExp(Value *Small, Value *Exponent) {
  Value *Result = polynomial(
      Small, {1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1});
  Exponent = B.CreateFreeze(B.CreateFPToSI(Exponent, Integer));
  Value *Half = B.CreateAShr(Exponent, 1);
  for (Value *Part : {Half, B.CreateSub(Exponent, Half)})
    Result = B.CreateFMul(
        Result, B.CreateBitCast(
                    B.CreateShl(B.CreateAdd(Part, integer(127)), 23), Real));
  return Result;
}

/// With X = (1 + F) * 2^E and S = F / (2 + F), log(1 + F) is 2 * atanh(S), and
/// 2 * S is F - F * S.
Value *MathEmitter::log(Value *X) {
  constexpr int RootOfHalf = 0x3f3504f3;
  Value *IsTiny = B.CreateFCmpOLT(X, real(0x1p-126));
  Value *Bits = B.CreateBitCast(
      B.CreateSelect(IsTiny, B.CreateFMul(X, real(0x1p24)), X), Integer);
  Value *E = B.CreateAShr(B.CreateSub(Bits, integer(RootOfHalf)), 23);
  Value *F = B.CreateFSub(
      B.CreateBitCast(B.CreateSub(Bits, B.CreateShl(E, 23)), Real), real(1));
  E = B.CreateAdd(E, B.CreateSelect(IsTiny, integer(-24), integer(0)));
  E = B.CreateSIToFP(E, Real);

  Value *S = B.CreateFDiv(F, B.CreateFAdd(F, real(2)));
  Value *Square = B.CreateFMul(S, S);
  Value *Series = polynomial(Square, {2. / 9, 2. / 7, 2. / 5, 2. / 3});
  Value *Result = fma(S, fma(Series, Square, B.CreateFNeg(F)), F);
  Result = fma(E, real(numbers::ln2 - Ln2High), Result);
  Result = fma(E, real(Ln2High), Result);

  Result = B.CreateSelect(B.CreateFCmpOEQ(X, real(INFINITY)), X, Result);
  Result = B.CreateSelect(B.CreateFCmpOEQ(X, real(0)), real(-INFINITY), Result);
  return B.CreateSelect(B.CreateFCmpULT(X, real(0)), real(NAN), Result);
}

Value *llvm::scythe::cpu::emitInlineMath(IRBuilderBase &B, StringRef Name,
                                         Value *X) {
  if (Name == "expf")
    return MathEmitter(B, X->getType()).exp(X);
  if (Name == "exp2f")
    return MathEmitter(B, X->getType()).exp2(X);
  return Name == "logf" ? MathEmitter(B, X->getType()).log(X) : nullptr;
}
