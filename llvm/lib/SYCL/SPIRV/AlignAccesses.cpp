//===- AlignAccesses.cpp - No misaligned private or local access ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Mesa's llvmpipe rounds such an address down to a multiple of the size that
/// is accessed. It copies in words of up to four bytes.
//===----------------------------------------------------------------------===//

#include "Mesa.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace llvm::scythe;

static uint64_t bytesOf(const Instruction &Access) {
  return Access.getDataLayout().getTypeStoreSize(getLoadStoreType(&Access));
}

bool spirv::mayBeMisaligned(const Use &Address) {
  const auto *Access = cast<Instruction>(Address.getUser());
  if (const auto *Copy = dyn_cast<MemCpyInst>(Access)) {
    const auto *Length = dyn_cast<ConstantInt>(Copy->getLength());
    return Length &&
           Copy->getParamAlign(Address.getOperandNo()).valueOrOne() <
               std::min<uint64_t>(bit_floor(Length->getZExtValue()), 4);
  }
  return isa<LoadInst, StoreInst>(Access) &&
         Address.getOperandNo() == unsigned{isa<StoreInst>(Access)} &&
         getLoadStoreAlignment(Access) < bytesOf(*Access);
}

static Value *splitAccess(IRBuilder<> &B, Instruction &Access) {
  const Align Step = getLoadStoreAlignment(&Access);
  Type *Whole = B.getIntNTy(bytesOf(Access) * 8);
  Type *Piece = B.getIntNTy(Step.value() * 8);
  auto *Store = dyn_cast<StoreInst>(&Access);
  Value *Bits = Store
                    ? B.CreateBitOrPointerCast(Store->getValueOperand(), Whole)
                    : Constant::getNullValue(Whole);
  for (uint64_t At = 0; At < bytesOf(Access); At += Step.value()) {
    Value *Address = B.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&Access),
                                            B.getInt64(At));
    if (Store) {
      B.CreateAlignedStore(B.CreateTrunc(B.CreateLShr(Bits, At * 8), Piece),
                           Address, Step, Access.isVolatile());
      continue;
    }
    Value *Read =
        B.CreateAlignedLoad(Piece, Address, Step, Access.isVolatile());
    Bits = B.CreateOr(B.CreateShl(B.CreateZExt(Read, Whole), At * 8), Bits);
  }
  return Store ? Store : B.CreateBitOrPointerCast(Bits, Access.getType());
}

void spirv::alignAccesses(Module &M) {
  rewriteInstructions(M, [](IRBuilder<> &B, Instruction &I) -> Value * {
    if (none_of(I.operands(),
                [](const Use &U) { return isOffset(U) && mayBeMisaligned(U); }))
      return nullptr;
    auto *Copy = dyn_cast<MemCpyInst>(&I);
    if (!Copy)
      return splitAccess(B, I);
    expandMemCpyAsLoop(Copy, TargetTransformInfo(I.getDataLayout()));
    return Copy;
  });
}
