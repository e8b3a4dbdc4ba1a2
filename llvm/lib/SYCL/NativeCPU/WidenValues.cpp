//===- WidenValues.cpp - Scalars into vectors -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

/// Empty for a scalar.
static SmallVector<Type *> partsOf(Type *T) {
  if (auto *Vector = dyn_cast<FixedVectorType>(T))
    return SmallVector<Type *>(Vector->getNumElements(), T->getScalarType());
  if (T->isArrayTy())
    return SmallVector<Type *>(T->getArrayNumElements(),
                               T->getArrayElementType());
  return SmallVector<Type *>(T->subtypes());
}

static bool isLeaf(Type *T) { return VectorType::isValidElementType(T); }

void cpu::flatten(Type *T, SmallVectorImpl<Type *> &Leaves) {
  if (isLeaf(T))
    return Leaves.push_back(T);
  for (Type *Part : partsOf(T))
    flatten(Part, Leaves);
}

static unsigned countLeaves(Type *T) {
  SmallVector<Type *> Leaves;
  flatten(T, Leaves);
  return Leaves.size();
}

void Widener::split(Value *Aggregate, SmallVectorImpl<Value *> &Leaves) {
  Type *T = Aggregate->getType();
  if (isLeaf(T))
    return Leaves.push_back(Aggregate);
  for (unsigned Index : seq<unsigned>(partsOf(T).size()))
    split(T->isVectorTy() ? B.CreateExtractElement(Aggregate, Index)
                          : B.CreateExtractValue(Aggregate, Index),
          Leaves);
}

Value *Widener::join(Type *T, ArrayRef<Value *> &Leaves) {
  if (isLeaf(T))
    return Leaves.consume_front();
  Value *Aggregate = PoisonValue::get(T);
  for (auto [Index, PartType] : enumerate(partsOf(T))) {
    Value *Part = join(PartType, Leaves);
    Aggregate = T->isVectorTy() ? B.CreateInsertElement(Aggregate, Part, Index)
                                : B.CreateInsertValue(Aggregate, Part, Index);
  }
  return Aggregate;
}

Constant *Widener::laneNumbers(Type *Integer, int64_t Stride) {
  SmallVector<Constant *, 32> Numbers;
  for (uint64_t Number : seq<uint64_t>(Width))
    Numbers.push_back(ConstantInt::get(
        Integer,
        APInt(64, Number * Stride).trunc(Integer->getIntegerBitWidth())));
  return ConstantVector::get(Numbers);
}

/// Broadcasts are made where they are used, so that none crosses a barrier.
Wide Widener::wide(Value *V) {
  const Shape S = Facts.of(V);
  if (!S.isExact())
    return Vectors.at(V);
  if (V->getType()->isPointerTy() && !S.isUniform())
    return {B.CreatePtrAdd(scalar(V), laneNumbers(B.getInt64Ty(), S.Stride))};
  Wide Leaves;
  split(scalar(V), Leaves);
  for (Value *&Leaf : Leaves)
    Leaf = B.CreateVectorSplat(Width, Leaf);
  if (!S.isUniform())
    return {B.CreateAdd(Leaves.front(), laneNumbers(V->getType(), S.Stride))};
  return Leaves;
}

/// Fewer than isTriviallyVectorizable has: that lists what x86 would only split
/// into calls again, such as ldexp, and what returns a struct.
static bool hasVectorForm(const IntrinsicInst &Call) {
  switch (Call.getIntrinsicID()) {
  case Intrinsic::powi:
    return isa<ConstantInt>(Call.getArgOperand(1));
  case Intrinsic::abs:
  case Intrinsic::bitreverse:
  case Intrinsic::bswap:
  case Intrinsic::ceil:
  case Intrinsic::copysign:
  case Intrinsic::ctlz:
  case Intrinsic::ctpop:
  case Intrinsic::cttz:
  case Intrinsic::fabs:
  case Intrinsic::floor:
  case Intrinsic::fma:
  case Intrinsic::fmuladd:
  case Intrinsic::fshl:
  case Intrinsic::fshr:
  case Intrinsic::is_fpclass:
  case Intrinsic::maximum:
  case Intrinsic::maximumnum:
  case Intrinsic::maxnum:
  case Intrinsic::minimum:
  case Intrinsic::minimumnum:
  case Intrinsic::minnum:
  case Intrinsic::nearbyint:
  case Intrinsic::rint:
  case Intrinsic::round:
  case Intrinsic::roundeven:
  case Intrinsic::sqrt:
  case Intrinsic::trunc:
    return true;
  default:
    return isa<MinMaxIntrinsic, SaturatingInst, CmpIntrinsic>(Call);
  }
}

bool cpu::needsLaneLoop(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return !builtinOf(I) && vectorMathName(*Call).empty() &&
           !(isa<IntrinsicInst>(I) && hasVectorForm(cast<IntrinsicInst>(I)));
  if (dividesInFloatingPoint(I))
    return false;
  if (I.isIntDivRem()) {
    const auto *Divisor = dyn_cast<ConstantInt>(I.getOperand(1));
    return I.getType()->getScalarSizeInBits() > 32 &&
           !(Divisor && Divisor->getValue().isPowerOf2());
  }
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return !isa<ConstantInt>(I.getOperand(I.getNumOperands() - 1));
  if (isa<GetElementPtrInst>(I))
    return I.getType()->isVectorTy();
  return I.getOpcode() == Instruction::FRem ||
         isa<AtomicRMWInst, AtomicCmpXchgInst, VAArgInst>(I);
}

void Widener::emit(Instruction &I) {
  B.SetCurrentDebugLocation(I.getDebugLoc());
  BuffersInUse = 0;
  Spills.clear();
  if (const auto *Hint = dyn_cast<IntrinsicInst>(&I);
      Hint && Hint->isAssumeLikeIntrinsic() && I.getType()->isVoidTy())
    return;
  if (builtinOf(I))
    return emitBuiltin(cast<CallInst>(I));
  if (Facts.of(&I).Is == Shape::Affine) {
    Value *Result = emitScalar(I);
    Scalars[&I] = Result;
  }
  if (!Facts.of(&I).isExact()) {
    Wide Result = emitWide(I);
    Vectors[&I] = std::move(Result);
  }
}

Value *Widener::emitScalar(Instruction &I) {
  const bool ReadsLanes =
      any_of(I.operands(), [&](Value *V) { return !Facts.of(V).isUniform(); });
  // The first lane may be inactive, and then no promise holds for it.
  if (ReadsLanes && I.getOpcode() == Instruction::Or)
    return B.CreateAdd(scalar(I.getOperand(0)), scalar(I.getOperand(1)));
  Instruction *Copy = I.clone();
  if (ReadsLanes)
    Copy->dropPoisonGeneratingAnnotations();
  Copy->setMetadata(LLVMContext::MD_DIAssignID, nullptr);
  for (Use &Operand : Copy->operands())
    Operand = scalar(Operand);
  if (!isa<AllocaInst>(I))
    return B.Insert(Copy, I.getName());
  Copy->insertBefore(Prologue->begin());
  return Copy;
}

Wide Widener::emitWide(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return emitAccess(I);
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return emitAtomicUpdate(*Update);
  if (needsLaneLoop(I)) {
    noteSlowStep(I, /*IsLaneLoop=*/true);
    return emitLaneLoop(I);
  }
  if (dividesInFloatingPoint(I))
    return emitDivision(I);
  if (isa<ExtractValueInst, InsertValueInst, ExtractElementInst,
          InsertElementInst, ShuffleVectorInst>(I))
    return emitRegrouping(I);
  if (isa<BitCastInst>(I))
    return emitBitCast(I);
  return emitLeafwise(I);
}

static bool takesScalar(const Instruction &I, unsigned Operand) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return isVectorIntrinsicWithScalarOpAtArg(Call->getIntrinsicID(), Operand,
                                              nullptr);
  return isa<GetElementPtrInst>(I) ||
         (isa<SelectInst>(I) && Operand == 0 && !I.getType()->isIntegerTy(1) &&
          !I.getOperand(0)->getType()->isVectorTy());
}

Wide Widener::emitLeafwise(Instruction &I) {
  SmallVector<Wide, 3> Operands;
  for (Use &Operand :
       isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands())
    Operands.push_back(takesScalar(I, Operand.getOperandNo()) &&
                               Facts.of(Operand).isUniform()
                           ? Wide{scalar(Operand)}
                           : wide(Operand));
  SmallVector<Type *> Leaves;
  flatten(I.getType(), Leaves);
  Wide Result;
  for (auto [Index, Leaf] : enumerate(Leaves)) {
    SmallVector<Value *, 3> Picked;
    for (const Wide &Operand : Operands)
      Picked.push_back(Operand[Operand.size() == 1 ? 0 : Index]);
    Result.push_back(emitLeaf(I, Picked, widen(Leaf)));
  }
  return Result;
}

Value *Widener::emitLeaf(Instruction &I, ArrayRef<Value *> Operands,
                         Type *Result) {
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    if (const std::string Name = vectorMathName(*Call); !Name.empty())
      return emitVectorMath(Name, Operands);
    return B.CreateIntrinsic(Result, Call->getIntrinsicID(), Operands,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  }
  Instruction *Copy = I.clone();
  Copy->dropUnknownNonDebugMetadata();
  Copy->mutateType(Result);
  for (auto [Operand, Vector] : zip(Copy->operands(), Operands))
    Operand = Vector;
  // Lanes that are computed from constants alone let shuffles become permutes.
  if (Constant *Folded = ConstantFoldInstruction(Copy, F.getDataLayout())) {
    Copy->deleteValue();
    return Folded;
  }
  return B.Insert(Copy, I.getName());
}

/// The first leaf of the part that \p I inserts or extracts.
static uint64_t firstLeafOf(const Instruction &I) {
  if (isa<ExtractElementInst, InsertElementInst>(I))
    return cast<ConstantInt>(I.getOperand(I.getNumOperands() - 1))
        ->getLimitedValue(UINT32_MAX);
  Type *Outer = I.getOperand(0)->getType();
  uint64_t First = 0;
  for (unsigned Index : isa<ExtractValueInst>(I)
                            ? cast<ExtractValueInst>(I).getIndices()
                            : cast<InsertValueInst>(I).getIndices()) {
    const SmallVector<Type *> Parts = partsOf(Outer);
    for (Type *Before : ArrayRef(Parts).take_front(Index))
      First += countLeaves(Before);
    Outer = Parts[Index];
  }
  return First;
}

Wide Widener::emitRegrouping(Instruction &I) {
  Wide Leaves = wide(I.getOperand(0));
  Wide Result = wide(PoisonValue::get(I.getType()));
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    append_range(Leaves, wide(I.getOperand(1)));
    for (auto [Leaf, Source] : zip(Result, Shuffle->getShuffleMask()))
      if (Source != PoisonMaskElem)
        Leaf = Leaves[Source];
    return Result;
  }
  const uint64_t First = firstLeafOf(I);
  if (First >= Leaves.size())
    return Result;
  if (isa<ExtractValueInst, ExtractElementInst>(I))
    return Wide(ArrayRef(Leaves).slice(First, Result.size()));
  copy(wide(I.getOperand(1)), Leaves.begin() + First);
  return Leaves;
}

Wide Widener::emitBitCast(Instruction &I) {
  const unsigned From = I.getOperand(0)->getType()->getScalarSizeInBits();
  const unsigned To = I.getType()->getScalarSizeInBits();
  if (From == To)
    return emitLeafwise(I);
  if (std::max(From, To) % std::min(From, To) != 0)
    return emitLaneLoop(I);
  Type *Piece = widen(B.getIntNTy(To));
  Wide Result;
  for (auto [Index, Leaf] : enumerate(wide(I.getOperand(0)))) {
    Value *Bits = B.CreateBitCast(Leaf, widen(B.getIntNTy(From)));
    if (From > To) {
      for (unsigned Shift = 0; Shift < From; Shift += To)
        Result.push_back(B.CreateTrunc(B.CreateLShr(Bits, Shift), Piece));
      continue;
    }
    const unsigned Shift = Index * From % To;
    Bits = B.CreateShl(B.CreateZExt(Bits, Piece), Shift);
    Result.push_back(Shift == 0 ? Bits
                                : B.CreateOr(Result.pop_back_val(), Bits));
  }
  for (Value *&Leaf : Result)
    Leaf = B.CreateBitCast(Leaf, widen(I.getType()->getScalarType()));
  return Result;
}
