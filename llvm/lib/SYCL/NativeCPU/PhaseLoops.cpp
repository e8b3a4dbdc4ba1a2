//===- PhaseLoops.cpp - Loops of its own for each phase -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The turns are first built as a model that nothing runs, with placeholders
/// for the ids and the frame. Each phase copies the part that it can reach.
//===----------------------------------------------------------------------===//

#include "EntryBuilder.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

void EntryBuilder::openModelTurn() {
  State = B.CreateAlloca(B.getInt32Ty());
  Value *RowEnd =
      loadWord(B, Entry->getArg(WorkParameter), offsetof(abi::Box, End));
  BasicBlock *Turn = newBlock("turn");
  B.CreateBr(Turn);
  B.SetInsertPoint(Turn);
  for (unsigned Dimension : {0, 1, 2})
    Ids[Dimension] = Dimension < Info.Dimensions
                         ? B.CreateFreeze(PoisonValue::get(B.getInt64Ty()))
                         : B.getInt64(0);
  Frame = B.CreateFreeze(PoisonValue::get(B.getPtrTy()));
  startTurn(RowEnd);
}

/// \p Starts has a block for each phase, and last one that returns.
void EntryBuilder::emitPhase(unsigned Number, ArrayRef<BasicBlock *> Starts) {
  BasicBlock *First =
      Dispatch->findCaseValue(B.getInt32(Number))->getCaseSuccessor();
  df_iterator_default_set<BasicBlock *> Seen;
  Seen.insert(TurnEnd);
  SmallVector<BasicBlock *> Model;
  for (BasicBlock *Block : depth_first_ext(First, Seen))
    Model.push_back(Block);

  B.SetInsertPoint(Starts[Number]);
  MapVector<Value *, Value *> Inherited;
  SmallSetVector<uint32_t, 4> Successors;
  for (BasicBlock *Block : Model) {
    if (NextStates.contains(Block->getTerminator()))
      Successors.insert(NextStates.at(Block->getTerminator()));
    for (Instruction &I : *Block)
      if (auto *Load = dyn_cast<LoadInst>(&I))
        if (Value *Own = Load->getPointerOperand();
            InGroup.contains(Own) && !Inherited.contains(Own))
          Inherited[Own] = B.CreateLoad(Load->getType(), InGroup.at(Own));
  }

  Value *Ends[3], *Strides[3], *Stride = B.getInt64(Built.PrivateBytesPerUnit);
  auto StepOf = [&](unsigned Dimension) {
    return Dimension == 0 ? Built.Plan.Width : 1;
  };
  for (unsigned Dimension : seq(Info.Dimensions)) {
    Ends[Dimension] = loadWord(B, Entry->getArg(WorkParameter),
                               offsetof(abi::Box, End), Dimension);
    Strides[Dimension] = Stride;
    Value *Rounded =
        B.CreateAdd(Ends[Dimension], B.getInt64(StepOf(Dimension) - 1));
    Stride =
        B.CreateMul(Stride, B.CreateLShr(Rounded, Log2_32(StepOf(Dimension))));
  }
  // A row of a tile is seldom more than a unit or two. Going down the columns
  // makes the inner loop long, and keeps what they share in registers.
  auto Order = to_vector<3>(reverse(seq(Info.Dimensions)));
  if (Order.size() > 1 && !InPhases->UsesGlobalMemory[Number])
    std::swap(Order.back(), Order[Order.size() - 2]);

  SmallVector<std::pair<IdLoop, PHINode *>, 3> Nest;
  // Through a pointer's phis, alias analysis would lose sight of the frames.
  Value *Offset = B.getInt64(0);
  for (unsigned Dimension : Order) {
    BasicBlock *Before = B.GetInsertBlock();
    PHINode *Id = enterLoop("items", B.getInt64(0));
    PHINode *Current = B.CreatePHI(B.getInt64Ty(), 2);
    Current->addIncoming(std::exchange(Offset, Current), Before);
    Nest.push_back({{Id, Ends[Dimension], StepOf(Dimension)}, Current});
  }
  Value *OwnFrame =
      B.CreateInBoundsPtrAdd(Entry->getArg(PrivateParameter), Offset, "frame");
  for (auto [Own, Value] : Inherited)
    B.CreateStore(Value, Own);

  ValueToValueMapTy Copies;
  BasicBlock *Turn = CloneBasicBlock(Dispatch->getParent(), Copies, "", Entry);
  B.CreateBr(Turn);
  Turn->getTerminator()->eraseFromParent();
  BranchInst::Create(First, Turn)->setDebugLoc(B.getCurrentDebugLocation());
  SmallVector<BasicBlock *> Blocks = {Turn};
  for (BasicBlock *Block : Model) {
    Blocks.push_back(CloneBasicBlock(Block, Copies, "", Entry));
    Copies[Block] = Blocks.back();
    for (PHINode &Phi : Blocks.back()->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned Index) {
            return !Seen.contains(Phi.getIncomingBlock(Index));
          },
          /*DeletePHIIfEmpty=*/false);
  }
  auto Fill = [&](Value *Placeholder, Value *Real) {
    auto *Copy = cast<Instruction>(Copies[Placeholder]);
    Copies[Placeholder] = Real;
    Copy->eraseFromParent();
  };
  Fill(Frame, OwnFrame);
  for (auto [Dimension, Loop] : zip(Order, Nest))
    Fill(Ids[Dimension], Loop.first.Id);
  B.SetInsertPoint(newBlock("next"));
  Copies[TurnEnd] = B.GetInsertBlock();
  remapInstructionsInBlocks(Blocks, Copies);

  for (auto [Dimension, Loop] : zip(reverse(Order), reverse(Nest))) {
    Loop.second->addIncoming(B.CreateAdd(Loop.second, Strides[Dimension]),
                             B.GetInsertBlock());
    closeLoop(Loop.first);
  }
  auto StartOf = [&](uint32_t Next) {
    return Next == abi::Finished ? Starts.back() : Starts[Next];
  };
  BasicBlock *Otherwise =
      StartOf(Successors.empty() ? abi::Finished : Successors.pop_back_val());
  SwitchInst *GoOn =
      B.CreateSwitch(B.CreateLoad(B.getInt32Ty(), State), Otherwise);
  for (uint32_t Next : Successors)
    GoOn->addCase(B.getInt32(Next), StartOf(Next));
}

void EntryBuilder::emitPhases() {
  SmallVector<BasicBlock *> Starts;
  while (Starts.size() <= Waits.size())
    Starts.push_back(newBlock("phase"));
  Starts.push_back(newBlock("end"));
  for (unsigned Number : seq<unsigned>(Waits.size() + 1))
    emitPhase(Number, Starts);
  B.SetInsertPoint(Starts.back());
  B.CreateRetVoid();
  B.SetInsertPoint(TurnEnd);
  B.CreateUnreachable();
  Entry->getEntryBlock().getTerminator()->setSuccessor(0, Starts.front());
  EliminateUnreachableBlocks(*Entry);
}
