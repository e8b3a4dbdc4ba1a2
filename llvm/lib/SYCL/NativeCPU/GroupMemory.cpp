//===- GroupMemory.cpp - Memory that one thread owns ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Finds the accesses to local memory, to make their atomics cheap and to keep
/// the order that ported CUDA code expects of a warp.
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static bool allObjects(const Value *Pointer,
                       function_ref<bool(const Value *)> Holds) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/32);
  return all_of(Objects, Holds);
}

static bool isLocalParameter(const Value *Object) {
  const auto *Parameter = dyn_cast<Argument>(Object);
  return Parameter && Parameter->getArgNo() == LocalParameter;
}

bool cpu::isLocalMemory(const Value *Pointer) {
  return allObjects(Pointer, isLocalParameter);
}

bool cpu::isThreadsOwnMemory(const Value *Pointer) {
  return allObjects(Pointer, [](const Value *Object) {
    return isa<AllocaInst>(Object) || isLocalParameter(Object);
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
    if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
      lowerAtomicRMWInst(Update);
    else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
      lowerAtomicCmpXchgInst(Exchange);
    else if (auto *Load = dyn_cast<LoadInst>(&I))
      Load->setAtomic(AtomicOrdering::NotAtomic);
    else if (auto *Store = dyn_cast<StoreInst>(&I))
      Store->setAtomic(AtomicOrdering::NotAtomic);
    else
      I.eraseFromParent();
  }
}

static bool isBarrier(const Instruction &I) {
  const std::optional<Builtin> Id = builtinOf(I);
  return Id == Builtin::WorkGroupBarrier || Id == Builtin::SubGroupBarrier;
}

static bool isPlainLocalAccess(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I);
  return Pointer && !I.isAtomic() && isLocalMemory(Pointer);
}

/// Adds the loads of local memory that can follow a store to it with no barrier
/// between them.
static void findUnorderedLoads(Function &Item,
                               SmallPtrSetImpl<Instruction *> &Loads) {
  SmallVector<std::pair<BasicBlock *, bool>> Work;
  for (BasicBlock &Block : Item)
    Work.emplace_back(&Block, false);
  SmallPtrSet<BasicBlock *, 16> EnteredAfterStore;
  while (!Work.empty()) {
    auto [Block, Stored] = Work.pop_back_val();
    for (Instruction &I : *Block) {
      if (isBarrier(I))
        Stored = false;
      else if (isa<StoreInst>(I) && isPlainLocalAccess(I))
        Stored = true;
      else if (Stored && isPlainLocalAccess(I))
        Loads.insert(&I);
    }
    for (BasicBlock *Next : successors(Block))
      if (Stored && EnteredAfterStore.insert(Next).second)
        Work.emplace_back(Next, true);
  }
}

void cpu::markImplicitLockstep(Function &Item) {
  if (Item.getArg(LocalParameter)->use_empty() || runsAlone(Item))
    return;
  SmallPtrSet<Instruction *, 16> Loads;
  findUnorderedLoads(Item, Loads);
  for (BasicBlock &Block : Item) {
    // One barrier serves a run of loads, and one the store that follows them.
    std::optional<bool> WaitedToLoad;
    for (Instruction &I : Block) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      const bool IsVolatile = I.isVolatile() && Pointer &&
                              !isa<AllocaInst>(getUnderlyingObject(Pointer));
      const bool IsLoad = isa<LoadInst>(I);
      if ((IsVolatile || Loads.contains(&I)) && WaitedToLoad != IsLoad) {
        IRBuilder<> B(&I);
        callBuiltin(B, Builtin::SubGroupBarrier)
            ->setMetadata(ImplicitBarrier, MDNode::get(I.getContext(), {}));
        WaitedToLoad = IsLoad;
      }
      if (isa<StoreInst>(I) && isPlainLocalAccess(I))
        WaitedToLoad.reset();
    }
  }
}
