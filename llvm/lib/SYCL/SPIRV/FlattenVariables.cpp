//===- FlattenVariables.cpp - Global variables as words -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// SPIR-V's constants are typed element by element, which is slow to write and
/// to read, and no writer gets an address into one reliably.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

/// Nothing calls through a function's address or reads type information, so
/// each needs only a number of its own.
static void numberUnreadAddresses(Module &M) {
  uint64_t Address = 0;
  for (GlobalObject &Object : M.global_objects()) {
    auto *F = dyn_cast<Function>(&Object);
    if (F ? !F->hasAddressTaken() : !Object.getName().starts_with("_ZTI"))
      continue;
    Constant *Number =
        ConstantInt::get(Type::getInt64Ty(M.getContext()), Address += 16);
    Object.replaceUsesWithIf(
        ConstantExpr::getIntToPtr(Number, Object.getType()), [](Use &U) {
          auto *Call = dyn_cast<CallInst>(U.getUser());
          return !Call || !Call->isCallee(&U);
        });
  }
}

void spirv::flattenVariables(Module &M) {
  numberUnreadAddresses(M);
  for (GlobalVariable *Variable : to_vector(make_pointer_range(M.globals()))) {
    if (Variable->isDeclaration())
      continue;
    Variable->setComdat(nullptr);
    Variable->setLinkage(GlobalValue::InternalLinkage);
    if (Variable->getAddressSpace() != ConstantAddressSpace)
      flattenVariable(*Variable);
  }
}
