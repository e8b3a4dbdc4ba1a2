//===- TagGenericPointers.cpp - Generic pointers by hand ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// In Mesa an address in private or local memory is an offset of 32 bits. The
/// top two bits of a global address are equal, so the other two patterns are
/// free to serve as tags.
//===----------------------------------------------------------------------===//

#include "../Common/DropAtomicity.h"
#include "Mesa.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

using Spaces = SmallSetVector<unsigned, 3>;

static constexpr unsigned TagShift = 62;
/// Zero is the offset of the first variable.
static constexpr uint64_t NullOffset = UINT32_MAX;

/// Zero if pointers into \p Space need none.
static uint64_t tagOf(unsigned Space) {
  return Space == LocalAddressSpace ? 1 : Space == PrivateAddressSpace ? 2 : 0;
}

static unsigned spaceOf(const Value *Pointer) {
  return Pointer->getType()->getPointerAddressSpace();
}

static bool addsTag(const AddrSpaceCastInst &Cast) {
  return tagOf(Cast.getSrcAddressSpace()) && !tagOf(spaceOf(&Cast));
}

/// Returns all that a generic pointer may lead to.
static Spaces exposeCasts(Module &M) {
  Spaces All;
  for (Function &F : M) {
    for (Instruction *I : to_vector(make_pointer_range(instructions(F))))
      materializeOperands(*I);
    for (Instruction &I : instructions(F))
      if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I); Cast && addsTag(*Cast))
        All.insert(Cast->getSrcAddressSpace());
  }
  All.insert(GlobalAddressSpace);
  return All;
}

/// Even a global pointer may have been cast from a copy on the stack.
static Spaces spacesBehind(const Value *Pointer, const Spaces &All) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  Spaces Found;
  for (const Value *Object : Objects) {
    const unsigned Space = spaceOf(Object);
    if (const auto *Cast = dyn_cast<IntToPtrInst>(Object);
        Cast && isa<Constant>(Cast->getOperand(0)))
      continue;
    if (Space == GenericAddressSpace && spaceOf(Pointer) == Space)
      Found.insert_range(All);
    else
      Found.insert(tagOf(Space) ? Space : GlobalAddressSpace);
  }
  return Found;
}

static Value *withoutTag(IRBuilder<> &B, Value *Bits, unsigned Space) {
  return B.CreateIntToPtr(tagOf(Space) ? B.CreateAnd(Bits, UINT32_MAX) : Bits,
                          B.getPtrTy(Space));
}

static void setAddress(Instruction &Access, unsigned Operand, Value *Pointer) {
  Access.setOperand(Operand, Pointer);
  if (auto *Copy = dyn_cast<MemCpyInst>(&Access))
    Copy->setCalledFunction(Intrinsic::getOrInsertDeclaration(
        Copy->getModule(), Copy->getIntrinsicID(),
        {Copy->getRawDest()->getType(), Copy->getRawSource()->getType(),
         Copy->getLength()->getType()}));
}

/// Returns the accesses that take the place of \p Access.
static SmallVector<Instruction *, 3>
branchOnTag(Instruction &Access, unsigned Operand, const Spaces &All) {
  Value *Pointer = Access.getOperand(Operand);
  if (spaceOf(Pointer) != GenericAddressSpace &&
      spaceOf(Pointer) != GlobalAddressSpace)
    return {&Access};
  Spaces Possible = spacesBehind(Pointer, All);
  if (none_of(Possible, tagOf))
    return {&Access};
  IRBuilder<> B(&Access);
  Value *Bits = B.CreatePtrToInt(Pointer, B.getInt64Ty());
  if (Possible.size() == 1) {
    setAddress(Access, Operand, withoutTag(B, Bits, Possible.front()));
    return {&Access};
  }

  // The last needs no test, and global memory has no tag to test.
  if (Possible.remove(GlobalAddressSpace))
    Possible.insert(GlobalAddressSpace);
  Value *Tag = B.CreateLShr(Bits, TagShift);
  BasicBlock *Before = Access.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Access);
  Before->getTerminator()->eraseFromParent();
  auto NewBlock = [&] {
    return BasicBlock::Create(B.getContext(), "", After->getParent(), After);
  };
  PHINode *Result = nullptr;
  if (!Access.use_empty()) {
    Result = B.CreatePHI(Access.getType(), Possible.size());
    Access.replaceAllUsesWith(Result);
  }
  SmallVector<Instruction *, 3> Copies;
  for (const unsigned Space : Possible) {
    B.SetInsertPoint(Before);
    if (Space != Possible.back()) {
      BasicBlock *Then = NewBlock();
      Before = NewBlock();
      B.CreateCondBr(B.CreateICmpEQ(Tag, B.getInt64(tagOf(Space))), Then,
                     Before);
      B.SetInsertPoint(Then);
    }
    Value *Address = withoutTag(B, Bits, Space);
    Copies.push_back(B.Insert(Access.clone()));
    setAddress(*Copies.back(), Operand, Address);
    B.CreateBr(After);
    if (Result)
      Result->addIncoming(Copies.back(), B.GetInsertBlock());
  }
  Access.eraseFromParent();
  return Copies;
}

void spirv::branchOnAtomicPointers(Module &M) {
  const Spaces All = exposeCasts(M);
  rewriteInstructions(M, [&](IRBuilder<> &, Instruction &I) -> Value * {
    if (!I.isAtomic() || isa<FenceInst>(I))
      return nullptr;
    const unsigned Operand = isa<StoreInst>(I);
    for (Instruction *Access : branchOnTag(I, Operand, All))
      // Mesa has no atomics on private memory, which needs none.
      if (spaceOf(Access->getOperand(Operand)) == PrivateAddressSpace)
        dropAtomicity(*Access);
    return nullptr;
  });
}

static Value *lowerCast(IRBuilder<> &B, Instruction &I) {
  auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
  if (!Cast)
    return nullptr;
  const bool IsConstant = Cast->getSrcAddressSpace() == ConstantAddressSpace;
  if (!IsConstant && !addsTag(*Cast) && !tagOf(spaceOf(Cast)))
    return nullptr;
  // Not folded, since the operand may be a variable.
  Value *Bits = B.Insert(new PtrToIntInst(I.getOperand(0), B.getInt64Ty()));
  // Mesa's optimiser never ends if it can see through this cast.
  if (IsConstant)
    return B.CreateIntToPtr(B.CreateAShr(B.CreateShl(Bits, 1), 1), I.getType());
  Value *Offset = B.CreateAnd(Bits, UINT32_MAX);
  Value *Null = B.getInt64(NullOffset);
  if (!addsTag(*Cast))
    return B.CreateIntToPtr(B.CreateSelect(B.CreateIsNull(Bits), Null, Offset),
                            I.getType());
  Value *Tagged =
      B.CreateOr(Offset, tagOf(Cast->getSrcAddressSpace()) << TagShift);
  return B.CreateIntToPtr(
      B.CreateSelect(B.CreateICmpEQ(Offset, Null), B.getInt64(0), Tagged),
      I.getType());
}

void spirv::tagGenericPointers(Module &M) {
  const Spaces All = exposeCasts(M);
  rewriteInstructions(M, [&](IRBuilder<> &, Instruction &I) -> Value * {
    if (isa<LoadInst, StoreInst>(I))
      branchOnTag(I, isa<StoreInst>(I), All);
    else if (isa<MemCpyInst>(I))
      for (Instruction *Copy : branchOnTag(I, 0, All))
        branchOnTag(*Copy, 1, All);
    return nullptr;
  });
  rewriteInstructions(M, lowerCast);
}
