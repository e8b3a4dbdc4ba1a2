//===- StackUsage.cpp - How much stack a kernel needs ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// No cycle of calls is left, so the deepest chain of them is known. The
/// runtime gives a kernel that needs much a stack of its own.
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

uint64_t llvm::scythe::cpu::StackUsage::bytesOf(const Function &F) {
  if (auto Found = Known.find(&F); Found != Known.end())
    return Found->second;
  const DataLayout &Layout = F.getDataLayout();
  constexpr uint64_t SavedRegisters = 128;
  uint64_t Frame = SavedRegisters, Deepest = 0;
  for (const Instruction &I : instructions(F)) {
    // At worst, every value is spilled to a place of its own.
    if (I.getType()->isSized())
      Frame += Layout.getTypeAllocSize(I.getType());
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      Frame += Slot->getAllocationSize(Layout).value_or(TypeSize::getZero()) +
               Slot->getAlign().value();
    const auto *Call = dyn_cast<CallInst>(&I);
    if (!Call || !Call->getCalledFunction())
      continue;
    uint64_t Below = bytesOf(*Call->getCalledFunction());
    for (unsigned Index : seq(Call->arg_size()))
      if (Call->isByValArgument(Index))
        Below += Layout.getTypeAllocSize(Call->getParamByValType(Index));
    Deepest = std::max(Deepest, Below);
  }
  return Known[&F] = Frame + Deepest;
}
