//===- HideStackAddresses.cpp - Highly aligned variables on AMD GPUs ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The back end adds an offset within a variable's alignment by an `or`. LLVM
/// 21 then folds the variable's address into that too, though an instruction
/// can hold only one literal. It cannot see through inline assembly. See
/// test/Workarounds/LLVM/amdgcn-stack-literals.ll.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

/// Numbers up to this one need no literal.
static constexpr uint64_t LargestInlineConstant = 64;

static void hideAddress(AllocaInst &Variable) {
  IRBuilder<> B(Variable.getParent(), *Variable.getInsertionPointAfterDef());
  while (isa<AllocaInst>(B.GetInsertPoint()))
    B.SetInsertPoint(std::next(B.GetInsertPoint()));
  Type *Address = Variable.getType();
  Value *Hidden = B.CreateCall(
      InlineAsm::get(FunctionType::get(Address, Address, /*isVarArg=*/false),
                     "", "=v,0", /*hasSideEffects=*/false),
      &Variable);
  Variable.replaceUsesWithIf(Hidden, [&](const Use &U) {
    return U.getUser() != Hidden &&
           !cast<Instruction>(U.getUser())->isLifetimeStartOrEnd();
  });
}

void llvm::scythe::hideStackAddresses(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Variable = dyn_cast<AllocaInst>(&I);
          Variable && Variable->getAlign() > LargestInlineConstant)
        hideAddress(*Variable);
}
