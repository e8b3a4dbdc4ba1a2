//===- EmulateHalf.cpp - Half precision without cl_khr_fp16 ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each operation is done in float and rounded at once. Float has more than
/// twice the digits, so the result is the correctly rounded one.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include <cmath>

using namespace llvm;
using namespace llvm::scythe;

static constexpr unsigned FractionBits = 10, Bias = 15, SignBit = 0x8000,
                          Infinity = 0x7c00, QuietNaN = 0x7e00;

static Value *toFloat(IRBuilder<> &B, Value *Half) {
  constexpr unsigned Shift = 23 - FractionBits;
  Value *Bits =
      B.CreateZExt(B.CreateBitCast(Half, B.getInt16Ty()), B.getInt32Ty());
  Value *Size = B.CreateAnd(Bits, SignBit - 1);
  Value *IsFinite = B.CreateICmpULT(Size, B.getInt32(Infinity));
  Value *Rebias = B.CreateSelect(IsFinite, B.getInt32((127 - Bias) << 23),
                                 B.getInt32((255 - 31) << 23));
  Value *Normal = B.CreateAdd(B.CreateShl(Size, Shift), Rebias);
  Value *Tiny = B.CreateFMul(B.CreateUIToFP(Size, B.getFloatTy()),
                             ConstantFP::get(B.getFloatTy(), 0x1p-24));
  // The product is exact, so it need not keep fast math from the kernel.
  if (auto *Product = dyn_cast<Instruction>(Tiny))
    Product->setHasAllowContract(true);
  Tiny = B.CreateBitCast(Tiny, B.getInt32Ty());
  Size = B.CreateSelect(B.CreateICmpULT(Size, B.getInt32(1 << FractionBits)),
                        Tiny, Normal);
  return B.CreateBitCast(
      B.CreateOr(B.CreateShl(B.CreateAnd(Bits, SignBit), 16), Size),
      B.getFloatTy());
}

/// Rounds a float or a double to nearest, ties to even.
static Value *toHalf(IRBuilder<> &B, Value *Real) {
  Type *T = Real->getType();
  unsigned Width = T->getPrimitiveSizeInBits();
  unsigned Shift = T->getFPMantissaWidth() - 1 - FractionBits;
  IntegerType *Word = B.getIntNTy(Width);
  auto BitsOf = [&](double X) {
    return B.CreateBitCast(ConstantFP::get(T, X), Word);
  };
  Value *Bits = B.CreateBitCast(Real, Word);
  Value *Size = B.CreateAnd(Bits, Word->getSignBit() - 1);

  Value *Odd = B.CreateAnd(B.CreateLShr(Size, Shift), 1);
  Value *Rounding =
      B.CreateAdd(Odd, B.getIntN(Width, maskTrailingOnes<uint64_t>(Shift - 1)));
  Value *Result = B.CreateLShr(
      B.CreateAdd(B.CreateSub(Size, BitsOf(0x1p-15)), Rounding), Shift);
  // Adding this leaves a subnormal half in the last digits, already rounded.
  double Large = std::ldexp(1.0, T->getFPMantissaWidth() - 25);
  Value *Tiny =
      B.CreateFAdd(B.CreateBitCast(Size, T), ConstantFP::get(T, Large));
  Tiny = B.CreateSub(B.CreateBitCast(Tiny, Word), BitsOf(Large));
  Result = B.CreateSelect(B.CreateICmpULT(Size, BitsOf(0x1p-14)), Tiny, Result);
  Result = B.CreateSelect(B.CreateICmpUGE(Size, BitsOf(0x1p16)),
                          B.getIntN(Width, Infinity), Result);
  Result = B.CreateSelect(B.CreateICmpUGT(Size, BitsOf(INFINITY)),
                          B.getIntN(Width, QuietNaN), Result);
  Result =
      B.CreateOr(B.CreateAnd(B.CreateLShr(Bits, Width - 16), SignBit), Result);
  return B.CreateBitCast(B.CreateTrunc(Result, B.getInt16Ty()), B.getHalfTy());
}

static Value *emulate(IRBuilder<> &B, Instruction &I) {
  if (!isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(I) ||
      isa<BitCastInst>(I))
    return nullptr;
  Value *First = I.getOperand(0);
  bool FromHalf = First->getType()->isHalfTy(),
       ToHalf = I.getType()->isHalfTy();
  if (isa<FPTruncInst>(I))
    return ToHalf && spirv::isLegalScalar(First->getType()) ? toHalf(B, First)
                                                            : nullptr;
  if (!FromHalf && !ToHalf)
    return nullptr;
  if (isa<FPExtInst>(I))
    return B.CreateFPExt(toFloat(B, First), I.getType());

  Instruction *InFloat = I.clone();
  for (Use &Operand : InFloat->operands())
    if (FromHalf)
      Operand = toFloat(B, Operand);
  if (ToHalf)
    InFloat->mutateType(B.getFloatTy());
  B.Insert(InFloat);
  return ToHalf ? toHalf(B, InFloat) : InFloat;
}

/// Intel's compiler takes a double to a half through a float, rounding twice.
static Value *emulateFromDouble(IRBuilder<> &B, Instruction &I) {
  return isa<FPTruncInst>(I) && I.getOperand(0)->getType()->isDoubleTy()
             ? emulate(B, I)
             : nullptr;
}

void spirv::emulateHalf(Module &M, Drivers For) {
  rewriteInstructions(M,
                      For == Drivers::IntelGPU ? emulateFromDouble : emulate);
}
