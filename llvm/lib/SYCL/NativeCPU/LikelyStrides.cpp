//===- LikelyStrides.cpp - Indices that are regular but for the edges -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An index that is clamped, wraps around a grid or is split into a row and a
/// column has no shape, yet in most units its lanes are neighbours or equal.
/// One comparison of vectors tells, and costs far less than a gather.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

static cl::opt<bool> GuessStrides(
    "scythe-cpu-guess-strides", cl::init(true), cl::Hidden,
    cl::desc("Test whether the lanes of a gather are neighbours after all"));

/// Whether edges that are \p Period apart leave most units whole.
static bool isLongPeriod(const Value *Period, unsigned Width) {
  const auto *Known = dyn_cast<ConstantInt>(Period);
  return !Known || Known->getValue().uge(4 * Width - 1);
}

std::optional<int64_t> Shapes::likelyStrideOf(const Value *V) const {
  const Shape S = of(V);
  if (S.Is == Shape::Affine)
    return S.Stride;
  const auto Found = Likely.find(V);
  return Found == Likely.end() ? std::nullopt : std::optional(Found->second);
}

std::optional<int64_t> Shapes::guess(const Instruction &I) const {
  SmallVector<int64_t, 3> Strides;
  for (const Value *Operand :
       isa<CallInst>(I) ? cast<CallInst>(I).args()
                        : drop_begin(I.operands(), isa<SelectInst>(I))) {
    const std::optional<int64_t> Stride = likelyStrideOf(Operand);
    if (!Stride || !isInt<24>(*Stride))
      return std::nullopt;
    Strides.push_back(*Stride);
  }
  // The one that stands still is the edge.
  if (isa<SelectInst, PHINode, MinMaxIntrinsic>(I)) {
    erase(Strides, 0);
    return Strides.empty()      ? 0
           : all_equal(Strides) ? std::optional(Strides.front())
                                : std::nullopt;
  }
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->getIntrinsicID() == Intrinsic::abs ? std::optional(Strides[0])
                                                    : std::nullopt;
  if (isa<SExtInst, ZExtInst, TruncInst, FreezeInst>(I) ||
      (isa<LoadInst>(I) && Strides[0] == 0))
    return Strides[0];
  if (const auto *Address = dyn_cast<GetElementPtrInst>(&I)) {
    uint64_t Sum = Strides[0];
    auto Step = gep_type_begin(Address);
    for (int64_t Stride : drop_begin(Strides)) {
      if (Stride != 0)
        Sum += Stride * Step.getSequentialElementStride(Layout);
      ++Step;
    }
    return Sum;
  }
  if (!I.isBinaryOp())
    return std::nullopt;

  const int64_t Left = Strides[0], Right = Strides[1];
  const auto *Known = dyn_cast<ConstantInt>(I.getOperand(1));
  if (Left == 0 && Right == 0)
    return 0;
  switch (I.getOpcode()) {
  case Instruction::Or:
  case Instruction::Add:
    return Left + Right;
  case Instruction::Sub:
    return Left - Right;
  case Instruction::Mul:
    if (Known && Known->getValue().isSignedIntN(24))
      return Left * Known->getSExtValue();
    break;
  case Instruction::Shl:
    if (Known && Known->getValue().ult(24))
      return Left * (int64_t(1) << Known->getZExtValue());
    break;
  case Instruction::And:
    if (!Known && (Left == 0 || Right == 0))
      return Left + Right;
    break;
  case Instruction::URem:
  case Instruction::SRem:
    if (Right == 0 && isLongPeriod(I.getOperand(1), Width))
      return Left;
    break;
  case Instruction::UDiv:
  case Instruction::SDiv:
    if (Right == 0 && isLongPeriod(I.getOperand(1), Width))
      return 0;
    break;
  case Instruction::LShr:
  case Instruction::AShr:
    if (Known && Known->getValue().uge(Log2_32(4 * Width)))
      return 0;
    break;
  default:
    break;
  }
  return std::nullopt;
}

void Shapes::guessStrides() {
  if (!GuessStrides)
    return;
  for (const BasicBlock *Block : Schedule.blocks())
    for (const Instruction &I : *Block)
      if (of(&I).Is == Shape::Varying && I.getType()->isIntOrPtrTy() &&
          !I.getType()->isIntegerTy(1))
        if (const std::optional<int64_t> Stride = guess(I))
          Likely[&I] = *Stride;
}

/// The narrowest value from which \p Pointer follows in a straight line. It is
/// extended on the way if it has fewer than 64 bits.
static std::pair<Value *, bool> findIndex(Value *Pointer, const Shapes &Facts) {
  Value *Index = Pointer;
  auto Differs = [&](Value *V) { return !Facts.of(V).isUniform(); };
  while (auto *Address = dyn_cast<GetElementPtrInst>(Index)) {
    if (count_if(Address->operands(), Differs) != 1)
      break;
    Index = *find_if(Address->operands(), Differs);
  }
  if (isa<SExtInst, ZExtInst>(Index) && Index->getType()->isIntegerTy(64) &&
      cast<CastInst>(Index)->getSrcTy()->isIntegerTy(32))
    return {cast<CastInst>(Index)->getOperand(0), isa<SExtInst>(Index)};
  return {Index->getType()->isIntegerTy(64) ? Index : Pointer, false};
}

Wide Widener::accessAsGuessed(Instruction &I, function_ref<Wide(Value *)> Usual,
                              function_ref<Wide()> Rare) {
  Value *Pointer = getLoadStorePointerOperand(&I);
  const auto [Index, IsSigned] = findIndex(Pointer, Facts);
  const int64_t Stride = *Facts.likelyStrideOf(Index);
  Lane First = firstActiveLane();
  Value *Lanes = B.CreateFreeze(vector(Index));
  Value *Seen = First.Values[Index] =
      B.CreateExtractElement(Lanes, First.Number);
  if (Index->getType()->isPointerTy()) {
    Lanes = B.CreatePtrToInt(Lanes, widen(B.getInt64Ty()));
    Seen = B.CreatePtrToInt(Seen, B.getInt64Ty());
  }

  Type *Number = Seen->getType();
  Value *Start = B.CreateSub(
      Seen,
      B.CreateTrunc(B.CreateMul(First.Number, B.getInt64(Stride)), Number));
  Value *Line = B.CreateAdd(B.CreateVectorSplat(Width, Start),
                            laneNumbers(Number, Stride));
  Value *Holds =
      B.CreateIsNull(B.CreateAnd(toMask(B.CreateICmpNE(Lanes, Line)), Active));
  if (Number->isIntegerTy(32) && Stride != 0) {
    Value *End = B.CreateAdd(Start, B.getInt32(uint32_t(Stride * (Width - 1))));
    const auto Relation = Stride > 0 ? CmpInst::ICMP_ULT : CmpInst::ICMP_UGT;
    Holds = B.CreateAnd(
        Holds, B.CreateICmp(IsSigned ? ICmpInst::getSignedPredicate(Relation)
                                     : Relation,
                            Start, End));
  }
  return mostly(
      Holds,
      [&] {
        Value *Back = B.CreateMul(First.Number,
                                  B.getInt64(-*Facts.likelyStrideOf(Pointer)));
        return Usual(B.CreatePtrAdd(valueIn(First, Pointer), Back));
      },
      Rare);
}
