//===- FlattenVariables.cpp - Global variables as words -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// SPIR-V's constants are typed element by element, which is slow to write and
/// to read, and no writer gets an address into one reliably.
/// See test/Workarounds/LLVM/spirv-addresses-in-constants.ll.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

void spirv::flattenVariables(Module &M) {
  for (GlobalVariable *Variable : to_vector(make_pointer_range(M.globals()))) {
    if (Variable->isDeclaration())
      continue;
    Variable->setComdat(nullptr);
    Variable->setLinkage(GlobalValue::InternalLinkage);
    if (Variable->getAddressSpace() != ConstantAddressSpace)
      flattenVariable(*Variable);
  }
}
