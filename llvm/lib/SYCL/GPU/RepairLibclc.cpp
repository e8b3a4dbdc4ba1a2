//===- RepairLibclc.cpp - Math that libclc gets wrong ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Works around the faults of libclc 22 at zero, among denormals and at the top
/// of the range.
/// See test/Workarounds/LLVM/libclc-math.ll.
//===----------------------------------------------------------------------===//

#include "DeviceLibrary.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace llvm;
using namespace llvm::scythe;

static Value *isSmallerThan(IRBuilder<> &B, Value *X, double Bound) {
  return B.CreateFCmpOLT(B.CreateUnaryIntrinsic(Intrinsic::fabs, X),
                         ConstantFP::get(X->getType(), Bound));
}

/// A denormal result would be flushed, so it is the square of a normal one.
static Value *squareIfTiny(IRBuilder<> &B, StringRef Name, Value *X,
                           MathCall Call) {
  Value *IsTiny = B.CreateFCmpOLT(X, ConstantFP::get(X->getType(), -87));
  Value *Half = B.CreateFMul(X, ConstantFP::get(X->getType(), 0.5));
  Value *Power = Call(Name, B.CreateSelect(IsTiny, Half, X));
  return B.CreateSelect(IsTiny, B.CreateFMul(Power, Power), Power);
}

/// The remainder of the largest numbers would be NaN.
static Value *quarterIfHuge(IRBuilder<> &B, StringRef Name,
                            ArrayRef<Value *> Arguments, MathCall Call) {
  Type *Real = Arguments[0]->getType();
  Value *Keep = B.CreateOr(isSmallerThan(B, Arguments[0], 0x1p1022),
                           isSmallerThan(B, Arguments[1], 0x1p-1020));
  auto Factor = [&](double Scale) {
    return B.CreateSelect(Keep, ConstantFP::get(Real, 1),
                          ConstantFP::get(Real, Scale));
  };
  SmallVector<Value *, 3> Scaled(Arguments);
  for (unsigned Index : {0, 1})
    Scaled[Index] = B.CreateFMul(Scaled[Index], Factor(0.25));
  Value *Remainder = Call(Name, Scaled);
  return B.CreateFMul(Remainder, Factor(4));
}

/// Far below zero it would be infinite, and just below zero positive.
static Value *gammaOf(IRBuilder<> &B, Value *X, MathCall Call) {
  auto Number = [&](double N) { return ConstantFP::get(X->getType(), N); };
  auto Fraction = [&](Value *V) {
    return B.CreateFSub(V, B.CreateUnaryIntrinsic(Intrinsic::floor, V));
  };
  Value *Size = Call("exp", Call("lgamma", X));
  Value *IsNegative =
      B.CreateFCmpOGT(Fraction(B.CreateFMul(X, Number(0.5))), Number(0.5));
  Value *Tiny = B.CreateSelect(IsNegative, B.CreateFNeg(Size), Size);
  Value *IsTiny = B.CreateAnd(B.CreateFCmpOLT(X, Number(-170)),
                              B.CreateFCmpOGT(Fraction(X), Number(0)));
  Value *Gamma = B.CreateSelect(IsTiny, Tiny, Call("tgamma", X));
  Value *Pole = B.CreateFDiv(Number(1), X);
  return B.CreateSelect(isSmallerThan(B, X, 0x1p-60), Pole, Gamma);
}

Value *llvm::scythe::repairLibclc(IRBuilder<> &B, StringRef Name,
                                  ArrayRef<Value *> Arguments, MathCall Call) {
  Value *X = Arguments.front();
  Type *Real = X->getType();
  const bool IsRemainder = is_contained({"fmod", "remainder", "remquo"}, Name);
  // It flushes denormals, makes a number of NaN, and lets the exponent wrap.
  if (Name == "ldexp")
    return B.CreateLdexp(X, Arguments[1]);
  if (Real->isFloatTy()) {
    if (Name == "exp" || Name == "exp2")
      return squareIfTiny(B, Name, X, Call);
    // These flush denormals, or overflow on the way.
    if (!IsRemainder && !is_contained({"erfc", "lgamma", "tgamma"}, Name))
      return Call(Name, Arguments);
    auto Wide = map_to_vector(Arguments, [&](Value *V) {
      return V->getType() == Real ? B.CreateFPExt(V, B.getDoubleTy()) : V;
    });
    return B.CreateFPTrunc(repairLibclc(B, Name, Wide, Call), Real);
  }
  if (IsRemainder)
    return quarterIfHuge(B, Name, Arguments, Call);
  // A huge exponent gives any number, though it acts as an infinite one.
  if (Name == "pow") {
    Value *Y = Arguments[1];
    Value *Infinite = B.CreateFMul(Y, ConstantFP::getInfinity(Real));
    return Call(Name,
                {X, B.CreateSelect(isSmallerThan(B, Y, 0x1p64), Y, Infinite)});
  }
  if (Name == "tgamma")
    return gammaOf(B, X, Call);
  Value *Result = Call(Name, Arguments);
  // These lose the sign of zero.
  if (is_contained({"asin", "atan", "erf", "expm1", "sin", "tan"}, Name))
    return B.CreateSelect(B.CreateFCmpOEQ(X, ConstantFP::getZero(Real)), X,
                          Result);
  return Result;
}
