//===- GuardNarrowProducts.cpp - A fault of LLVM 22's x86 back end --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// combinePMULH takes the product of 16-bit vectors for one of 32 bits,
/// whatever its type, so a shift by over 16 loses its sign. Such products are
/// done in 32 bits here, where they fit.
/// See test/Workarounds/LLVM/x86-narrow-products.ll.
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

void llvm::scythe::cpu::guardNarrowProducts(Function &F) {
  const DataLayout &Layout = F.getDataLayout();
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    Type *T = I.getType();
    if (!T->isVectorTy() || T->getScalarSizeInBits() <= 32 ||
        I.getOpcode() != Instruction::Mul)
      continue;
    const bool IsSigned = all_of(I.operands(), [&](const Value *V) {
      return ComputeMaxSignificantBits(V, Layout) <= 16;
    });
    if (!IsSigned && !all_of(I.operands(), [&](const Value *V) {
          return computeKnownBits(V, Layout).countMaxActiveBits() <= 16;
        }))
      continue;
    IRBuilder<> B(&I);
    Value *Left = B.CreateTrunc(I.getOperand(0), T->getWithNewBitWidth(32));
    Value *Product =
        B.CreateMul(Left, B.CreateTrunc(I.getOperand(1), Left->getType()));
    I.replaceAllUsesWith(B.CreateIntCast(Product, T, IsSigned));
    I.eraseFromParent();
  }
}
