//===- WidenControlFlow.cpp - Branches into masks -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An edge writes its lanes and phi values to variables of its target, and
/// jumps where the schedule says. The variables become SSA values at the end.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

BasicBlock *Widener::newBlock(const Twine &Name) {
  return BasicBlock::Create(F.getContext(), Name, &F);
}

/// Null stands for the end of the function.
BasicBlock *Widener::startOf(BasicBlock *Block) {
  BasicBlock *&Start = Starts[Block];
  if (Start)
    return Start;
  Start = newBlock(Block ? Block->getName() : "end");
  if (!Block)
    ReturnInst::Create(F.getContext(), Start);
  return Start;
}

AllocaInst *Widener::newSlot(Type *T) {
  return IRBuilder<>(Prologue, Prologue->begin()).CreateAlloca(T);
}

ArrayRef<AllocaInst *> Widener::variablesOf(Value *PhiOrBlock) {
  SmallVector<AllocaInst *, 1> &Slots = Variables[PhiOrBlock];
  if (!Slots.empty())
    return Slots;
  if (isa<BasicBlock>(PhiOrBlock)) {
    Slots.push_back(newSlot(B.getInt32Ty()));
    IRBuilder<>(Prologue->getTerminator())
        .CreateStore(B.getInt32(0), Slots.back());
  } else {
    // The vectors come first, then the first lane, and then whether the
    // others follow from it.
    const Shape S = Facts.of(PhiOrBlock);
    SmallVector<Type *> Leaves;
    if (!S.isExact())
      flatten(PhiOrBlock->getType(), Leaves);
    for (Type *Leaf : Leaves)
      Slots.push_back(newSlot(widen(Leaf)));
    if (S.Is == Shape::Affine)
      Slots.push_back(newSlot(PhiOrBlock->getType()));
    if (S.isLoose())
      Slots.push_back(newSlot(B.getInt1Ty()));
  }
  append_range(AllVariables, Slots);
  return Slots;
}

void Widener::enterBlock(BasicBlock &Block) {
  const BlockSchedule &Schedule = Facts.schedule();
  BasicBlock *Start = startOf(&Block);
  Start->moveAfter(&F.back());
  B.SetInsertPoint(Start);
  B.SetCurrentDebugLocation(Block.getFirstNonPHIIt()->getDebugLoc());
  // Resetting a variable keeps it from living on around a loop.
  auto Take = [&](AllocaInst *Variable, Constant *Reset) {
    Value *Taken = B.CreateLoad(Reset->getType(), Variable);
    B.CreateStore(Reset, Variable);
    return Taken;
  };
  for (PHINode &Phi : Block.phis()) {
    Wide Values;
    for (AllocaInst *Variable : variablesOf(&Phi))
      Values.push_back(
          Take(Variable, PoisonValue::get(Variable->getAllocatedType())));
    if (Facts.of(&Phi).isLoose())
      PhisOnLine[&Phi] = Values.pop_back_val();
    if (Facts.of(&Phi).Is == Shape::Affine)
      Scalars[&Phi] = Values.pop_back_val();
    Vectors[&Phi] = Values;
  }

  BasicBlock *Owner = Schedule.maskOwner(&Block);
  FirstLaneIsActive = pred_empty(Owner);
  if (!Masks.contains(Owner))
    Masks[Owner] = Take(variablesOf(Owner).front(), B.getInt32(0));
  Active = Masks.lookup(Owner);
  if (Schedule.needsGuard(&Block)) {
    BasicBlock *Body = newBlock(Block.getName() + ".active");
    B.CreateCondBr(B.CreateIsNotNull(Active), Body,
                   startOf(Schedule.next(&Block)));
    B.SetInsertPoint(Body);
  }
}

void Widener::sendLanes(BasicBlock &From, BasicBlock &To, Value *Lanes) {
  const bool OthersWait = Facts.schedule().mayWaitAt(&To, &From);
  for (PHINode &Phi : To.phis()) {
    Value *Incoming = Phi.getIncomingValueForBlock(&From);
    Wide Values = Facts.of(&Phi).isExact() ? Wide() : wide(Incoming);
    if (Facts.of(&Phi).Is == Shape::Affine)
      Values.push_back(scalar(Incoming));
    if (Facts.of(&Phi).isLoose()) {
      WrapTest Test{firstActiveLane()};
      Values.push_back(isOnLine(Test, Incoming));
    }
    assert((!OthersWait || Facts.of(&Phi).Is == Shape::Varying) &&
           "lanes that meet may bring different values");
    for (auto [Variable, Sent] : zip_equal(variablesOf(&Phi), Values)) {
      Value *Merged = Sent;
      if (OthersWait)
        Merged = choose(Lanes, Sent, B.CreateLoad(Sent->getType(), Variable));
      B.CreateStore(Merged, Variable);
    }
  }
  if (Facts.schedule().maskOwner(&To) != &To)
    return;
  AllocaInst *Variable = variablesOf(&To).front();
  if (OthersWait)
    Lanes = B.CreateOr(Lanes, B.CreateLoad(B.getInt32Ty(), Variable));
  B.CreateStore(Lanes, Variable);
}

void Widener::leaveBlock(BasicBlock &Block) {
  const BlockSchedule &Schedule = Facts.schedule();
  const SmallVector<BasicBlock *, 2> Targets(successors(&Block));
  B.SetCurrentDebugLocation(Block.getTerminator()->getDebugLoc());
  auto SendAll = [&](BasicBlock *To) {
    sendLanes(Block, *To, Active);
    B.CreateBr(startOf(
        Schedule.isBackEdge(&Block, To) ? To : Schedule.next(&Block, To)));
  };
  if (Targets.empty()) {
    B.CreateBr(startOf(Schedule.next(&Block)));
    return;
  }
  assert(isa<BranchInst>(Block.getTerminator()) && "a switch was left");
  if (Targets.size() == 1)
    return SendAll(Targets[0]);

  Value *Condition = cast<BranchInst>(Block.getTerminator())->getCondition();
  if (!Schedule.isDivergent(&Block)) {
    BasicBlock *Edges[] = {newBlock("then"), newBlock("else")};
    B.CreateCondBr(scalar(Condition), Edges[0], Edges[1]);
    for (auto [Edge, To] : zip(Edges, Targets)) {
      B.SetInsertPoint(Edge);
      SendAll(To);
    }
    return;
  }

  Value *Taken = B.CreateAnd(maskOf(Condition), Active);
  Value *const Parts[] = {Taken, B.CreateXor(Taken, Active)};
  for (auto [Lanes, To] : zip(Parts, Targets))
    sendLanes(Block, *To, Lanes);
  BasicBlock *Next = startOf(Schedule.next(&Block, Targets));
  for (auto [Lanes, To] : zip(Parts, Targets))
    if (Schedule.isBackEdge(&Block, To)) {
      B.CreateCondBr(B.CreateIsNotNull(Lanes), startOf(To), Next);
      return;
    }
  B.CreateBr(Next);
}

/// Emits two ways to one result, between which the whole unit chooses.
Wide Widener::mostly(Value *IsUsual, function_ref<Wide()> Usual,
                     function_ref<Wide()> Rare, unsigned Odds) {
  BasicBlock *UsualWay = newBlock("usual"), *RareWay = newBlock("rare");
  BasicBlock *After = newBlock("either");
  B.CreateCondBr(IsUsual, UsualWay, RareWay,
                 MDBuilder(F.getContext()).createBranchWeights(Odds, 1));
  B.SetInsertPoint(UsualWay);
  Wide Result = Usual();
  UsualWay = B.CreateBr(After)->getParent();
  B.SetInsertPoint(RareWay);
  Spills.clear();
  const Wide Others = Rare();
  RareWay = B.CreateBr(After)->getParent();
  B.SetInsertPoint(After);
  for (auto [Leaf, Other] : zip(Result, Others)) {
    PHINode *Merged = B.CreatePHI(Leaf->getType(), 2);
    Merged->addIncoming(Leaf, UsualWay);
    Merged->addIncoming(Other, RareWay);
    Leaf = Merged;
  }
  return Result;
}

void Widener::run() {
  assert(isPowerOf2_32(Width) && Width <= 32 && "a mask has 32 bits");
  if (Built.Plan.IsUsual)
    findStreams();
  const SmallVector<BasicBlock *> Originals(make_pointer_range(F));
  Prologue = BasicBlock::Create(F.getContext(), "unit", &F, Originals.front());
  B.SetInsertPoint(BranchInst::Create(startOf(Originals.front()), Prologue));
  Masks[Originals.front()] = Built.Plan.Flags & abi::FullUnits
                                 ? allLanes()
                                 : lanesBelow(F.getArg(RemainingParameter));

  for (BasicBlock *Block : Facts.schedule().blocks()) {
    enterBlock(*Block);
    for (Instruction &I : *Block)
      if (!isa<PHINode>(I) && !I.isTerminator())
        emit(I);
    leaveBlock(*Block);
  }

  for (BasicBlock *Block : Originals)
    Block->dropAllReferences();
  for (BasicBlock *Block : Originals)
    Block->eraseFromParent();
  removeUnreachableBlocks(F);
  DominatorTree Tree(F);
  PromoteMemToReg(AllVariables, Tree);
}
