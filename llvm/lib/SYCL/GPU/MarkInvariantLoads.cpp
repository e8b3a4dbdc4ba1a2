//===- MarkInvariantLoads.cpp - Loads of what nothing writes --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The vendor's compiler may issue an invariant load ahead of any store or
/// barrier, through a cache that is not kept coherent.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScopedNoAliasAA.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;

static bool mayBeGlobal(const Value *Pointer) {
  if (!Pointer->getType()->isPointerTy())
    return false;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects);
  return any_of(Objects, [](const Value *Object) {
    return !isa<AllocaInst>(Object) &&
           Object->getType()->getPointerAddressSpace() != LocalAddressSpace;
  });
}

/// Whether \p I may show the work-item what another kernel or the host wrote.
static bool synchronizes(const Instruction &I) {
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return isAcquireOrStronger(Update->getOrdering()) &&
           mayBeGlobal(Update->getPointerOperand());
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    if (Call->onlyReadsMemory() || Call->onlyAccessesInaccessibleMemOrArgMem())
      return false;
    return !isa<IntrinsicInst>(Call) || !Call->isConvergent();
  }
  const std::optional<MemoryLocation> Place = MemoryLocation::getOrNone(&I);
  return (I.isAtomic() || I.isVolatile()) &&
         (!Place || mayBeGlobal(Place->Ptr));
}

static bool writesGlobalMemory(const Instruction &I) {
  if (!I.mayWriteToMemory())
    return false;
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I))
    return mayBeGlobal(Copy->getRawDest());
  if (const auto *Call = dyn_cast<CallInst>(&I))
    return any_of(Call->args(), mayBeGlobal);
  const std::optional<MemoryLocation> Place = MemoryLocation::getOrNone(&I);
  return !Place || mayBeGlobal(Place->Ptr);
}

void llvm::scythe::markInvariantLoads(Function &Kernel) {
  if (any_of(instructions(Kernel), synchronizes))
    return;
  CycleInfo Cycles;
  Cycles.compute(Kernel);
  SmallPtrSet<const MDNode *, 8> Repeated;
  SmallSetVector<const MDNode *, 8> Promises;
  for (const Instruction &I : instructions(Kernel)) {
    // Such a promise holds for one turn of the loop.
    if (const auto *Scope = dyn_cast<NoAliasScopeDeclInst>(&I);
        Scope && Cycles.getCycle(I.getParent()))
      Repeated.insert(cast<MDNode>(Scope->getScopeList()->getOperand(0)));
    if (writesGlobalMemory(I))
      Promises.insert(I.getMetadata(LLVMContext::MD_noalias));
  }

  const TargetLibraryInfoImpl Functions(Kernel.getParent()->getTargetTriple());
  const TargetLibraryInfo Library(Functions);
  AAResults NoOthers(Library);
  SimpleAAQueryInfo Query(NoOthers);
  DenseMap<MDNode *, bool> Answers;
  auto IsUnwritten = [&](MDNode *Scopes) {
    return all_of(Promises, [&](const MDNode *Promise) {
      if (!Promise)
        return false;
      SmallVector<Metadata *> Lasting;
      for (Metadata *Scope : Promise->operands())
        if (!Repeated.contains(cast<MDNode>(Scope)))
          Lasting.push_back(Scope);
      MemoryLocation Read, Written;
      Read.AATags.Scope = Scopes;
      Written.AATags.NoAlias = MDNode::get(Kernel.getContext(), Lasting);
      return ScopedNoAliasAAResult().alias(Read, Written, Query, nullptr) ==
             AliasResult::NoAlias;
    });
  };
  for (Instruction &I : instructions(Kernel)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || Load->getPointerAddressSpace() != GlobalAddressSpace)
      continue;
    auto [Answer, IsNew] =
        Answers.try_emplace(I.getMetadata(LLVMContext::MD_alias_scope));
    if (IsNew)
      Answer->second = IsUnwritten(Answer->first);
    if (Answer->second)
      I.setMetadata(LLVMContext::MD_invariant_load,
                    MDNode::get(I.getContext(), {}));
  }
}
