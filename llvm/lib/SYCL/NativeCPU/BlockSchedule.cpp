//===- BlockSchedule.cpp - The order in which lanes take turns ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "BlockSchedule.h"
#include "llvm/ADT/PostOrderIterator.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

BlockSchedule::BlockSchedule(Function &F) : Tree(F), Loops(Tree) {
  orderBlocks(F);
  All.resize(Order.size());
  for (auto [Block, Known] : zip(Order, All))
    Known.Rejoins = findRejoined(Block);
  update();
}

void BlockSchedule::orderBlocks(Function &F) {
  struct Followers {
    SmallVector<BasicBlock *, 2> InLoop, AfterLoop;
  };
  DenseMap<BasicBlock *, Followers> Children;
  const ReversePostOrderTraversal<Function *> Forward(&F);
  for (BasicBlock *Block : drop_begin(Forward)) {
    BasicBlock *Parent = Tree[Block]->getIDom()->getBlock();
    const Loop *Left = nullptr;
    for (const Loop *L = Loops[Parent]; L && !L->contains(Block);
         L = L->getParentLoop())
      Left = L;
    if (Left)
      Children[Left->getHeader()].AfterLoop.push_back(Block);
    else
      Children[Parent].InLoop.push_back(Block);
  }
  for (SmallVector<BasicBlock *> Stack = {&F.getEntryBlock()};
       !Stack.empty();) {
    BasicBlock *Block = Stack.pop_back_val();
    Index[Block] = Order.size();
    Order.push_back(Block);
    const Followers &Next = Children[Block];
    append_range(Stack, reverse(Next.AfterLoop));
    append_range(Stack, reverse(Next.InLoop));
  }
}

BasicBlock *BlockSchedule::findRejoined(BasicBlock *Block) const {
  if (Loops.isLoopHeader(Block))
    return nullptr;
  const DomTreeNode *Above = Tree[Block]->getIDom();
  while (Above && Loops[Above->getBlock()] != Loops[Block])
    Above = Above->getIDom();
  if (!Above)
    return nullptr;
  const unsigned First = Index.lookup(Above->getBlock());
  const unsigned Last = Index.lookup(Block);
  auto Escapes = [&](const BasicBlock *Target) {
    return Index.lookup(Target) <= First || Index.lookup(Target) > Last;
  };
  for (const BasicBlock *Between : blocks().slice(First, Last - First))
    if (succ_empty(Between) || any_of(successors(Between), Escapes))
      return nullptr;
  return Above->getBlock();
}

bool BlockSchedule::markDivergent(const BasicBlock *Block) {
  return !std::exchange(All[Index.lookup(Block)].Divergent, true);
}

/// Lets the lanes of one block go to \p Targets together. Returns whether a
/// block that has already been visited learnt something.
bool BlockSchedule::send(unsigned From, ArrayRef<BasicBlock *> Targets) {
  BitVector Waiting = All[From].Waiting;
  Facts *Header = nullptr;
  for (const BasicBlock *Target : Targets) {
    const unsigned To = Index.lookup(Target);
    if (To <= From)
      Header = &All[To];
    else
      Waiting.set(To);
  }
  const bool Changed = Header && Waiting.test(Header->Waiting);
  if (Header)
    Header->Waiting |= Waiting;
  if (Waiting.none() || (Header && Targets.size() == 1))
    return Changed;
  const unsigned Next = Waiting.find_first();
  for (const BasicBlock *Target : Targets)
    if (const unsigned To = Index.lookup(Target); To > From)
      All[To].MayBeEmpty |= Targets.size() > 1 || To != Next;

  All[Next].Waiting |= Waiting.reset(Next);
  return Changed;
}

void BlockSchedule::update() {
  for (Facts &Known : All) {
    Known.Waiting = BitVector(All.size());
    Known.MayBeEmpty = false;
  }
  for (bool Changed = true; std::exchange(Changed, false);)
    for (auto [From, Block] : enumerate(Order)) {
      const SmallVector<BasicBlock *, 2> Targets(successors(Block));
      if (All[From].MayBeEmpty)
        send(From, {});
      if (All[From].Divergent || Targets.empty())
        Changed |= send(From, Targets);
      else
        for (BasicBlock *Target : Targets)
          Changed |= send(From, Target);
    }
  for (auto [Block, Known] : zip(Order, All))
    Known.MaskOwner = findMaskOwner(Block);
}

BasicBlock *BlockSchedule::findMaskOwner(BasicBlock *Block) const {
  if (const BasicBlock *Above = at(Block).Rejoins)
    return maskOwner(Above);
  if (at(Block).MayBeEmpty || pred_empty(Block))
    return Block;
  if (Loops.isLoopHeader(Block)) {
    SmallVector<BasicBlock *> Exits;
    Loops[Block]->getExitBlocks(Exits);
    const bool LosesLanes = any_of(
        Exits, [&](const BasicBlock *Exit) { return mayWaitAt(Exit, Block); });
    return LosesLanes ? Block : maskOwner(Loops[Block]->getLoopPredecessor());
  }
  BasicBlock *Shared = maskOwner(*pred_begin(Block));
  return all_of(
             predecessors(Block),
             [&](const BasicBlock *From) { return maskOwner(From) == Shared; })
             ? Shared
             : Block;
}

bool BlockSchedule::isJoin(const BasicBlock *Block) const {
  return any_of(predecessors(Block),
                [&](const BasicBlock *From) { return mayWaitAt(Block, From); });
}

BasicBlock *BlockSchedule::next(const BasicBlock *Block,
                                ArrayRef<BasicBlock *> Targets) const {
  unsigned Earliest = at(Block).Waiting.find_first();
  for (const BasicBlock *Target : Targets)
    if (!isBackEdge(Block, Target))
      Earliest = std::min(Earliest, Index.lookup(Target));
  return Earliest < Order.size() ? Order[Earliest] : nullptr;
}
