//===- MoveConstants.cpp - No variables in global memory ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Mesa.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

static GlobalVariable *copyToConstantMemory(GlobalVariable &Variable) {
  auto *Copy =
      new GlobalVariable(*Variable.getParent(), Variable.getValueType(),
                         /*isConstant=*/true, GlobalValue::InternalLinkage,
                         Variable.getInitializer(), Variable.getName(), nullptr,
                         GlobalValue::NotThreadLocal, ConstantAddressSpace);
  Copy->setAlignment(Variable.getDataLayout().getPreferredAlign(&Variable));
  return Copy;
}

/// Uses outside kernels stay, and so do all those of a large variable.
static void copyToStacks(GlobalVariable &Variable) {
  constexpr uint64_t MostBytes = 16 << 10;
  const uint64_t Bytes =
      Variable.getDataLayout().getTypeAllocSize(Variable.getValueType());
  if (Bytes > MostBytes)
    return;
  GlobalVariable *Initial = copyToConstantMemory(Variable);
  const Align Alignment = Initial->getAlign().valueOrOne();
  convertUsersOfConstantsToInstructions(&Variable);
  DenseMap<Function *, Value *> Copies;
  for (Use *U : to_vector(make_pointer_range(Variable.uses()))) {
    auto *User = dyn_cast<Instruction>(U->getUser());
    if (!User || !isKernel(*User->getFunction()))
      continue;
    Value *&Copy = Copies[User->getFunction()];
    if (!Copy) {
      IRBuilder<> B(&User->getFunction()->getEntryBlock().front());
      AllocaInst *Slot = B.CreateAlloca(Variable.getValueType());
      Slot->setAlignment(Alignment);
      B.CreateMemCpy(Slot, Alignment, Initial, Alignment, Bytes);
      Copy = B.CreateAddrSpaceCast(Slot, Variable.getType());
    }
    U->set(Copy);
  }
}

void spirv::moveConstants(Module &M) {
  DenseSet<GlobalVariable *> Writable;
  for (GlobalVariable &Variable : M.globals())
    if (!Variable.isConstant())
      Writable.insert(&Variable);
  const size_t Functions = M.size();
  flattenVariables(M);
  // Only a kernel can have the copy that a new function fills with addresses.
  if (M.size() != Functions)
    inlineForMesa(M, /*MostInstructions=*/20000);
  for (GlobalVariable *Variable : to_vector(make_pointer_range(M.globals()))) {
    if (Variable->getAddressSpace() != GlobalAddressSpace ||
        Variable->isDeclaration() || Writable.contains(Variable))
      continue;
    if (Variable->isConstant())
      // Mesa keeps constants at global addresses.
      Variable->replaceAllUsesWith(ConstantExpr::getAddrSpaceCast(
          copyToConstantMemory(*Variable), Variable->getType()));
    else
      copyToStacks(*Variable);
  }
}
