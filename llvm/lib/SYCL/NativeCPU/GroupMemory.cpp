//===- GroupMemory.cpp - Memory that one thread owns ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Finds the accesses to local memory, to make their atomics cheap.
//===----------------------------------------------------------------------===//

#include "../Common/DropAtomicity.h"
#include "NativeCPU.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static bool allObjects(const Value *Pointer,
                       function_ref<bool(const Value *)> Holds) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/32);
  return all_of(Objects, Holds);
}

bool cpu::isConstantParameter(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return Parameter && Parameter->hasAttribute(Attribute::ReadOnly);
}

bool cpu::readsConstantParameter(const Value *V) {
  const auto *Load = dyn_cast<LoadInst>(V);
  return Load && Load->isSimple() &&
         isConstantParameter(getUnderlyingObject(Load->getPointerOperand()));
}

bool cpu::isCapturedPointer(const Value *Object) {
  // Neighbouring captures may have been loaded as one vector.
  while (isa<IntToPtrInst, BitCastInst, ExtractElementInst>(Object))
    Object = cast<Instruction>(Object)->getOperand(0);
  return readsConstantParameter(Object);
}

bool cpu::isLocalParameter(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return Parameter && Parameter->getArgNo() == LocalParameter;
}

bool cpu::isThreadsOwnMemory(const Value *Pointer) {
  return allObjects(Pointer, [](const Value *Object) {
    const auto *Parameter = dyn_cast<Argument>(Object);
    return isa<AllocaInst>(Object) || isLocalParameter(Object) ||
           (Parameter && Parameter->getArgNo() == PrivateParameter);
  });
}

void cpu::narrowAtomicScopes(Function &Item) {
  LLVMContext &Context = Item.getContext();
  for (Instruction &I : instructions(Item)) {
    if (!I.isAtomic())
      continue;
    const bool StaysInGroup =
        isa<FenceInst>(I)
            ? is_contained({Context.getOrInsertSyncScopeID("workgroup"),
                            Context.getOrInsertSyncScopeID("subgroup")},
                           *getAtomicSyncScopeID(&I))
            : isThreadsOwnMemory(I.getOperand(isa<StoreInst>(I)));
    if (StaysInGroup)
      setAtomicSyncScopeID(&I, SyncScope::SingleThread);
  }
}

void cpu::lowerSingleThreadAtomics(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!I.isAtomic() || getAtomicSyncScopeID(&I) != SyncScope::SingleThread)
      continue;
    if (isa<FenceInst>(I))
      I.eraseFromParent();
    else
      dropAtomicity(I);
  }
}
