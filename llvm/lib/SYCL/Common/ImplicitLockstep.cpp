//===- ImplicitLockstep.cpp - Sub-groups that run as warps ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ImplicitLockstep.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral ImplicitBarrier = "scythe.implicit";
/// In instructions. Calls that would make a kernel larger stay as they are.
static constexpr unsigned LargeKernel = 50000;

bool llvm::scythe::isImplicitBarrier(const Instruction &I) {
  return I.hasMetadata(ImplicitBarrier);
}

static bool anyObject(const Value *Pointer, LocalObjectTest Holds) {
  if (!Pointer->getType()->isPointerTy())
    return false;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/32);
  return any_of(Objects, Holds);
}

bool llvm::scythe::hasNeighbours(const Function &Kernel) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Kernel));
  return Info.Kind == LaunchKind::__nd_range && !Info.IsHierarchical &&
         !(describeKernel(Kernel).Flags & image::HasWorkItems);
}

static bool callsDefinition(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getCalledFunction() &&
         !Call->getCalledFunction()->isDeclaration();
}

static bool storesLocalPointer(Function &Kernel, LocalObjectTest IsLocal) {
  return any_of(instructions(Kernel), [&](const Instruction &I) {
    return isa<StoreInst>(I) && anyObject(I.getOperand(0), IsLocal);
  });
}

bool llvm::scythe::inlineUsersOfLocalMemory(Function &Kernel,
                                            LocalObjectTest IsLocal) {
  if (!hasNeighbours(Kernel))
    return false;
  const bool IsStored = storesLocalPointer(Kernel, IsLocal);
  SmallVector<CallInst *> Calls;
  for (Instruction &I : instructions(Kernel))
    if (callsDefinition(I) &&
        any_of(cast<CallInst>(I).args(), [&](const Value *Argument) {
          return anyObject(Argument, [&](const Value *Object) {
            return IsLocal(Object) || (IsStored && isa<AllocaInst>(Object));
          });
        }))
      Calls.push_back(cast<CallInst>(&I));

  bool Changed = false;
  unsigned Size = Kernel.getInstructionCount();
  for (CallInst *Call : reverse(Calls)) {
    Size += Call->getCalledFunction()->getInstructionCount();
    InlineFunctionInfo Info;
    if (Size > LargeKernel)
      break;
    Changed |= InlineFunction(*Call, Info, /*MergeAttributes=*/false, nullptr,
                              /*InsertLifetime=*/false)
                   .isSuccess();
  }
  shareRecursionStacks(Kernel);
  return Changed;
}

namespace {

/// The accesses of one kind that may have run since the last barrier.
struct Unordered {
  /// Returns whether anything was new.
  bool add(const Unordered &Other) {
    const auto Before = std::pair(AreMany, Few.size());
    AreMany |= Other.AreMany;
    Few.insert_range(Other.Few);
    AreMany |= Few.size() > 4;
    if (AreMany)
      Few.clear();
    return Before != std::pair(AreMany, Few.size());
  }

  SmallSetVector<Instruction *, 4> Few;
  bool AreMany = false;
};

class LockstepMarker {
public:
  LockstepMarker(Function &Kernel, LocalObjectTest IsLocal);
  bool run();

private:
  bool isOwnPlace(Instruction &Earlier, Instruction &Later) const;
  void findHazards(unsigned EarlierOpcode);
  Instruction *placeFor(Instruction &Hazard) const;

  Function &Kernel;
  DominatorTree Tree;
  LoopInfo Loops;
  /// The plain loads and stores of local memory.
  SmallPtrSet<const Instruction *, 32> Accesses;
  SmallPtrSet<const Loop *, 8> LoopsWithStores;
  /// The accesses that must wait for the sub-group.
  SmallPtrSet<const Instruction *, 16> Hazards;
};

} // namespace

LockstepMarker::LockstepMarker(Function &Kernel, LocalObjectTest IsLocal)
    : Kernel(Kernel), Tree(Kernel), Loops(Tree) {
  const bool IsStored = storesLocalPointer(Kernel, IsLocal);
  auto MayBeLocal = [&](const Value *Object) {
    const auto *Load = dyn_cast<LoadInst>(Object);
    return IsLocal(Object) ||
           (IsStored && Load &&
            isa<AllocaInst>(getUnderlyingObject(Load->getPointerOperand())));
  };
  for (Instruction &I : instructions(Kernel)) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer || I.isAtomic() || !anyObject(Pointer, MayBeLocal))
      continue;
    Accesses.insert(&I);
    if (isa<StoreInst>(I))
      for (const Loop *L = Loops[I.getParent()]; L; L = L->getParentLoop())
        LoopsWithStores.insert(L);
  }
}

/// Whether a work-item only updates, or reads back, a place of its own.
bool LockstepMarker::isOwnPlace(Instruction &Earlier,
                                Instruction &Later) const {
  return getLoadStorePointerOperand(&Earlier) ==
             getLoadStorePointerOperand(&Later) &&
         (Tree.dominates(&Earlier, &Later) || Tree.dominates(&Later, &Earlier));
}

/// Finds the accesses that can follow one of the other kind, \p EarlierOpcode,
/// with no barrier between them.
void LockstepMarker::findHazards(unsigned EarlierOpcode) {
  DenseMap<BasicBlock *, Unordered> AtEntry;
  SetVector<BasicBlock *> Work(from_range, post_order(&Kernel));
  while (!Work.empty()) {
    BasicBlock *Block = Work.pop_back_val();
    Unordered Open = AtEntry[Block];
    for (Instruction &I : *Block) {
      // In another turn of a loop, the same address is another place.
      if (any_of(Open.Few, [&](Instruction *Earlier) {
            return getLoadStorePointerOperand(Earlier) == &I;
          }))
        Open = {{}, /*AreMany=*/true};
      if (isCollective(I))
        Open = {};
      if (!Accesses.contains(&I))
        continue;
      if (I.getOpcode() == EarlierOpcode) {
        Unordered One;
        One.Few.insert(&I);
        Open.add(One);
      } else if (Open.AreMany || any_of(Open.Few, [&](Instruction *Earlier) {
                   return !isOwnPlace(*Earlier, I);
                 })) {
        Hazards.insert(&I);
      }
    }
    for (BasicBlock *Next : successors(Block))
      if (AtEntry[Next].add(Open))
        Work.insert(Next);
  }
}

/// A loop that only reads needs its barrier once, before it starts.
Instruction *LockstepMarker::placeFor(Instruction &Hazard) const {
  Instruction *Place = &Hazard;
  for (const Loop *L = Loops[Hazard.getParent()];
       L && !Hazard.isVolatile() && !LoopsWithStores.contains(L) &&
       L->getLoopPredecessor();
       L = L->getParentLoop())
    Place = L->getLoopPredecessor()->getTerminator();
  return Place;
}

bool LockstepMarker::run() {
  if (Accesses.empty())
    return false;
  findHazards(Instruction::Store);
  // Every tree reduction stores after it has loaded from elsewhere, so that
  // alone shows nothing.
  if (!Hazards.empty())
    findHazards(Instruction::Load);

  SetVector<Instruction *> Places;
  for (BasicBlock &Block : Kernel) {
    // One barrier serves a run of loads, or of stores.
    unsigned Served = 0;
    for (Instruction &I : Block) {
      const Value *Pointer = getLoadStorePointerOperand(&I);
      const bool IsVolatile = I.isVolatile() && Pointer &&
                              !isa<AllocaInst>(getUnderlyingObject(Pointer));
      if ((IsVolatile || Hazards.contains(&I)) && Served != I.getOpcode()) {
        Served = I.getOpcode();
        Instruction *Before = I.getPrevNode();
        if (!Before || !isImplicitBarrier(*Before))
          Places.insert(placeFor(I));
      } else if (Accesses.contains(&I) && Served != I.getOpcode()) {
        Served = 0;
      }
    }
  }
  for (Instruction *Place : Places) {
    IRBuilder<> B(Place);
    CallInst *Barrier = callBuiltin(B, Builtin::SubGroupBarrier);
    Barrier->setMetadata(ImplicitBarrier, MDNode::get(B.getContext(), {}));
    // Merged with another barrier, it would lose its mark.
    Barrier->addFnAttr(Attribute::NoMerge);
  }
  return !Places.empty();
}

bool llvm::scythe::markImplicitLockstep(Function &Kernel,
                                        LocalObjectTest IsLocal) {
  return hasNeighbours(Kernel) && LockstepMarker(Kernel, IsLocal).run();
}
