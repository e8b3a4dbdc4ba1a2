//===- ChooseInstructions.cpp - Code for devices that can do more ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;
using __scythe::__instructions;

void llvm::scythe::chooseInstructions(
    Module &M, function_ref<bool(Function &, __instructions)> Has) {
  SetVector<Function *> Changed;
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Id != Builtin::HasInstructions)
      return nullptr;
    Changed.insert(Call.getFunction());
    const auto *Which = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    return B.getInt1(Which && Has(*Call.getFunction(),
                                  __instructions(Which->getZExtValue())));
  });
  for (Function *F : Changed)
    removeUnreachableBlocks(*F);
}
