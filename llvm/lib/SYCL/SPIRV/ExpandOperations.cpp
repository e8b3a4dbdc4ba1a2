//===- ExpandOperations.cpp - Operations that SPIR-V lacks ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An expansion may use integers of any width and other intrinsics: it is
/// expanded in its turn, and later passes split its values. LLVM's expansions
/// of wide integers are passes of a back end, and the translator runs none.
/// See test/Workarounds/LLVM/spirv-overflow.ll and spirv-empty-copy.ll.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/IntegerDivision.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"
#include <cmath>

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

namespace {

class Expander {
public:
  Expander(IRBuilder<> &B, Instruction &I) : B(B), I(I) {}
  Value *expand();

private:
  Value *expandIntrinsic(IntrinsicInst &Call);
  Value *expandMemSet(MemSetInst &Set);
  Value *expandMemMove(MemMoveInst &Move);
  Value *expandChecked(BinaryOpIntrinsic &Call);
  Value *expandFunnelShift(bool Left);
  Value *expandBitCount(Intrinsic::ID Id);
  Value *expandClassTest();
  Value *expandSaturatingCast(bool Signed);
  Value *expandReduction(Intrinsic::ID Id);
  Value *reverse(unsigned UnitBits);
  Value *wideToFloat();
  Value *floatToWide();

  Value *operand(unsigned Index) const { return I.getOperand(Index); }
  static unsigned bitsOf(const Value *V) {
    return V->getType()->getScalarSizeInBits();
  }
  static Constant *like(const Value *V, uint64_t Number) {
    return ConstantInt::get(V->getType(), Number);
  }
  Value *pair(Value *First, Value *Second) {
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(I.getType()), First, 0), Second,
        1);
  }
  Value *negateIf(Value *Condition, Value *V) {
    return B.CreateSelect(Condition, B.CreateNeg(V), V);
  }

  IRBuilder<> &B;
  Instruction &I;
};

} // namespace

Value *Expander::expandMemSet(MemSetInst &Set) {
  constexpr uint64_t MostStores = 32;
  auto *Length = dyn_cast<ConstantInt>(Set.getLength());
  Align Alignment = Set.getDestAlign().valueOrOne();
  uint64_t Step =
      Length ? MinAlign(Length->getZExtValue() | Alignment.value(), 8) : 0;
  if (!Length || Length->getZExtValue() > MostStores * Step) {
    expandMemSetAsLoop(&Set);
    return &Set;
  }
  Value *Word = B.CreateMul(B.CreateZExt(Set.getValue(), B.getIntNTy(Step * 8)),
                            B.getInt(APInt::getSplat(Step * 8, APInt(8, 1))));
  for (uint64_t Offset = 0; Offset < Length->getZExtValue(); Offset += Step)
    B.CreateAlignedStore(
        Word, B.CreateInBoundsPtrAdd(Set.getRawDest(), B.getInt64(Offset)),
        Align(Step), Set.isVolatile());
  return &Set;
}

Value *Expander::expandMemMove(MemMoveInst &Move) {
  if (Move.getDestAddressSpace() != Move.getSourceAddressSpace()) {
    Type *Generic = B.getPtrTy(GenericAddressSpace);
    Value *To = B.CreateAddrSpaceCast(Move.getRawDest(), Generic);
    return B.CreateMemMove(To, Move.getDestAlign(),
                           B.CreateAddrSpaceCast(Move.getRawSource(), Generic),
                           Move.getSourceAlign(), Move.getLength());
  }
  return expandMemMoveAsLoop(&Move, TargetTransformInfo(I.getDataLayout()))
             ? &Move
             : nullptr;
}

/// Both saturation and overflow are plain to see in the exact result.
Value *Expander::expandChecked(BinaryOpIntrinsic &Call) {
  Type *Narrow = operand(0)->getType();
  unsigned Bits = Narrow->getScalarSizeInBits();
  bool Signed = Call.isSigned();
  Type *Wide = Narrow->getWithNewBitWidth(2 * Bits);
  Value *Left = B.CreateIntCast(operand(0), Wide, Signed);
  Value *Exact = B.CreateBinOp(Call.getBinaryOp(), Left,
                               B.CreateIntCast(operand(1), Wide, Signed));
  Value *Result = B.CreateTrunc(Exact, Narrow);
  Value *Overflows =
      B.CreateICmpNE(B.CreateIntCast(Result, Wide, Signed), Exact);
  if (isa<WithOverflowInst>(Call))
    return pair(Result, Overflows);
  APInt Least = Signed ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits);
  Value *Limit =
      B.CreateSelect(B.CreateIsNeg(Exact), ConstantInt::get(Narrow, Least),
                     ConstantInt::get(Narrow, ~Least));
  return B.CreateSelect(Overflows, Limit, Result);
}

Value *Expander::expandFunnelShift(bool Left) {
  Value *Amount = B.CreateURem(operand(2), like(&I, bitsOf(&I)));
  Value *Rest = B.CreateSub(like(&I, bitsOf(&I)), Amount);
  Value *High = B.CreateShl(operand(0), Left ? Amount : Rest);
  Value *Both =
      B.CreateOr(High, B.CreateLShr(operand(1), Left ? Rest : Amount));
  return B.CreateSelect(B.CreateIsNull(Amount), operand(!Left), Both);
}

Value *Expander::expandBitCount(Intrinsic::ID Id) {
  unsigned Bits = bitsOf(&I);
  if (Bits > 1 && isLegalScalar(I.getType()->getScalarType()))
    return nullptr;
  auto Count = [&](Value *V, unsigned Width) {
    V = B.CreateZExtOrTrunc(V, I.getType()->getWithNewBitWidth(Width));
    return B.CreateZExtOrTrunc(
        Id == Intrinsic::ctpop ? B.CreateUnaryIntrinsic(Id, V)
                               : B.CreateBinaryIntrinsic(Id, V, B.getFalse()),
        I.getType());
  };
  Value *X = operand(0);
  if (Bits < 64) {
    Value *Counted = Count(X, 64);
    if (Id == Intrinsic::ctlz)
      return B.CreateSub(
          Counted,
          B.CreateTrunc(
              ConstantInt::get(X->getType()->getWithNewBitWidth(64), 64 - Bits),
              X->getType()));
    return Id == Intrinsic::ctpop
               ? Counted
               : B.CreateSelect(B.CreateIsNull(X), like(X, Bits), Counted);
  }
  Value *Low = Count(X, 64), *High = Count(B.CreateLShr(X, 64), Bits - 64);
  Value *Sum = B.CreateAdd(Low, High);
  if (Id == Intrinsic::ctpop)
    return Sum;
  auto [First, Width] =
      Id == Intrinsic::cttz ? std::pair(Low, 64U) : std::pair(High, Bits - 64);
  return B.CreateSelect(B.CreateICmpEQ(First, like(X, Width)), Sum, First);
}

/// Compares bits, so that the answer holds under any floating-point mode.
Value *Expander::expandClassTest() {
  Type *Real = operand(0)->getType();
  const fltSemantics &Format = Real->getScalarType()->getFltSemantics();
  unsigned Width = Real->getScalarSizeInBits();
  Type *Word = Real->getWithNewType(B.getIntNTy(Width));
  Value *Bits = B.CreateBitCast(operand(0), Word);
  Value *Size = B.CreateAnd(Bits, APInt::getSignedMaxValue(Width));
  APInt Infinity = APFloat::getInf(Format).bitcastToAPInt();
  const APInt Bounds[] = {
      APInt::getZero(Width),
      APInt(Width, 1),
      APFloat::getSmallestNormalized(Format).bitcastToAPInt(),
      Infinity,
      Infinity + 1,
      APFloat::getQNaN(Format).bitcastToAPInt(),
      APInt::getSignMask(Width)};
  constexpr FPClassTest Classes[] = {fcZero, fcSubnormal, fcNormal,
                                     fcInf,  fcSNan,      fcQNan};
  auto Wanted = FPClassTest(cast<ConstantInt>(operand(1))->getZExtValue());
  Value *Result = Constant::getNullValue(I.getType());
  for (auto [Class, Begin, End] : zip(Classes, Bounds, drop_begin(Bounds))) {
    if (!(Wanted & Class))
      continue;
    Value *Matches =
        B.CreateICmpULT(B.CreateSub(Size, ConstantInt::get(Word, Begin)),
                        ConstantInt::get(Word, End - Begin));
    if ((Wanted & Class) != Class)
      Matches = B.CreateAnd(Matches, Wanted & Class & fcNegative
                                         ? B.CreateIsNeg(Bits)
                                         : B.CreateIsNotNeg(Bits));
    Result = B.CreateOr(Matches, Result);
  }
  return Result;
}

Value *Expander::expandSaturatingCast(bool Signed) {
  Value *X = operand(0);
  Value *Result = B.CreateCast(
      Signed ? Instruction::FPToSI : Instruction::FPToUI, X, I.getType());
  auto Clamp = [&](CmpInst::Predicate Beyond, const APInt &Limit) {
    APFloat Bound(X->getType()->getScalarType()->getFltSemantics());
    Bound.convertFromAPInt(Limit, Signed, APFloat::rmTowardZero);
    Result = B.CreateSelect(
        B.CreateFCmp(Beyond, X, ConstantFP::get(X->getType(), Bound)),
        ConstantInt::get(I.getType(), Limit), Result);
  };
  unsigned Bits = bitsOf(&I);
  APInt Least = Signed ? APInt::getSignedMinValue(Bits) : APInt::getZero(Bits);
  Clamp(CmpInst::FCMP_OLT, Least);
  Clamp(CmpInst::FCMP_OGT, ~Least);
  return B.CreateSelect(B.CreateFCmpUNO(X, X), like(&I, 0), Result);
}

Value *Expander::expandReduction(Intrinsic::ID Id) {
  bool HasStart = cast<CallInst>(I).arg_size() == 2;
  Value *Vector = operand(HasStart), *Result = HasStart ? operand(0) : nullptr;
  unsigned Opcode = getArithmeticReductionInstruction(Id);
  for (unsigned Index :
       seq(cast<FixedVectorType>(Vector->getType())->getNumElements())) {
    Value *Element = B.CreateExtractElement(Vector, Index);
    if (!Result)
      Result = Element;
    else if (Instruction::isBinaryOp(Opcode))
      Result = B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Element);
    else
      Result = B.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(Id),
                                       Result, Element);
  }
  return Result;
}

Value *Expander::reverse(unsigned UnitBits) {
  unsigned Bits = bitsOf(&I);
  Value *Result = like(&I, 0);
  for (unsigned From = 0; From < Bits; From += UnitBits) {
    Value *Unit = B.CreateAnd(B.CreateLShr(operand(0), From),
                              APInt::getLowBitsSet(Bits, UnitBits));
    Result = B.CreateOr(B.CreateShl(Unit, Bits - UnitBits - From), Result);
  }
  return Result;
}

/// Converts the top 64 bits. The rest only decide which way a tie goes.
Value *Expander::wideToFloat() {
  Value *X = operand(0);
  Value *Negative = isa<SIToFPInst>(I) ? B.CreateIsNeg(X) : B.getFalse();
  X = negateIf(Negative, X);
  Value *Spare = B.CreateBinaryIntrinsic(Intrinsic::ctlz, X, B.getFalse());
  Value *Shift = B.CreateBinaryIntrinsic(Intrinsic::usub_sat,
                                         like(X, bitsOf(X) - 64), Spare);
  Value *Top = B.CreateLShr(X, Shift);
  Value *Inexact = B.CreateICmpNE(B.CreateShl(Top, Shift), X);
  Top = B.CreateOr(B.CreateZExt(Inexact, X->getType()), Top);
  Value *Rounded =
      B.CreateUIToFP(B.CreateTrunc(Top, B.getInt64Ty()), I.getType());
  Value *Size = B.CreateLdexp(Rounded, B.CreateTrunc(Shift, B.getInt32Ty()));
  return B.CreateSelect(Negative, B.CreateFNeg(Size), Size);
}

/// Takes 64 bits at a time from the top. Every step is exact.
Value *Expander::floatToWide() {
  Value *X = operand(0);
  if (X->getType()->isHalfTy())
    X = B.CreateFPExt(X, B.getFloatTy());
  Value *Rest = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Result = like(&I, 0);
  for (int Shift = alignDown(bitsOf(&I) - 1, 64); Shift >= 0; Shift -= 64) {
    Value *Limb = B.CreateFPToUI(
        B.CreateLdexp(Rest, ConstantInt::getSigned(B.getInt32Ty(), -Shift)),
        B.getInt64Ty());
    Rest = B.CreateFSub(Rest, B.CreateLdexp(B.CreateUIToFP(Limb, X->getType()),
                                            B.getInt32(Shift)));
    Result =
        B.CreateOr(B.CreateShl(B.CreateZExt(Limb, I.getType()), Shift), Result);
  }
  return negateIf(B.CreateFCmpOLT(X, ConstantFP::getZero(X->getType())),
                  Result);
}

Value *Expander::expandIntrinsic(IntrinsicInst &Call) {
  if (auto *Set = dyn_cast<MemSetInst>(&Call))
    return expandMemSet(*Set);
  if (auto *Move = dyn_cast<MemMoveInst>(&Call))
    return expandMemMove(*Move);
  if (auto *Checked = dyn_cast<BinaryOpIntrinsic>(&Call))
    return expandChecked(*Checked);
  if (auto *Extreme = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.CreateSelect(
        B.CreateICmp(Extreme->getPredicate(), operand(0), operand(1)),
        operand(0), operand(1));
  if (auto *Order = dyn_cast<CmpIntrinsic>(&Call)) {
    auto Is = [&](CmpInst::Predicate P) {
      return B.CreateZExt(B.CreateICmp(P, operand(0), operand(1)), I.getType());
    };
    Value *Greater = Is(Order->getGTPredicate());
    return B.CreateSub(Greater, Is(Order->getLTPredicate()));
  }

  switch (Intrinsic::ID Id = Call.getIntrinsicID()) {
  case Intrinsic::annotation:
  case Intrinsic::arithmetic_fence:
  case Intrinsic::canonicalize:
  case Intrinsic::expect:
  case Intrinsic::expect_with_probability:
  case Intrinsic::launder_invariant_group:
  case Intrinsic::ptr_annotation:
  case Intrinsic::strip_invariant_group:
    return operand(0);
  case Intrinsic::assume:
  case Intrinsic::donothing:
  case Intrinsic::experimental_noalias_scope_decl:
  case Intrinsic::fake_use:
  case Intrinsic::invariant_end:
  case Intrinsic::lifetime_end:
  case Intrinsic::lifetime_start:
  case Intrinsic::prefetch:
  case Intrinsic::sideeffect:
  case Intrinsic::stackrestore:
  case Intrinsic::var_annotation:
    return &Call;
  case Intrinsic::invariant_start:
  case Intrinsic::stacksave:
    return PoisonValue::get(I.getType());
  case Intrinsic::memcpy:
  case Intrinsic::memcpy_inline: {
    // SPIR-V forbids a copy of no bytes.
    auto &Copy = cast<MemCpyInst>(Call);
    auto *Length = dyn_cast<ConstantInt>(Copy.getLength());
    if (Length && !Length->isZero() && Id == Intrinsic::memcpy)
      return nullptr;
    expandMemCpyAsLoop(&Copy, TargetTransformInfo(I.getDataLayout()));
    return &Call;
  }
  case Intrinsic::ptrmask: {
    Value *Address = B.CreatePtrToInt(operand(0), operand(1)->getType());
    return B.CreatePtrAdd(
        operand(0), B.CreateSub(B.CreateAnd(Address, operand(1)), Address));
  }
  case Intrinsic::abs:
    return negateIf(B.CreateIsNeg(operand(0)), operand(0));
  case Intrinsic::bswap:
    return reverse(8);
  case Intrinsic::bitreverse:
    return reverse(1);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return expandFunnelShift(Id == Intrinsic::fshl);
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
  case Intrinsic::ctpop:
    return expandBitCount(Id);
  case Intrinsic::is_fpclass:
    return expandClassTest();
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    return expandSaturatingCast(Id == Intrinsic::fptosi_sat);
  case Intrinsic::sincos: {
    Value *Sine = B.CreateUnaryIntrinsic(Intrinsic::sin, operand(0));
    return pair(Sine, B.CreateUnaryIntrinsic(Intrinsic::cos, operand(0)));
  }
  case Intrinsic::minimum:
  case Intrinsic::maximum: {
    Value *Number = B.CreateBinaryIntrinsic(
        Id == Intrinsic::minimum ? Intrinsic::minnum : Intrinsic::maxnum,
        operand(0), operand(1));
    return B.CreateSelect(B.CreateFCmpUNO(operand(0), operand(1)),
                          ConstantFP::getNaN(I.getType()), Number);
  }
  default:
    return Intrinsic::getBaseName(Id).starts_with("llvm.vector.reduce.")
               ? expandReduction(Id)
               : nullptr;
  }
}

Value *Expander::expand() {
  if (auto *Call = dyn_cast<IntrinsicInst>(&I))
    return expandIntrinsic(*Call);
  if (isa<FreezeInst>(I))
    return isa<UndefValue>(operand(0)) ? Constant::getNullValue(I.getType())
                                       : operand(0);
  if (isa<SIToFPInst, UIToFPInst>(I) && operand(0)->getType()->isIntegerTy() &&
      bitsOf(operand(0)) > 64)
    return wideToFloat();
  if (isa<FPToSIInst, FPToUIInst>(I) && I.getType()->isIntegerTy() &&
      bitsOf(&I) > 64)
    return floatToWide();
  return nullptr;
}

static void expandWideDivisions(Function &F) {
  SmallVector<BinaryOperator *> Divisions;
  for (Instruction &I : instructions(F))
    if (I.isIntDivRem() && I.getType()->isIntegerTy() &&
        I.getType()->getIntegerBitWidth() > 64)
      Divisions.push_back(cast<BinaryOperator>(&I));
  for (BinaryOperator *Division : Divisions)
    if (is_contained({Instruction::UDiv, Instruction::SDiv},
                     Division->getOpcode()))
      expandDivision(Division);
    else
      expandRemainder(Division);
}

void spirv::expandOperations(Module &M) {
  do
    for_each(M, expandWideDivisions);
  while (rewriteInstructions(M, [](IRBuilder<> &B, Instruction &I) {
    return Expander(B, I).expand();
  }));
}
