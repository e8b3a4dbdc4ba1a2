//===- SplitComposites.cpp - Vectors and aggregates as scalars ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Splitting vectors loses nothing: a driver does so too, before it vectorises
/// across work-items.
/// See test/Workarounds/LLVM/spirv-odd-vectors.ll.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "ValueSplitter.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

namespace {

/// The parts of a value are its scalars, in the order of their addresses.
class CompositeSplitter : public ValueSplitter {
public:
  using ValueSplitter::ValueSplitter;

private:
  struct Scalar {
    Type *Kind;
    uint64_t Offset;
  };

  bool isSplit(Type *T) const override {
    return T->isAggregateType() || isa<FixedVectorType>(T);
  }
  std::optional<Parts> splitConstant(Constant *C) override;
  std::optional<Parts> rewrite(Instruction &I) override;

  SmallVector<Scalar> scalarsOf(Type *T, uint64_t Offset = 0) const;
  size_t firstPartOf(Type *Aggregate, ArrayRef<unsigned> Path) const;
  bool isPackedInBits(Type *T) const {
    return T->isVectorTy() && T->getScalarSizeInBits() % 8;
  }
  Value *pack(Value *V);
  Parts unpack(Value *Bits, Type *T);
  std::optional<Parts> accessMemory(Instruction &I);
  Parts accessElement(Instruction &I);
  Parts shuffle(ShuffleVectorInst &Shuffle);
  std::optional<Parts> elementwise(Instruction &I);
};

} // namespace

static unsigned elementCount(const Type *T) {
  if (const auto *Vector = dyn_cast<FixedVectorType>(T))
    return Vector->getNumElements();
  return T->isArrayTy() ? T->getArrayNumElements() : T->getStructNumElements();
}

static Type *elementType(Type *T, unsigned Index) {
  return GetElementPtrInst::getTypeAtIndex(T, Index);
}

SmallVector<CompositeSplitter::Scalar>
CompositeSplitter::scalarsOf(Type *T, uint64_t Offset) const {
  if (!isSplit(T))
    return {{T, Offset}};
  SmallVector<Scalar> Scalars;
  for (unsigned Index : seq(elementCount(T))) {
    Type *Element = elementType(T, Index);
    uint64_t Start = T->isStructTy()
                         ? Layout.getStructLayout(cast<StructType>(T))
                               ->getElementOffset(Index)
                         : Layout.getTypeAllocSize(Element) * Index;
    Scalars.append(scalarsOf(Element, Offset + Start));
  }
  return Scalars;
}

size_t CompositeSplitter::firstPartOf(Type *Aggregate,
                                      ArrayRef<unsigned> Path) const {
  size_t First = 0;
  for (unsigned Chosen : Path) {
    for (unsigned Index : seq(Chosen))
      First += scalarsOf(elementType(Aggregate, Index)).size();
    Aggregate = elementType(Aggregate, Chosen);
  }
  return First;
}

std::optional<ValueSplitter::Parts>
CompositeSplitter::splitConstant(Constant *C) {
  Parts Result;
  for (unsigned Index : seq(elementCount(C->getType()))) {
    Constant *Element = C->getAggregateElement(Index);
    if (!Element)
      return std::nullopt;
    Result.append(partsOf(Element));
  }
  return Result;
}

/// All the bits of a scalar or a vector, as one integer.
Value *CompositeSplitter::pack(Value *V) {
  unsigned Width = V->getType()->getScalarSizeInBits();
  Type *Whole = B.getIntNTy(V->getType()->getPrimitiveSizeInBits());
  Value *Bits = nullptr;
  for (auto [Index, Part] : enumerate(partsOf(V))) {
    Value *Piece =
        B.CreateZExt(B.CreateBitCast(Part, B.getIntNTy(Width)), Whole);
    Bits = Bits ? B.CreateOr(Bits, B.CreateShl(Piece, Index * Width)) : Piece;
  }
  return Bits;
}

ValueSplitter::Parts CompositeSplitter::unpack(Value *Bits, Type *T) {
  unsigned Width = T->getScalarSizeInBits();
  Parts Result;
  for (auto [Index, Element] : enumerate(scalarsOf(T))) {
    Value *Piece = Index ? B.CreateLShr(Bits, Index * Width) : Bits;
    Result.push_back(B.CreateBitCast(B.CreateTrunc(Piece, B.getIntNTy(Width)),
                                     Element.Kind));
  }
  return Result;
}

std::optional<ValueSplitter::Parts>
CompositeSplitter::accessMemory(Instruction &I) {
  Type *T = getLoadStoreType(&I);
  Parts Result;
  if (auto *Load = dyn_cast<LoadInst>(&I)) {
    if (isPackedInBits(T))
      return unpack(
          loadPiece(*Load, B.getIntNTy(T->getPrimitiveSizeInBits()), 0), T);
    for (auto [Kind, Offset] : scalarsOf(T))
      Result.push_back(loadPiece(*Load, Kind, Offset));
  } else if (auto &Store = cast<StoreInst>(I); isPackedInBits(T)) {
    storePiece(Store, pack(Store.getValueOperand()), 0);
  } else {
    for (auto [Part, Place] :
         zip(partsOf(Store.getValueOperand()), scalarsOf(T)))
      storePiece(Store, Part, Place.Offset);
  }
  return Result;
}

ValueSplitter::Parts CompositeSplitter::accessElement(Instruction &I) {
  Parts Elements = partsOf(I.getOperand(0));
  Value *Position = I.getOperand(I.getNumOperands() - 1);
  auto ChooseAt = [&](size_t Index, Value *Then, Value *Else) {
    Value *Matches = B.CreateICmpEQ(
        B.CreateZExtOrTrunc(Position, B.getInt64Ty()), B.getInt64(Index));
    if (auto *Fixed = dyn_cast<Constant>(Matches))
      return Fixed->isOneValue() ? Then : Else;
    return B.CreateSelect(Matches, Then, Else);
  };
  if (isa<InsertElementInst>(I)) {
    for (auto [Index, Element] : enumerate(Elements))
      Element = ChooseAt(Index, I.getOperand(1), Element);
    return Elements;
  }
  Value *Chosen = Elements.front();
  for (size_t Index : seq<size_t>(1, Elements.size()))
    Chosen = ChooseAt(Index, Elements[Index], Chosen);
  return {Chosen};
}

ValueSplitter::Parts CompositeSplitter::shuffle(ShuffleVectorInst &Shuffle) {
  Parts Both = partsOf(Shuffle.getOperand(0));
  Both.append(partsOf(Shuffle.getOperand(1)));
  Parts Result = poisonParts(Shuffle.getType());
  for (auto [Element, From] : zip(Result, Shuffle.getShuffleMask()))
    if (From != PoisonMaskElem)
      Element = Both[From];
  return Result;
}

std::optional<ValueSplitter::Parts>
CompositeSplitter::elementwise(Instruction &I) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  if (!I.getType()->isVectorTy() ||
      (isa<CallInst>(I) && !(Call && Call->doesNotAccessMemory())))
    return std::nullopt;
  SmallVector<Parts, 3> Operands;
  for (Value *Operand : Call ? Call->args() : I.operands())
    Operands.push_back(partsOf(Operand));
  Type *Element = I.getType()->getScalarType();
  Parts Result;
  for (unsigned Lane : seq(elementCount(I.getType()))) {
    SmallVector<Value *, 3> Arguments;
    for (const Parts &Operand : Operands)
      Arguments.push_back(Operand[Lane % Operand.size()]);
    if (Call) {
      Result.push_back(
          B.CreateIntrinsic(Element, Call->getIntrinsicID(), Arguments));
      continue;
    }
    Instruction *Copy = I.clone();
    Copy->mutateType(Element);
    copy(Arguments, Copy->op_begin());
    Result.push_back(B.Insert(Copy));
  }
  return Result;
}

std::optional<ValueSplitter::Parts> CompositeSplitter::rewrite(Instruction &I) {
  if (isa<LoadInst, StoreInst>(I))
    return accessMemory(I);
  if (isa<InsertElementInst, ExtractElementInst>(I))
    return accessElement(I);
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
    return shuffle(*Shuffle);
  if (isa<BitCastInst>(I))
    return unpack(pack(I.getOperand(0)), I.getType());
  if (auto *Extract = dyn_cast<ExtractValueInst>(&I)) {
    Value *Whole = Extract->getAggregateOperand();
    return Parts(
        ArrayRef<Value *>(partsOf(Whole))
            .slice(firstPartOf(Whole->getType(), Extract->getIndices()),
                   scalarsOf(I.getType()).size()));
  }
  if (auto *Insert = dyn_cast<InsertValueInst>(&I)) {
    Parts Result = partsOf(Insert->getAggregateOperand());
    copy(partsOf(Insert->getInsertedValueOperand()),
         Result.begin() + firstPartOf(I.getType(), Insert->getIndices()));
    return Result;
  }
  return elementwise(I);
}

void spirv::splitComposites(Module &M) { CompositeSplitter(M).run(); }
