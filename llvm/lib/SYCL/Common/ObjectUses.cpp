//===- ObjectUses.cpp - How a kernel uses its object ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ObjectUses.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// An address at a constant offset in the object.
struct Place {
  int64_t Offset;
  /// The smallest subobject that the address is known to stay in. One element
  /// may stand for its array, as the plan never splits an array.
  ByteRange Within;
  bool InArray = false;
};

class UseFinder {
public:
  UseFinder(const DataLayout &Layout, int64_t Size)
      : Layout(Layout), Whole{0, Size} {}

  ObjectUses run(Argument &Object) {
    Pending.push_back({&Object, {0, Whole}});
    while (!Pending.empty()) {
      auto [Address, At] = Pending.pop_back_val();
      for (Use &U : Address->uses())
        visit(U, At);
    }
    return std::move(Found);
  }

private:
  void visit(Use &U, Place At);
  void visitIndexing(Use &U, Place At);
  void narrow(Place &At, Type *Subobject) const;
  void stepOver(Place &At, Type *Element) const;

  const DataLayout &Layout;
  ByteRange Whole;
  SmallVector<std::pair<Value *, Place>> Pending;
  ObjectUses Found;
};

} // namespace

void UseFinder::narrow(Place &At, Type *Subobject) const {
  ByteRange Range = {At.Offset,
                     At.Offset + int64_t(Layout.getTypeAllocSize(Subobject))};
  if (Range.size() && At.Within.covers(Range))
    At.Within = Range;
}

/// Pointer arithmetic stays in one array, unless it is on bytes, which may be
/// those of any enclosing object.
void UseFinder::stepOver(Place &At, Type *Element) const {
  if (Element->isIntegerTy(8) || At.InArray)
    return;
  narrow(At, Element);
  At.InArray = true;
}

void UseFinder::visitIndexing(Use &U, Place At) {
  auto &GEP = *cast<GetElementPtrInst>(U.getUser());
  Place Result = At;
  for (auto Step = gep_type_begin(GEP); Step != gep_type_end(GEP); ++Step) {
    auto *Index = dyn_cast<ConstantInt>(Step.getOperand());
    Type *Indexed = Step.getIndexedType();
    if (StructType *Record = Step.getStructTypeOrNull()) {
      int64_t Field = Layout.getStructLayout(Record)->getElementOffset(
          Index->getZExtValue());
      Result.Offset += Field;
      // The address of a first member may be cast back to its class.
      if (Field && !Result.InArray)
        narrow(Result, Indexed);
      if (Indexed->isArrayTy())
        stepOver(Result, Indexed);
      continue;
    }
    if (!Index || !Index->isZero())
      stepOver(Result, Indexed);
    if (!Index) {
      Found.Addresses.push_back({&U, At.Offset, Result.Within});
      return;
    }
    Result.Offset += Index->getSExtValue() *
                     int64_t(Step.getSequentialElementStride(Layout));
    if (Indexed->isArrayTy())
      stepOver(Result, Indexed);
  }
  bool Leaves =
      Result.Offset < Result.Within.Begin || Result.Offset > Result.Within.End;
  // A cast to a derived class, for one, is a step in bytes.
  if (Leaves && GEP.getSourceElementType()->isIntegerTy(8))
    Result = {Result.Offset, Whole};
  Pending.push_back({&GEP, Result});
}

/// The type of element that a loop steps \p Cursor over.
static Type *strideOf(const PHINode &Cursor) {
  for (const Value *Next : Cursor.incoming_values())
    if (const auto *GEP = dyn_cast<GetElementPtrInst>(Next))
      if (GEP->getPointerOperand() == &Cursor && GEP->getNumIndices() == 1)
        return GEP->getSourceElementType();
  return nullptr;
}

void UseFinder::visit(Use &U, Place At) {
  User *By = U.getUser();
  auto AddRead = [&](int64_t Size) {
    Found.Reads.push_back({&U, At.Offset, {At.Offset, At.Offset + Size}});
  };
  if (isa<GetElementPtrInst>(By))
    return visitIndexing(U, At);
  if (auto *Load = dyn_cast<LoadInst>(By); Load && !Load->isAtomic())
    return AddRead(Layout.getTypeStoreSize(Load->getType()));
  if (auto *Copy = dyn_cast<MemTransferInst>(By))
    if (auto *Size = dyn_cast<ConstantInt>(Copy->getLength()))
      if (&U == &Copy->getRawSourceUse())
        return AddRead(Size->getSExtValue());

  if (auto *Cursor = dyn_cast<PHINode>(By))
    if (Type *Element = strideOf(*Cursor))
      stepOver(At, Element);
  if (auto *Compare = dyn_cast<ICmpInst>(By);
      Compare && Compare->isEquality()) {
    // This needs only that the byte at the address has a single home.
    narrow(At, Type::getInt8Ty(By->getContext()));
  } else if (isa<PtrToIntInst, ICmpInst>(By) && !At.InArray) {
    // Distances and order between members hold only if they stay together.
    At.Within = Whole;
  }
  Found.Addresses.push_back({&U, At.Offset, At.Within});
}

ObjectUses llvm::scythe::findObjectUses(Argument &Object, int64_t ObjectSize) {
  return UseFinder(Object.getParent()->getDataLayout(), ObjectSize).run(Object);
}
