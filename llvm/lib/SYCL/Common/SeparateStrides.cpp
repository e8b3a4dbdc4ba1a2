//===- SeparateStrides.cpp - One base, indexed in two ways ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's load-store vectoriser takes two addresses with one base and one
/// index to be equal, even if their strides differ, as in a[i][0] and a[0][i].
/// It does not look into an offset in bytes.
/// See test/Workarounds/LLVM/vectorizer-strides.ll.
//===----------------------------------------------------------------------===//

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/Operator.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;

static bool isExtended(const Value *Index) {
  while (const auto *Sum = dyn_cast<BinaryOperator>(Index)) {
    if (!isa<Constant>(Sum->getOperand(1)) ||
        !is_contained({Instruction::Add, Instruction::Sub, Instruction::Or,
                       Instruction::Xor},
                      Sum->getOpcode()))
      return false;
    Index = Sum->getOperand(0);
  }
  return isa<SExtInst, ZExtInst>(Index);
}

static void stepInBytes(GetElementPtrInst &Address) {
  IRBuilder<> B(&Address);
  Value *Offset = emitGEPOffset(&B, Address.getDataLayout(), &Address);
  Address.replaceAllUsesWith(B.CreatePtrAdd(Address.getPointerOperand(), Offset,
                                            "", Address.getNoWrapFlags()));
  Address.eraseFromParent();
}

void llvm::scythe::separateStrides(Function &F) {
  MapVector<const Value *, SmallVector<GetElementPtrInst *>> ByBase;
  for (BasicBlock &Block : F)
    for (Instruction &I : Block) {
      auto *Address = dyn_cast<GetElementPtrInst>(&I);
      if (!Address || Address->hasAllConstantIndices() ||
          Address->getType()->isVectorTy())
        continue;
      // The vectoriser looks only through extensions of a narrow index.
      if (none_of(Address->indices(), isExtended))
        continue;
      // A back end may still move constant offsets out of the way.
      const Value *Base = Address->getPointerOperand()->stripPointerCasts();
      for (const GEPOperator *Step; (Step = dyn_cast<GEPOperator>(Base)) &&
                                    Step->hasAllConstantIndices();)
        Base = Step->getPointerOperand()->stripPointerCasts();
      ByBase[Base].push_back(Address);
    }

  for (auto &[Base, Addresses] : ByBase) {
    auto Types = map_range(Addresses, [](GetElementPtrInst *Address) {
      return Address->getSourceElementType();
    });
    if (all_equal(Types))
      continue;
    for (GetElementPtrInst *Address : Addresses)
      if (!Address->getSourceElementType()->isIntegerTy(8))
        stepInBytes(*Address);
  }
}
