//===- DriverFaults.cpp - What CPU drivers miscompile ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A CPU driver turns work-items into loops or lanes, and for that it has to
/// know which values and branches they share. PoCL 7 and Intel's runtime both
/// get that wrong in tangled code, and say nothing. So only the shapes that
/// they have been seen to get right are left to them.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "Passes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/ValueTracking.h"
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

/// Whether \p I may hold branches by the time that the driver vectorises it.
static bool hidesBranches(const Instruction &I) {
  if (const auto *Call = dyn_cast<CallInst>(&I); Call && !builtinOf(I))
    return isa<MemIntrinsic>(I) ||
           (Call->getCalledFunction() &&
            !Call->getCalledFunction()->isDeclaration());
  return (I.isIntDivRem() ||
          isa<FPToUIInst, FPToSIInst, UIToFPInst, SIToFPInst>(I)) &&
         std::max(I.getType()->getScalarSizeInBits(),
                  I.getOperand(0)->getType()->getScalarSizeInBits()) > 64;
}

/// Whether \p I may become a memset of a private array. Intel's runtime 2026.2
/// can drop that when it vectorises, and then reads what was on the stack.
static bool fillsPrivateArray(Instruction &I) {
  Value *Filled = nullptr;
  if (auto *Set = dyn_cast<MemSetInst>(&I))
    Filled = Set->getDest();
  else if (auto *Copy = dyn_cast<MemTransferInst>(&I);
           Copy && isa<Constant>(getUnderlyingObject(Copy->getSource())))
    Filled = Copy->getDest();
  else if (auto *Store = dyn_cast<StoreInst>(&I);
           Store &&
           isBytewiseValue(Store->getValueOperand(), I.getDataLayout()))
    Filled = Store->getPointerOperand();
  SmallVector<const Value *> Objects;
  if (Filled)
    getUnderlyingObjects(Filled, Objects);
  return any_of(Objects, IsaPred<AllocaInst>);
}

namespace {

class TroubleFinder {
public:
  explicit TroubleFinder(Function &Kernel)
      : Kernel(Kernel), Before(Kernel), After(Kernel) {
    Cycles.compute(Kernel);
  }
  uint32_t run();

private:
  void checkInstructions();
  void checkRegion(BasicBlock *From);

  Function &Kernel;
  const DominatorTree Before;
  const PostDominatorTree After;
  CycleInfo Cycles;
  uint32_t Troubled = 0;
  size_t BlocksVisited = 0;
};

} // namespace

static constexpr uint32_t Both = image::ForPoCL | image::ForIntelCPU;

void TroubleFinder::checkInstructions() {
  const bool HasGroups =
      cantFail(KernelInfo::readFrom(Kernel)).Kind == LaunchKind::__nd_range;
  const bool MayFault = any_of(instructions(Kernel), [](const Instruction &I) {
    return builtinOf(I) == Builtin::FaultAt;
  });
  for (Instruction &I : instructions(Kernel)) {
    const Cycle *Around = Cycles.getCycle(I.getParent());
    if ((hidesBranches(I) && !isa<MemIntrinsic>(I)) || fillsPrivateArray(I) ||
        (Around && !Around->isReducible()))
      Troubled |= image::ForIntelCPU;
    // PoCL repeats a load after a barrier, rather than keep its value. It puts
    // barriers of its own into the loops that a whole group reaches.
    if (isCollective(I) || (HasGroups && (Around || hidesBranches(I))))
      Troubled |= image::ForPoCL;
    if (isCollective(I) && (!HasGroups || MayFault || isImplicitBarrier(I)))
      Troubled |= Both;
  }
}

/// Checks the blocks that work-items run apart after parting at \p From.
void TroubleFinder::checkRegion(BasicBlock *From) {
  BasicBlock *Join = After.getNode(From)->getIDom()->getBlock();
  // Work-items that leave a loop at different times make all of it the region.
  const Cycle *Around = Cycles.getCycle(From);
  const BasicBlock *Head = From;
  if (Around && !(Join && Around->contains(Join))) {
    Head = Around->getHeader();
    Around = Around->getParentCycle();
  }
  // Intel's vectoriser takes a phi for uniform, or loses lanes, unless the
  // region has one way in and one way out.
  if ((Join ? Cycles.getCycle(Join) : nullptr) != Around ||
      (Join && !Join->phis().empty() && !Before.dominates(Head, Join)))
    Troubled |= image::ForIntelCPU;

  SetVector<BasicBlock *> Region(from_range, successors(From));
  for (size_t Next = 0; Next < Region.size(); ++Next, ++BlocksVisited) {
    BasicBlock *Block = Region[Next];
    if (Block == Join)
      continue;
    Region.insert_range(successors(Block));
    if (!Before.dominates(Head, Block) || any_of(*Block, isCollective))
      Troubled |= image::ForIntelCPU;
    // PoCL adds barriers to an inner loop that it takes all work-items to
    // reach. It sees that they may not only below an edge of the branch.
    const Cycle *Inner = Cycles.getCycle(Block);
    if (((Inner && !Inner->contains(From)) || any_of(*Block, hidesBranches)) &&
        none_of(successors(From), [&](BasicBlock *To) {
          return Before.dominates(BasicBlockEdge(From, To), Block);
        }))
      Troubled |= image::ForPoCL;
  }
}

uint32_t TroubleFinder::run() {
  checkInstructions();
  // Regions may overlap so much that checking them would be quadratic.
  const size_t MostVisits = 64 * Kernel.size();
  for (Instruction *Branch : divergentBranchesOf(Kernel, Cycles)) {
    if (Troubled == Both || BlocksVisited > MostVisits)
      return Both;
    checkRegion(Branch->getParent());
  }
  return Troubled;
}

uint32_t spirv::findTroubledDrivers(Function &Kernel) {
  return TroubleFinder(Kernel).run();
}
