//===- GroupBarriers.cpp - The barriers that a group needs ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// SYCL has a barrier at each end of a parallel_for_work_item. Only those are
/// emitted that part two accesses, of which one writes, to memory that may be
/// the same. Each goes as late as it can.
//===----------------------------------------------------------------------===//

#include "Hierarchy.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::hierarchy;

namespace {

/// A set of kinds of memory. The other bits stand for local variables.
using Places = uint64_t;
constexpr Places Global = 1, LocalAccessors = 2, Anywhere = ~Places();
constexpr unsigned FirstVariableBit = 2, VariableBits = 62;

struct Accesses {
  Places Read = 0, Written = 0;

  bool conflictsWith(Accesses Other) const {
    return (Written & (Other.Read | Other.Written)) || (Read & Other.Written);
  }
  /// Returns whether anything was new.
  bool add(Accesses Other) {
    const bool IsNew = (Other.Read & ~Read) || (Other.Written & ~Written);
    Read |= Other.Read;
    Written |= Other.Written;
    return IsNew;
  }
};

/// The leader's own accesses are in order without a barrier.
struct Step {
  Accesses ByAll, ByLeader;

  bool conflictsWith(const Step &Other) const {
    return ByAll.conflictsWith(Other.ByAll) ||
           ByAll.conflictsWith(Other.ByLeader) ||
           ByLeader.conflictsWith(Other.ByAll);
  }
  bool add(const Step &Other) {
    const bool IsNew = ByAll.add(Other.ByAll);
    return ByLeader.add(Other.ByLeader) || IsNew;
  }
};

class AccessFinder {
public:
  Accesses of(const Instruction &I);
  Accesses of(const Section &Code);

private:
  Places placeOf(const Value *Object);
  Places placesOf(const Value *Pointer);

  DenseMap<const Value *, unsigned> Variables;
};

} // namespace

Places AccessFinder::placeOf(const Value *Object) {
  // The argument is the kernel object, which nobody writes.
  if (isa<AllocaInst, Argument, ConstantPointerNull>(Object))
    return 0;
  if (const auto *Variable = dyn_cast<GlobalVariable>(Object))
    return Variable->isConstant() ? 0 : Anywhere;
  // The host has only global memory to give.
  if (const auto *Load = dyn_cast<LoadInst>(Object))
    return isa<Argument>(getUnderlyingObject(Load->getPointerOperand()))
               ? Global
               : Anywhere;
  const auto *I = dyn_cast<Instruction>(Object);
  const std::optional<Builtin> Id = I ? builtinOf(*I) : std::nullopt;
  if (Id == Builtin::LocalMemory)
    return LocalAccessors;
  if (Id != Builtin::StaticLocalMemory)
    return Anywhere;
  const unsigned Index =
      Variables.try_emplace(Object, Variables.size()).first->second;
  return Places(1) << (FirstVariableBit + Index % VariableBits);
}

Places AccessFinder::placesOf(const Value *Pointer) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/32);
  Places All = 0;
  for (const Value *Object : Objects)
    All |= placeOf(Object);
  return All;
}

Accesses AccessFinder::of(const Instruction &I) {
  if (I.isAtomic() || I.isVolatile())
    return {Anywhere, Anywhere};
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return {placesOf(Load->getPointerOperand()), 0};
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return {0, placesOf(Store->getPointerOperand())};
  if (const auto *Fill = dyn_cast<MemIntrinsic>(&I)) {
    const auto *Copy = dyn_cast<MemTransferInst>(Fill);
    return {Copy ? placesOf(Copy->getRawSource()) : 0,
            placesOf(Fill->getRawDest())};
  }
  const std::optional<Builtin> Id = builtinOf(I);
  if (!I.mayReadOrWriteMemory() || (Id && kindOf(*Id) != BuiltinKind::Fault) ||
      isa<LifetimeIntrinsic, AssumeInst, NoAliasScopeDeclInst>(I))
    return {};
  return {Anywhere, Anywhere};
}

Accesses AccessFinder::of(const Section &Code) {
  Accesses All;
  for (const BasicBlock *Block : Code.Blocks)
    for (const Instruction &I : *Block)
      All.add(of(I));
  return All;
}

static DenseMap<const Instruction *, Step>
findSteps(Function &Kernel, const Scopes &Items,
          ArrayRef<Section> LeaderSections) {
  AccessFinder Finder;
  DenseMap<const Instruction *, Step> Steps;
  SmallPtrSet<const BasicBlock *, 16> Leaders;
  for (const Section &Scope : Items.sections())
    Steps[Scope.Start].ByAll = Finder.of(Scope);
  for (const Section &Alone : LeaderSections) {
    Steps[Alone.Start].ByLeader = Finder.of(Alone);
    Leaders.insert_range(Alone.Blocks);
  }
  for (const BasicBlock &Block : Kernel)
    if (Items.isGroupScope(&Block) && !Leaders.contains(&Block))
      for (const Instruction &I : Block)
        if (isa<LoadInst>(I))
          Steps[&I].ByAll = Finder.of(I);
  return Steps;
}

void hierarchy::placeBarriers(Function &Kernel, const Scopes &Items,
                              ArrayRef<Section> LeaderSections) {
  const auto Steps = findSteps(Kernel, Items, LeaderSections);
  const ReversePostOrderTraversal<Function *> Order(&Kernel);
  // What may have been done since the last barrier.
  DenseMap<const BasicBlock *, Step> AtEntry;
  SetVector<Instruction *> Waiting;
  for (bool Changed = true; std::exchange(Changed, false);)
    for (BasicBlock *Block : Order) {
      Step Open = AtEntry[Block];
      for (Instruction &I : *Block) {
        const auto Found = Steps.find(&I);
        if (Found == Steps.end())
          continue;
        if (Open.conflictsWith(Found->second))
          Waiting.insert(&I);
        if (Waiting.contains(&I))
          Open = {};
        Open.add(Found->second);
      }
      for (const BasicBlock *Next : successors(Block))
        Changed |= AtEntry[Next].add(Open);
    }
  for (Instruction *I : Waiting) {
    IRBuilder<> B(I);
    callBuiltin(B, Builtin::WorkGroupBarrier);
  }
}
