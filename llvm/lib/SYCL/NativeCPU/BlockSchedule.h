//===- BlockSchedule.h - The order in which lanes take turns ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// When the lanes of a unit disagree at a branch, the unit runs the earliest
/// block that has lanes, and the other lanes wait. Which blocks may have
/// waiting lanes is known at compile time, so each edge gets a fixed target,
/// and branches on which all lanes agree stay as they are. This is partial
/// linearisation, extended to loops that lanes leave at different times.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NATIVECPU_BLOCKSCHEDULE_H
#define SCYTHE_LLVM_LIB_SYCL_NATIVECPU_BLOCKSCHEDULE_H

#include "llvm/ADT/BitVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace llvm::scythe::cpu {

/// The function must be reducible and in loop-simplify form, with no switch.
class BlockSchedule {
public:
  explicit BlockSchedule(Function &F);

  /// Topological but for back edges. A loop is contiguous, and so is what a
  /// block dominates within its loop.
  ArrayRef<BasicBlock *> blocks() const { return Order; }
  const LoopInfo &loops() const { return Loops; }

  /// Returns false if it was marked already. update() must follow.
  bool markDivergent(const BasicBlock *Block);
  void update();

  bool isDivergent(const BasicBlock *Block) const {
    return at(Block).Divergent;
  }
  bool isBackEdge(const BasicBlock *From, const BasicBlock *To) const {
    return Index.lookup(To) <= Index.lookup(From);
  }
  /// Whether other lanes may wait at \p Target while \p Running runs.
  bool mayWaitAt(const BasicBlock *Target, const BasicBlock *Running) const {
    return at(Running).Waiting.test(Index.lookup(Target));
  }
  /// Whether lanes that came by different edges, or at different times, meet.
  bool isJoin(const BasicBlock *Block) const;
  /// What runs after \p Block has sent its lanes forward to \p Targets; null if
  /// no lane is left.
  BasicBlock *next(const BasicBlock *Block,
                   ArrayRef<BasicBlock *> Targets = {}) const;

  /// The earliest block that is known to have the same lanes.
  BasicBlock *maskOwner(const BasicBlock *Block) const {
    return at(Block).MaskOwner;
  }
  /// Whether the block's turn can come while it has no lanes.
  bool needsGuard(const BasicBlock *Block) const {
    return at(Block).MayBeEmpty && maskOwner(Block) == Block;
  }

private:
  struct Facts {
    BitVector Waiting;
    /// A dominator all of whose lanes come here in the same iteration.
    BasicBlock *Rejoins = nullptr;
    BasicBlock *MaskOwner = nullptr;
    bool Divergent = false, MayBeEmpty = false;
  };

  const Facts &at(const BasicBlock *Block) const {
    return All[Index.lookup(Block)];
  }
  void orderBlocks(Function &F);
  BasicBlock *findRejoined(BasicBlock *Block) const;
  bool send(unsigned From, ArrayRef<BasicBlock *> Targets);
  BasicBlock *findMaskOwner(BasicBlock *Block) const;

  DominatorTree Tree;
  LoopInfo Loops;
  SmallVector<BasicBlock *, 16> Order;
  DenseMap<const BasicBlock *, unsigned> Index;
  std::vector<Facts> All;
};

} // namespace llvm::scythe::cpu

#endif // SCYTHE_LLVM_LIB_SYCL_NATIVECPU_BLOCKSCHEDULE_H
