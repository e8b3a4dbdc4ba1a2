//===- ExpandWideConversions.cpp - Reals and wide integers ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// For an integer of 65 to 128 bits, LLVM's NVPTX back end would call a library
/// that no GPU has. LLVM's own expansion starts above 128 bits, but for a
/// global option. The one for SPIR-V takes any width without doubles, but needs
/// ldexp, which PTX lacks.
/// See test/Workarounds/LLVM/nvptx-wide-conversions.ll.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::scythe;

static Value *toReal(IRBuilder<> &B, Value *Integer, bool IsSigned,
                     Type *Real) {
  Value *Wide = B.CreateIntCast(Integer, B.getInt128Ty(), IsSigned);
  Value *IsNegative = IsSigned ? B.CreateIsNeg(Wide) : B.getFalse();
  Value *Size = B.CreateSelect(IsNegative, B.CreateNeg(Wide), Wide);
  // The top 64 bits round as the whole does, if their lowest bit is set
  // whenever any dropped bit is.
  Value *High = B.CreateTrunc(B.CreateLShr(Size, 64), B.getInt64Ty());
  Value *Dropped =
      B.CreateSub(B.getInt64(64),
                  B.CreateBinaryIntrinsic(Intrinsic::ctlz, High, B.getFalse()));
  Value *Shift = B.CreateZExt(Dropped, B.getInt128Ty());
  Value *Top = B.CreateLShr(Size, Shift);
  Value *IsInexact = B.CreateICmpNE(B.CreateShl(Top, Shift), Size);
  Value *Kept = B.CreateOr(B.CreateTrunc(Top, B.getInt64Ty()),
                           B.CreateZExt(IsInexact, B.getInt64Ty()));
  Value *PowerOfTwo = B.CreateBitCast(
      B.CreateShl(B.CreateAdd(Dropped, B.getInt64(1023)), 52), B.getDoubleTy());
  Value *Rounded = B.CreateFPExt(B.CreateUIToFP(Kept, Real), B.getDoubleTy());
  Value *Result = B.CreateFPTrunc(B.CreateFMul(Rounded, PowerOfTwo), Real);
  return B.CreateSelect(IsNegative, B.CreateFNeg(Result), Result);
}

static Value *toInteger(IRBuilder<> &B, Value *Real, Type *Integer) {
  Type *Double = B.getDoubleTy();
  Value *X = B.CreateFPExt(Real, Double);
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  // Every step is exact.
  Value *High = B.CreateUnaryIntrinsic(
      Intrinsic::trunc, B.CreateFMul(Size, ConstantFP::get(Double, 0x1p-64)));
  Value *Low =
      B.CreateFSub(Size, B.CreateFMul(High, ConstantFP::get(Double, 0x1p64)));
  auto Convert = [&](Value *Half) {
    return B.CreateZExt(B.CreateFPToUI(Half, B.getInt64Ty()), Integer);
  };
  Value *Upper = B.CreateShl(Convert(High), 64);
  Value *Whole = B.CreateOr(Upper, Convert(Low));
  Value *IsNegative = B.CreateFCmpOLT(X, ConstantFP::getZero(Double));
  return B.CreateSelect(IsNegative, B.CreateNeg(Whole), Whole);
}

static bool isWide(Type *T) {
  return T->isIntegerTy() && T->getIntegerBitWidth() > 64 &&
         T->getIntegerBitWidth() <= 128;
}

void llvm::scythe::expandWideConversions(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      IRBuilder<> B(&I);
      if (isa<SIToFPInst, UIToFPInst>(I) && isWide(I.getOperand(0)->getType()))
        I.replaceAllUsesWith(
            toReal(B, I.getOperand(0), isa<SIToFPInst>(I), I.getType()));
      else if (isa<FPToSIInst, FPToUIInst>(I) && isWide(I.getType()))
        I.replaceAllUsesWith(toInteger(B, I.getOperand(0), I.getType()));
      else
        continue;
      I.eraseFromParent();
    }
}
