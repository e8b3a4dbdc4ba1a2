//===- WidenCalls.cpp - Collectives and vector math -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A unit that uses sub-groups is one sub-group, so its collectives are
/// permutes. Math goes to the vector functions of glibc, which -lm links and
/// which stay within SYCL's error bounds.
//===----------------------------------------------------------------------===//

#include "../Common/MathFunctions.h"
#include "Widener.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/VectorLibrary.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

Value *Widener::emitShuffle(Value *Offered, Value *Source) {
  if (Facts.of(Offered).isUniform())
    return scalar(Offered);
  Value *Lanes = B.CreateFreeze(vector(Offered));
  if (Facts.of(Source).isUniform())
    return B.CreateExtractElement(Lanes,
                                  B.CreateAnd(scalar(Source), Width - 1));

  Value *Sources = B.CreateAnd(B.CreateFreeze(vector(Source)), Width - 1);
  if (auto *Known = dyn_cast<Constant>(vector(Source))) {
    SmallVector<int, 32> Picks;
    for (unsigned Number : seq(Width)) {
      auto *Pick =
          dyn_cast_or_null<ConstantInt>(Known->getAggregateElement(Number));
      Picks.push_back(int(Pick ? Pick->getZExtValue() % Width : Number));
    }
    return B.CreateShuffleVector(Lanes, Picks);
  }
  return B.CreateMaskedGather(
      Lanes->getType(), B.CreateGEP(Offered->getType(), spill(Lanes), Sources),
      Align(4));
}

void Widener::emitBuiltin(CallInst &Call) {
  Value *Result = nullptr;
  switch (*builtinOf(Call)) {
  case Builtin::SubGroupBarrier:
    return;
  case Builtin::SubGroupLocalId:
    Result = B.getInt32(0);
    break;
  case Builtin::SubGroupBallot:
    Result = B.CreateZExt(B.CreateAnd(maskOf(Call.getArgOperand(0)), Active),
                          Call.getType());
    break;
  case Builtin::SubGroupShuffle32:
  case Builtin::SubGroupShuffle64:
    Result = emitShuffle(Call.getArgOperand(0), Call.getArgOperand(1));
    break;
  default:
    Result = emitScalar(Call);
  }
  if (Result->getType()->isVectorTy())
    Vectors[&Call] = {Result};
  else
    Scalars[&Call] = Result;
}

std::string cpu::vectorMathName(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  const Type *Real = Call.getType()->getScalarType();
  if (!Callee || !Callee->isDeclaration() ||
      !(Real->isFloatTy() || Real->isDoubleTy()))
    return {};
  const StringRef Suffix = Real->isFloatTy() ? "f" : "";
  StringRef Name = Callee->getName();
  if (Name.consume_front("llvm."))
    Name = Name.split('.').first;
  else
    Name.consume_back(Suffix);
  const std::string Full = (Name + Suffix).str();
  if (hasInlineMath(Full))
    return Full;
  if (Callee->getParent()->getModuleFlag(BasicLibmvecFlag))
    return is_contained({"sin", "cos", "exp", "log", "pow"}, Name) ? Full : "";
  return mathFunction(Name).InLibmvec ? Full : "";
}

Value *Widener::emitVectorMath(StringRef Name, ArrayRef<Value *> Arguments) {
  if (hasInlineMath(Name))
    return emitInlineMath(B, Name, Arguments, Built.Plan.Needs);
  Type *Whole = Arguments.front()->getType();
  const unsigned Bits = Whole->getScalarSizeInBits();
  const unsigned Register =
      Built.Plan.Needs == InstructionSet::AVX512 ? 512 : 256;
  const unsigned Lanes = std::min(Width, Register / Bits);
  Type *Part = FixedVectorType::get(Whole->getScalarType(), Lanes);
  // The vector function ABI has a letter for each size of register.
  const char Letter = "bde"[Log2_32(Lanes * Bits / 128)];
  FunctionCallee Callee = F.getParent()->getOrInsertFunction(
      formatv("_ZGV{0}N{1}{2}_{3}", Letter, Lanes,
              std::string(Arguments.size(), 'v'), Name)
          .str(),
      FunctionType::get(Part, SmallVector<Type *>(Arguments.size(), Part),
                        false));
  auto &Declared = *cast<Function>(Callee.getCallee());
  Declared.setDoesNotAccessMemory();
  Declared.setDoesNotThrow();
  Declared.setWillReturn();

  // What an inactive lane holds could send the function down its slow path.
  SmallVector<Value *, 2> Tamed, Results;
  for (Value *Argument : Arguments)
    Tamed.push_back(
        choose(Active, Argument,
               ConstantFP::get(Whole, Name.starts_with("acosh") ? 2 : 0.5)));
  for (unsigned First = 0; First < Width; First += Lanes) {
    SmallVector<Value *, 2> Parts;
    for (Value *Argument : Tamed)
      Parts.push_back(B.CreateShuffleVector(
          Argument, createSequentialMask(First, Lanes, 0)));
    Results.push_back(B.CreateCall(Callee, Parts));
  }
  return Results.size() == 1 ? Results.front() : concatenateVectors(B, Results);
}
