//===- InlineMath.cpp - Exponentials and logarithms of floats -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// These are the functions that kernels use most. In line they need no
/// registers saved and have no slow path for large arguments, and glibc's
/// vector logarithm is outside SYCL's bound. A power is within 4 ulp, and the
/// others within 2.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

using namespace llvm;

namespace {

class MathEmitter {
public:
  MathEmitter(IRBuilderBase &B, Type *Real, bool HasAVX512)
      : B(B), Real(Real), Integer(Real->getWithNewType(B.getInt32Ty())),
        CanScale(HasAVX512 && lanes() % RegisterLanes == 0) {}

  /// Of \p X + \p Low, where that is too small to change X.
  Value *exp(Value *X, Value *Low = nullptr) {
    X = clamp(X, ExpLimit);
    Value *Whole = round(B.CreateFMul(X, real(numbers::log2e)));
    X = fma(Whole, real(-Ln2Low), fma(Whole, real(-Ln2High), X));
    return scaledExp(Low ? B.CreateFAdd(X, Low) : X, Whole);
  }

  Value *exp2(Value *X) {
    X = clamp(X, 152);
    Value *Whole = round(X);
    return scaledExp(B.CreateFMul(B.CreateFSub(X, Whole), real(numbers::ln2)),
                     Whole);
  }

  Value *log(Value *X);
  Value *log1p(Value *X);
  Value *pow(Value *X, Value *Y);

private:
  /// Has so few digits that its product with an exponent is exact.
  static constexpr double Ln2High = 0x1.62e4p-1,
                          Ln2Low = numbers::ln2 - Ln2High;
  /// Beyond it, an exponential is zero or infinite.
  static constexpr double ExpLimit = 105;

  static constexpr unsigned RegisterLanes = 16;

  /// X is (1 + F) * 2^E, and S is F / (2 + F). So log(1 + F) is 2 * atanh(S).
  struct LogParts {
    Value *E, *F, *S;
  };

  unsigned lanes() const {
    return cast<FixedVectorType>(Real)->getNumElements();
  }
  Value *real(double Number) { return ConstantFP::get(Real, Number); }
  Value *integer(int Number) { return ConstantInt::getSigned(Integer, Number); }
  Value *fma(Value *X, Value *Y, Value *Z) { return B.CreateFMA(X, Y, Z); }
  Value *round(Value *X) { return B.CreateUnaryIntrinsic(Intrinsic::rint, X); }
  Value *abs(Value *X) { return B.CreateUnaryIntrinsic(Intrinsic::fabs, X); }
  Value *is(Value *X, double Number) {
    return B.CreateFCmpOEQ(X, real(Number));
  }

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

  Value *scale(Value *X, Value *Exponent);
  Value *scaledExp(Value *Small, Value *Exponent);
  LogParts splitForLog(Value *X);
  Value *withLimitsOfLog(Value *X, Value *Log);
  std::pair<Value *, Value *> preciseLog(Value *X);

  IRBuilderBase &B;
  Type *Real, *Integer;
  const bool CanScale;
};

} // namespace

/// X * 2^Exponent, which AVX-512 has an instruction for.
Value *MathEmitter::scale(Value *X, Value *Exponent) {
  constexpr unsigned CurrentRounding = 4;
  SmallVector<Value *, 2> Parts;
  for (unsigned First = 0; First < lanes(); First += RegisterLanes) {
    const auto Lanes = createSequentialMask(First, RegisterLanes, 0);
    Value *Part = B.CreateShuffleVector(X, Lanes);
    Parts.push_back(B.CreateIntrinsic(
        Intrinsic::x86_avx512_mask_scalef_ps_512,
        {Part, B.CreateShuffleVector(Exponent, Lanes), Part,
         B.getInt16(UINT16_MAX), B.getInt32(CurrentRounding)}));
  }
  return Parts.size() == 1 ? Parts.front() : concatenateVectors(B, Parts);
}

/// e^Small * 2^Exponent. Scaling in two halves reaches subnormals and infinity.
Value *MathEmitter::scaledExp(Value *Small, Value *Exponent) {
  Value *Result = polynomial(
      Small, {1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1});
  if (CanScale)
    return scale(Result, Exponent);
  Exponent = B.CreateFreeze(B.CreateFPToSI(Exponent, Integer));
  Value *Half = B.CreateAShr(Exponent, 1);
  for (Value *Part : {Half, B.CreateSub(Exponent, Half)})
    Result = B.CreateFMul(
        Result, B.CreateBitCast(
                    B.CreateShl(B.CreateAdd(Part, integer(127)), 23), Real));
  return Result;
}

MathEmitter::LogParts MathEmitter::splitForLog(Value *X) {
  constexpr int RootOfHalf = 0x3f3504f3;
  Value *IsTiny = B.CreateFCmpOLT(X, real(0x1p-126));
  Value *Bits = B.CreateBitCast(
      B.CreateSelect(IsTiny, B.CreateFMul(X, real(0x1p24)), X), Integer);
  Value *E = B.CreateAShr(B.CreateSub(Bits, integer(RootOfHalf)), 23);
  Value *F = B.CreateFSub(
      B.CreateBitCast(B.CreateSub(Bits, B.CreateShl(E, 23)), Real), real(1));
  E = B.CreateAdd(E, B.CreateSelect(IsTiny, integer(-24), integer(0)));
  E = B.CreateSIToFP(E, Real);
  return {E, F, B.CreateFDiv(F, B.CreateFAdd(F, real(2)))};
}

Value *MathEmitter::withLimitsOfLog(Value *X, Value *Log) {
  Log = B.CreateSelect(is(X, INFINITY), X, Log);
  Log = B.CreateSelect(is(X, 0), real(-INFINITY), Log);
  return B.CreateSelect(B.CreateFCmpULT(X, real(0)), real(NAN), Log);
}

/// The series starts with 2 * S, which is F - F * S.
Value *MathEmitter::log(Value *X) {
  const auto [E, F, S] = splitForLog(X);
  Value *Square = B.CreateFMul(S, S);
  Value *Series = polynomial(Square, {2. / 9, 2. / 7, 2. / 5, 2. / 3});
  Value *Result = fma(S, fma(Series, Square, B.CreateFNeg(F)), F);
  Result = fma(E, real(Ln2Low), Result);
  return withLimitsOfLog(X, fma(E, real(Ln2High), Result));
}

/// Puts back what was lost in rounding 1 + X.
Value *MathEmitter::log1p(Value *X) {
  Value *Sum = B.CreateFAdd(X, real(1));
  Value *Lost = B.CreateFDiv(B.CreateFSub(X, B.CreateFSub(Sum, real(1))), Sum);
  Lost = B.CreateSelect(B.CreateFCmpUNO(Lost, Lost), real(0), Lost);
  return B.CreateCopySign(B.CreateFAdd(log(Sum), Lost), X);
}

/// Two floats, whose sum has about 29 good bits.
std::pair<Value *, Value *> MathEmitter::preciseLog(Value *X) {
  const auto [E, F, S] = splitForLog(X);
  // F - S * (2 + F) tells how far S was rounded.
  Value *Residue = fma(B.CreateFNeg(S), F, fma(S, real(-2), F));
  Value *Square = B.CreateFMul(S, S);
  Value *Series = polynomial(Square, {2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3});
  Value *Low = fma(Residue, B.CreateFSub(Square, S), Residue);
  Low = fma(B.CreateFMul(Square, S), Series, fma(E, real(Ln2Low), Low));

  auto AddExactly = [&](Value *Large, Value *Small) {
    Value *Sum = B.CreateFAdd(Large, Small);
    return std::pair(Sum, B.CreateFAdd(B.CreateFSub(Large, Sum), Small));
  };
  Value *Whole = B.CreateFMul(E, real(Ln2High));
  const auto [High, Lost] = AddExactly(Whole, B.CreateFAdd(S, S));
  return AddExactly(High, B.CreateFAdd(Low, Lost));
}

Value *MathEmitter::pow(Value *X, Value *Y) {
  Value *Size = abs(X);
  auto [High, Low] = preciseLog(Size);
  High = withLimitsOfLog(Size, High);
  Value *Power = B.CreateFMul(Y, High);
  Low = fma(Y, Low, fma(Y, High, B.CreateFNeg(Power)));
  Value *IsInRange = B.CreateFCmpOLT(abs(Power), real(ExpLimit));
  Value *Result = exp(Power, B.CreateSelect(IsInRange, Low, real(0)));
  Value *IsOne = is(Size, 1);
  Result = B.CreateSelect(B.CreateOr(IsOne, is(Y, 0)), real(1), Result);

  Value *Half = B.CreateFMul(Y, real(0.5));
  Value *IsOdd = is(abs(B.CreateFSub(Half, round(Half))), 0.5);
  Result = B.CreateSelect(IsOdd, B.CreateCopySign(Result, X), Result);
  Value *IsNegative = B.CreateFCmpOLT(X, real(0));
  IsNegative = B.CreateAnd(IsNegative, B.CreateFCmpONE(Size, real(INFINITY)));
  Value *IsComplex = B.CreateAnd(IsNegative, B.CreateFCmpUNE(Y, round(Y)));
  return B.CreateSelect(IsComplex, real(NAN), Result);
}

bool llvm::scythe::cpu::hasInlineMath(StringRef Name) {
  return is_contained({"expf", "exp2f", "logf", "log1pf", "powf"}, Name);
}

Value *llvm::scythe::cpu::emitInlineMath(IRBuilderBase &B, StringRef Name,
                                         ArrayRef<Value *> Arguments,
                                         InstructionSet Set) {
  Value *X = Arguments.front();
  MathEmitter Math(B, X->getType(), Set == InstructionSet::AVX512);
  if (Name == "expf")
    return Math.exp(X);
  if (Name == "exp2f")
    return Math.exp2(X);
  if (Name == "logf")
    return Math.log(X);
  if (Name == "log1pf")
    return Math.log1p(X);
  assert(Name == "powf" && "not a function that hasInlineMath");
  return Math.pow(X, Arguments.back());
}
