//===- LowerX86Intrinsics.cpp - SSE and AVX on any device -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Device code has the host's macros, so that types have the host's layouts.
/// Libraries of small vectors then choose their code for SSE or AVX. Clang
/// writes most of those intrinsics as plain IR, and this pass does the
/// arithmetic that is left.
//===----------------------------------------------------------------------===//

#include "LLVMVersions.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/Pipeline.h"
#include <cmath>

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// Emits what one call does. Each expand function returns null for a form that
/// it does not know.
class Expander : IRBuilder<> {
public:
  explicit Expander(CallInst &Call) : IRBuilder(&Call), Call(Call) {
    // As in "llvm.x86.avx512.mask.rndscale.ps.512".
    Call.getCalledFunction()->getName().split(Words, '.');
    Words.erase(Words.begin(),
                Words.begin() + std::min<size_t>(3, Words.size() - 1));
    IsMasked = Words.front() == "mask";
    if (IsMasked)
      Words.erase(Words.begin());
  }
  Value *run();

private:
  /// _MM_FROUND_CUR_DIRECTION, which on a device is to nearest.
  static constexpr uint64_t CurrentRounding = 4;

  Value *arg(unsigned Index) const { return Call.getArgOperand(Index); }
  uint64_t immediate(unsigned Index) {
    const auto *Known = dyn_cast<ConstantInt>(arg(Index));
    LacksImmediate |= !Known;
    return Known ? Known->getZExtValue() : 0;
  }
  bool says(StringRef Word) const { return is_contained(Words, Word); }
  bool roundsToNearest(unsigned Index) {
    return Index >= Call.arg_size() || immediate(Index) == CurrentRounding;
  }
  static unsigned countOf(Value *V) {
    return cast<FixedVectorType>(V->getType())->getNumElements();
  }
  /// Most instructions treat each 128 bits on their own.
  static unsigned countIn128(Value *V) {
    return 128 / V->getType()->getScalarSizeInBits();
  }
  Value *isNegative(Value *V) {
    return CreateIsNeg(CreateBitCast(
        V, VectorType::getInteger(cast<VectorType>(V->getType()))));
  }
  /// Builds the result element by element.
  Value *gather(function_ref<Value *(unsigned)> Element) {
    Value *Result = PoisonValue::get(Call.getType());
    for (unsigned Index : seq(countOf(&Call)))
      Result = CreateInsertElement(Result, Element(Index), Index);
    return Result;
  }
  /// The "ss" and "sd" forms keep all but the first element of \p Rest.
  Value *orScalar(Value *Result, Value *Rest) {
    return says("ss") || says("sd")
               ? CreateInsertElement(Rest, CreateExtractElement(Result, 0UL),
                                     0UL)
               : Result;
  }
  /// AVX-512's forms take the old value at \p Index, and then a mask.
  Value *orMasked(Value *Result, unsigned Index) {
    if (!IsMasked || !Result)
      return Result;
    const unsigned Count = countOf(Result);
    Value *Bits = CreateTrunc(arg(Index + 1), getIntNTy(Count));
    return CreateSelect(
        CreateBitCast(Bits, FixedVectorType::get(getInt1Ty(), Count)), Result,
        arg(Index));
  }

  Value *expandArithmetic();
  Value *expandAlternating();
  Value *expandPairs();
  Value *expandExtremum();
  Value *expandReciprocal();
  Value *expandRound();
  Value *expandComparison();
  Value *expandToInteger();
  Value *expandToFloat();
  Value *expandShift();
  Value *expandPack();
  Value *expandPermutation();
  Value *expandDotProduct();
  Value *expandBlend() {
    return CreateSelect(isNegative(arg(2)), arg(1), arg(0));
  }
  Value *expandSigns() {
    Value *Signs = isNegative(arg(0)), *Bits = getInt32(0);
    for (unsigned Index : seq(countOf(Signs)))
      Bits = CreateOr(CreateShl(CreateZExt(CreateExtractElement(Signs, Index),
                                           getInt32Ty()),
                                Index),
                      Bits);
    return Bits;
  }

  CallInst &Call;
  SmallVector<StringRef, 6> Words;
  bool IsMasked, LacksImmediate = false;
};

} // namespace

Value *Expander::expandArithmetic() {
  if (IsMasked || Call.arg_size() < 2 || !roundsToNearest(Call.arg_size() - 1))
    return nullptr;
  if (says("sqrt"))
    return CreateUnaryIntrinsic(Intrinsic::sqrt, arg(0));
  if (says("vfmadd"))
    return CreateFMA(arg(0), arg(1), arg(2));
  return CreateBinOp(compat::StringSwitch<Instruction::BinaryOps>(Words.front())
                         .Case("add", Instruction::FAdd)
                         .Case("sub", Instruction::FSub)
                         .Case("mul", Instruction::FMul)
                         .Default(Instruction::FDiv),
                     arg(0), arg(1));
}

/// Subtracts in the even elements, and adds in the odd ones.
Value *Expander::expandAlternating() {
  const unsigned Last = says("addsub") ? 1 : 2;
  if (!roundsToNearest(Last + 1))
    return nullptr;
  Value *Term = gather([&](unsigned Index) {
    Value *Element = CreateExtractElement(arg(Last), Index);
    return Index % 2 ? Element : CreateFNeg(Element);
  });
  return Last == 1 ? CreateFAdd(arg(0), Term) : CreateFMA(arg(0), arg(1), Term);
}

Value *Expander::expandPairs() {
  if (says("sw"))
    return nullptr;
  const unsigned Count = countIn128(arg(0));
  const bool Adds = Words.front().ends_with("add");
  const auto Opcode = Call.getType()->isFPOrFPVectorTy()
                          ? (Adds ? Instruction::FAdd : Instruction::FSub)
                          : (Adds ? Instruction::Add : Instruction::Sub);
  return gather([&](unsigned Index) {
    Value *Source = arg(Index % Count >= Count / 2);
    const unsigned First = Index / Count * Count + 2 * Index % Count;
    Value *Left = CreateExtractElement(Source, First);
    return CreateBinOp(Opcode, Left, CreateExtractElement(Source, First + 1));
  });
}

/// The second operand wins a tie, and if either is NaN.
Value *Expander::expandExtremum() {
  if (IsMasked)
    return nullptr;
  Value *FirstWins = says("min") ? CreateFCmpOLT(arg(0), arg(1))
                                 : CreateFCmpOGT(arg(0), arg(1));
  return orScalar(CreateSelect(FirstWins, arg(0), arg(1)), arg(0));
}

/// The instructions only approximate these.
Value *Expander::expandReciprocal() {
  IsMasked = Words.front().ends_with("14");
  if (IsMasked && !says("ps") && !says("pd"))
    return nullptr;
  Value *Divisor = Words.front().starts_with("rsqrt")
                       ? CreateUnaryIntrinsic(Intrinsic::sqrt, arg(0))
                       : arg(0);
  Value *Result = CreateFDiv(ConstantFP::get(Call.getType(), 1), Divisor);
  return orMasked(orScalar(Result, arg(0)), 1);
}

Value *Expander::expandRound() {
  const bool IsScalar = says("ss") || says("sd");
  if (IsMasked && IsScalar)
    return nullptr;
  const uint64_t Mode = immediate(IsScalar + 1);
  if (Mode >= 16)
    return nullptr;
  constexpr Intrinsic::ID Modes[] = {Intrinsic::roundeven, Intrinsic::floor,
                                     Intrinsic::ceil, Intrinsic::trunc};
  Value *Result = CreateUnaryIntrinsic(
      Modes[Mode & CurrentRounding ? 0 : Mode % 4], arg(IsScalar));
  return orMasked(orScalar(Result, arg(0)), 2);
}

Value *Expander::expandComparison() {
  if (StringRef Relation = Words.front().ltrim('u');
      Relation.consume_front("comi")) {
    Value *Left = CreateExtractElement(arg(0), 0UL);
    return CreateZExt(
        CreateFCmp(compat::StringSwitch<CmpInst::Predicate>(Relation)
                       .Case("eq", CmpInst::FCMP_OEQ)
                       .Case("lt", CmpInst::FCMP_OLT)
                       .Case("le", CmpInst::FCMP_OLE)
                       .Case("gt", CmpInst::FCMP_OGT)
                       .Case("ge", CmpInst::FCMP_OGE)
                       .Default(CmpInst::FCMP_UNE),
                   Left, CreateExtractElement(arg(1), 0UL)),
        Call.getType());
  }
  if (!Call.getType()->isVectorTy())
    return nullptr;
  constexpr CmpInst::Predicate Predicates[] = {
      CmpInst::FCMP_OEQ, CmpInst::FCMP_OLT, CmpInst::FCMP_OLE,
      CmpInst::FCMP_UNO, CmpInst::FCMP_UNE, CmpInst::FCMP_UGE,
      CmpInst::FCMP_UGT, CmpInst::FCMP_ORD, CmpInst::FCMP_UEQ,
      CmpInst::FCMP_ULT, CmpInst::FCMP_ULE, CmpInst::FCMP_FALSE,
      CmpInst::FCMP_ONE, CmpInst::FCMP_OGE, CmpInst::FCMP_OGT,
      CmpInst::FCMP_TRUE};
  Value *Holds = CreateFCmp(Predicates[immediate(2) % 16], arg(0), arg(1));
  if (IsMasked)
    return CreateAnd(Holds, arg(3));
  Value *Bits = CreateSExt(
      Holds, VectorType::getInteger(cast<VectorType>(Call.getType())));
  return orScalar(CreateBitCast(Bits, Call.getType()), arg(0));
}

/// What does not fit becomes the lowest integer.
Value *Expander::expandToInteger() {
  const bool Truncates = Words.front().starts_with("cvtt");
  if (!roundsToNearest(3) || (IsMasked && countOf(arg(0)) != countOf(&Call)))
    return nullptr;
  Type *Integer = Call.getType()->getScalarType();
  const unsigned Bits = Integer->getIntegerBitWidth();
  auto Convert = [&](unsigned Index) -> Value * {
    if (Index >= countOf(arg(0)))
      return Constant::getNullValue(Integer);
    Value *Whole = CreateUnaryIntrinsic(Truncates ? Intrinsic::trunc
                                                  : Intrinsic::roundeven,
                                        CreateExtractElement(arg(0), Index));
    Value *Fits = CreateFCmpOLT(
        CreateUnaryIntrinsic(Intrinsic::fabs, Whole),
        ConstantFP::get(Whole->getType(), std::ldexp(1, Bits - 1)));
    Value *Converted = CreateFPToSI(Whole, Integer);
    return CreateSelect(Fits, Converted,
                        getInt(APInt::getSignedMinValue(Bits)));
  };
  return Call.getType() == Integer ? Convert(0) : orMasked(gather(Convert), 1);
}

Value *Expander::expandToFloat() {
  if (!roundsToNearest(3) || (IsMasked && countOf(arg(0)) != countOf(&Call)))
    return nullptr;
  if (says("cvtsd2ss"))
    return CreateInsertElement(
        arg(0), CreateFPTrunc(CreateExtractElement(arg(1), 0UL), getFloatTy()),
        0UL);
  return orMasked(gather([&](unsigned Index) {
                    Type *Real = Call.getType()->getScalarType();
                    return Index < countOf(arg(0))
                               ? CreateFPCast(
                                     CreateExtractElement(arg(0), Index), Real)
                               : ConstantFP::get(Real, 0);
                  }),
                  1);
}

/// A count of the element's width or more shifts all bits out.
Value *Expander::expandShift() {
  Type *Vector = Call.getType();
  const unsigned Width = Vector->getScalarSizeInBits();
  Value *Count = arg(1);
  if (!Words.front().ends_with("v")) {
    if (Count->getType()->isVectorTy())
      Count = CreateExtractElement(
          CreateBitCast(Count, FixedVectorType::get(getInt64Ty(), 2)), 0UL);
    Count = CreateBinaryIntrinsic(Intrinsic::umin, Count,
                                  ConstantInt::get(Count->getType(), Width));
    Count = CreateVectorSplat(
        countOf(&Call), CreateZExtOrTrunc(Count, Vector->getScalarType()));
  }
  Constant *Last = ConstantInt::get(Vector, Width - 1);
  if (Words.front().starts_with("psra"))
    return CreateAShr(arg(0),
                      CreateBinaryIntrinsic(Intrinsic::umin, Count, Last));
  Value *Shifted = Words.front().starts_with("psll")
                       ? CreateShl(arg(0), Count)
                       : CreateLShr(arg(0), Count);
  return CreateSelect(CreateICmpULE(Count, Last), Shifted,
                      Constant::getNullValue(Vector));
}

Value *Expander::expandPack() {
  const unsigned Count = countIn128(arg(0));
  const unsigned Bits = Call.getType()->getScalarSizeInBits();
  const int64_t Low = Words.front().starts_with("packss") ? minIntN(Bits) : 0;
  return gather([&](unsigned Index) {
    Value *Wide = CreateExtractElement(
        arg(Index / Count % 2), Index / (2 * Count) * Count + Index % Count);
    for (auto [Bound, Limit] :
         {std::pair{Intrinsic::smax, Low},
          std::pair{Intrinsic::smin, Low + int64_t(maxUIntN(Bits))}})
      Wide = CreateBinaryIntrinsic(
          Bound, Wide, ConstantInt::getSigned(Wide->getType(), Limit));
    return CreateTrunc(Wide, getIntNTy(Bits));
  });
}

Value *Expander::expandPermutation() {
  const bool StaysIn128 = says("vpermilvar") || says("pshuf");
  const unsigned Count = StaysIn128 ? countIn128(&Call) : countOf(&Call);
  return gather([&](unsigned Index) {
    Value *Choice = CreateExtractElement(arg(1), Index);
    Value *Low = CreateAnd(
        says("vpermilvar") && says("pd") ? CreateLShr(Choice, 1) : Choice,
        Count - 1);
    Value *From = CreateOr(Low, Index / Count * Count);
    Value *Element = CreateExtractElement(arg(0), From);
    if (says("vpermi2var")) {
      Value *Second = CreateExtractElement(arg(2), From);
      return CreateSelect(CreateIsNull(CreateAnd(Choice, Count)), Element,
                          Second);
    }
    return says("pshuf")
               ? CreateSelect(CreateIsNeg(Choice), getInt8(0), Element)
               : Element;
  });
}

Value *Expander::expandDotProduct() {
  const unsigned Count = countIn128(&Call);
  Value *Products = CreateFMul(arg(0), arg(1));
  Constant *Zero = ConstantFP::get(Call.getType()->getScalarType(), 0);
  auto Term = [&](unsigned Index) {
    return immediate(2) >> (4 + Index % Count) & 1
               ? CreateExtractElement(Products, Index)
               : Zero;
  };
  auto Pair = [&](unsigned Index) {
    Value *Left = Term(Index);
    return CreateFAdd(Left, Term(Index + 1));
  };
  return gather([&](unsigned Index) -> Value * {
    if (!(immediate(2) >> Index % Count & 1))
      return Zero;
    const unsigned First = Index / Count * Count;
    Value *Sum = Pair(First);
    return Count == 2 ? Sum : CreateFAdd(Sum, Pair(First + 2));
  });
}

Value *Expander::run() {
  using Expansion = Value *(Expander::*)();
  const StringRef Name = Words.front();
  const Expansion Expand =
      compat::StringSwitch<Expansion>(Name)
          .Cases({"add", "sub", "mul", "div", "sqrt", "vfmadd"},
                 &Expander::expandArithmetic)
          .Cases({"addsub", "vfmaddsub"}, &Expander::expandAlternating)
          .Cases({"hadd", "hsub", "phadd", "phsub"}, &Expander::expandPairs)
          .Cases({"min", "max"}, &Expander::expandExtremum)
          .Cases({"rcp", "rsqrt", "rcp14", "rsqrt14"},
                 &Expander::expandReciprocal)
          .Cases({"round", "rndscale"}, &Expander::expandRound)
          .Case("cmp", &Expander::expandComparison)
          .StartsWith("comi", &Expander::expandComparison)
          .StartsWith("ucomi", &Expander::expandComparison)
          .Cases({"cvtps2dq", "cvttps2dq", "cvtpd2dq", "cvttpd2dq", "cvtss2si",
                  "cvttss2si", "cvtsd2si", "cvttsd2si", "cvtss2si64",
                  "cvttss2si64", "cvtsd2si64", "cvttsd2si64"},
                 &Expander::expandToInteger)
          .Cases({"cvtpd2ps", "cvtps2pd", "cvtsd2ss"}, &Expander::expandToFloat)
          // AVX spells "cvtt.ps2dq" and "cvt.pd2.ps".
          .Cases({"cvt", "cvtt"}, says("pd2") ? &Expander::expandToFloat
                                              : &Expander::expandToInteger)
          .StartsWith("psll", &Expander::expandShift)
          .StartsWith("psrl", &Expander::expandShift)
          .StartsWith("psra", &Expander::expandShift)
          .StartsWith("pack", &Expander::expandPack)
          .Cases({"vpermilvar", "permvar", "permd", "permps", "vpermi2var",
                  "pshuf"},
                 &Expander::expandPermutation)
          .Cases({"dp", "dpps", "dppd"}, &Expander::expandDotProduct)
          .Cases({"blendv", "blendvps", "blendvpd", "pblendvb"},
                 &Expander::expandBlend)
          .Cases({"movmsk", "pmovmskb"}, &Expander::expandSigns)
          .Default(nullptr);
  // The forms for MMX and for half-precision numbers have other operands.
  const StringRef Symbol = Call.getCalledFunction()->getName();
  Value *Result =
      Expand && !Symbol.contains("fp16") && !Symbol.contains("avx10") &&
              Call.getType() != FixedVectorType::get(getInt64Ty(), 1)
          ? (this->*Expand)()
          : nullptr;
  return LacksImmediate ? nullptr : Result;
}

/// Clang's builtin may divide a vector otherwise than the intrinsic does.
static void callIntrinsic(CallInst &Call, Intrinsic::ID Id) {
  Function *Callee = Intrinsic::getOrInsertDeclaration(Call.getModule(), Id);
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments;
  for (auto [Given, Wanted] : zip(Call.args(), Callee->args()))
    if (CastInst::isBitCastable(Given->getType(), Wanted.getType()))
      Arguments.push_back(B.CreateBitCast(Given, Wanted.getType()));
  if (Arguments.size() != Callee->arg_size() ||
      !CastInst::isBitCastable(Callee->getReturnType(), Call.getType()))
    return;
  Call.replaceAllUsesWith(
      B.CreateBitCast(B.CreateCall(Callee, Arguments), Call.getType()));
  Call.eraseFromParent();
}

void llvm::scythe::lowerX86Intrinsics(Module &M) {
  for (Function &F : M)
    if (StringRef Name = F.getName(); Name.consume_front(X86Prefix))
      for (User *U : make_early_inc_range(F.users()))
        callIntrinsic(*cast<CallInst>(U),
                      Intrinsic::lookupIntrinsicID(("llvm.x86." + Name).str()));

  for (Function &F : make_early_inc_range(M)) {
    StringRef Name = F.getName();
    if (!Name.consume_front("llvm.x86.") && !Name.consume_front(X86Prefix))
      continue;
    for (User *U : make_early_inc_range(F.users())) {
      auto &Call = *cast<CallInst>(U);
      if (Value *Result = F.isIntrinsic() ? Expander(Call).run() : nullptr) {
        Call.replaceAllUsesWith(Result);
        Call.eraseFromParent();
      } else {
        reportError(Call, "device code cannot use the x86 instruction '" +
                              Name + "'");
      }
    }
    if (F.use_empty())
      F.eraseFromParent();
  }
}
