//===- HideConstantAddresses.cpp - No pointer is a constant ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's back end writes a cast of a constant to a pointer as an
/// OpSpecConstantOp, which Mesa cannot read.
/// See test/Workarounds/LLVM/spirv-constant-addresses.ll.
//===----------------------------------------------------------------------===//

#include "Passes.h"

using namespace llvm;
using namespace llvm::scythe;

void spirv::hideConstantAddresses(Module &M) {
  rewriteInstructions(M, [](IRBuilder<> &B, Instruction &I) -> Value * {
    // The back end would fold arithmetic.
    if (isa<IntToPtrInst>(I) && isa<Constant>(I.getOperand(0)))
      I.setOperand(0, B.Insert(SelectInst::Create(B.getTrue(), I.getOperand(0),
                                                  I.getOperand(0))));
    return nullptr;
  });
}
