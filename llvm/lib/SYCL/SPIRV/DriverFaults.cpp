//===- DriverFaults.cpp - What CPU drivers miscompile ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A CPU driver turns work-items into loops or lanes, and for that it has to
/// know which values and branches they share. These passes find where one gets
/// that wrong.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

static bool differsBetweenWorkItems(const Instruction &I) {
  if (std::optional<Builtin> Id = builtinOf(I))
    return isCollective(I) ||
           is_contained({Builtin::GlobalId, Builtin::LocalId,
                         Builtin::SubGroupId, Builtin::SubGroupLocalId},
                        *Id);
  return isa<AllocaInst>(I) || I.isAtomic() ||
         (isa<CallInst>(I) && I.mayWriteToMemory());
}

/// The branches at which work-items may part. Every phi but a loop's
/// counts as differing.
static SmallVector<Instruction *> divergentBranchesOf(Function &Kernel,
                                                      const CycleInfo &Cycles) {
  SetVector<Instruction *> Varying;
  for (Instruction &I : instructions(Kernel)) {
    const Cycle *Around = Cycles.getCycle(I.getParent());
    const bool IsCounter = Around && Around->getHeader() == I.getParent();
    if (differsBetweenWorkItems(I) || (isa<PHINode>(I) && !IsCounter))
      Varying.insert(&I);
  }
  for (size_t Next = 0; Next < Varying.size(); ++Next)
    for (User *Dependent : Varying[Next]->users())
      Varying.insert(cast<Instruction>(Dependent));
  return filter_to_vector(Varying, [](Instruction *I) {
    return I->isTerminator() && I->getNumSuccessors() > 1;
  });
}

/// Whether \p I is a loop by the time that the driver has inlined it.
static bool mayBecomeLoop(const Instruction &I) {
  return (isa<CallInst>(I) && !builtinOf(I) && !isa<LifetimeIntrinsic>(I)) ||
         I.getType()->getScalarSizeInBits() > 64;
}

/// PoCL 7 adds barriers to an inner loop that it takes all work-items to reach.
/// It sees that they may not only below one edge of a divergent branch.
static bool mayGetStrayBarriers(Function &Kernel, const CycleInfo &Cycles,
                                const PostDominatorTree &After) {
  const DominatorTree Before(Kernel);
  for (Instruction *Branch : divergentBranchesOf(Kernel, Cycles)) {
    BasicBlock *From = Branch->getParent();
    const BasicBlock *Join = After.getNode(From)->getIDom()->getBlock();
    SetVector<BasicBlock *> Region(from_range, successors(From));
    for (size_t Next = 0; Next < Region.size(); ++Next) {
      BasicBlock *Block = Region[Next];
      if (Block == Join)
        continue;
      Region.insert_range(successors(Block));
      const Cycle *Inner = Cycles.getCycle(Block);
      if (((Inner && !Inner->contains(From)) ||
           any_of(*Block, mayBecomeLoop)) &&
          none_of(successors(From), [&](BasicBlock *To) {
            return Before.dominates(BasicBlockEdge(From, To), Block);
          }))
        return true;
    }
  }
  return false;
}

bool spirv::troublesPoCL(Function &Kernel) {
  CycleInfo Cycles;
  Cycles.compute(Kernel);
  const PostDominatorTree After(Kernel);
  const LaunchKind Kind = cantFail(KernelInfo::readFrom(Kernel)).Kind;
  const bool MayFault = any_of(instructions(Kernel), [](const Instruction &I) {
    return builtinOf(I) == Builtin::FaultAt;
  });
  for (Instruction &I : instructions(Kernel))
    if (isCollective(I) &&
        (Kind != LaunchKind::__nd_range || MayFault || isImplicitBarrier(I) ||
         Cycles.getCycle(I.getParent()) ||
         !After.dominates(I.getParent(), &Kernel.getEntryBlock())))
      return true;
  // All of a range kernel lies below the test of its id.
  return Kind == LaunchKind::__nd_range &&
         mayGetStrayBarriers(Kernel, Cycles, After);
}
