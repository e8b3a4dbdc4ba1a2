//===- WorkItemLoops.cpp - Loops over work-items and barriers -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Puts an item function inside loops over its box of ids. A barrier ends the
/// turn of a unit, which notes in its frame where to go on, and the loops run
/// again until every unit has finished. So no code is copied, and barriers may
/// stand in any control flow. Scalar code with sub-group collectives returns at
/// each wait instead, and the runtime takes the turns.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "../Common/KernelFacts.h"
#include "NativeCPU.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

/// Larger arrays go to private memory, which needs no change of stack.
static constexpr uint64_t MaxStackBytes = 16384;

namespace {

class EntryBuilder {
public:
  explicit EntryBuilder(Variant &Built)
      : Built(Built), Item(*Built.Entry),
        Info(cantFail(KernelInfo::readFrom(Item))), B(Item.getContext()) {}
  void run();

private:
  /// A loop whose body is still being written.
  struct IdLoop {
    PHINode *Id;
    Value *End;
    unsigned Step;
  };

  BasicBlock *newBlock(const Twine &Name) {
    return BasicBlock::Create(B.getContext(), Name, Entry);
  }
  Value *fieldOf(Value *Base, uint64_t Offset) {
    return B.CreateConstInBoundsGEP1_64(B.getInt8Ty(), Base, Offset);
  }
  Value *itemField(size_t Offset) {
    return fieldOf(Entry->getArg(WorkParameter), Offset);
  }
  void findWaits();
  void createEntry();
  void openLoops();
  void closeLoops();
  void lowerSubGroupIds();
  void endTurn(uint32_t NextState);
  void cutAt(CallInst &Wait, uint32_t NextState);
  Value *exchangeWithSubGroup(CallInst &Wait, BasicBlock *Resume);
  uint64_t reserve(uint64_t Bytes, Align Boundary);
  void placeStackSlots();
  Value *computeAgain(Value *V, const DominatorTree &Tree);
  std::function<Value *()> save(Instruction &Def);
  void saveValuesAcrossWaits();

  Variant &Built;
  Function &Item;
  const KernelInfo Info;
  IRBuilder<> B;
  Function *Entry = nullptr;
  SmallVector<CallInst *> Waits;
  bool IsStepped = false, HasRounds = false;

  SmallVector<IdLoop, 3> Loops;
  Value *Ids[3] = {};
  /// A round gives each unit of the work-group one turn.
  PHINode *IsFirstRound = nullptr;
  AllocaInst *AnyWaits = nullptr, *NextFrame = nullptr;
  Value *Frame = nullptr, *State = nullptr;
  uint64_t FrameBytes = 0;
  Align FrameAlign;
  SwitchInst *Dispatch = nullptr;
  BasicBlock *Body = nullptr, *TurnEnd = nullptr;
};

} // namespace

void EntryBuilder::findWaits() {
  removeUnreachableBlocks(Item);
  // The earliest state goes on first. Lanes at a sub-group function must wait
  // for those at an implicit barrier, even in the loop's previous turn.
  SmallVector<CallInst *> Explicit;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Item))
    for (Instruction &I : *Block)
      if (isCollective(I)) {
        (isImplicitBarrier(I) ? Waits : Explicit).push_back(cast<CallInst>(&I));
        IsStepped |= builtinOf(I) != Builtin::WorkGroupBarrier;
      }
  append_range(Waits, Explicit);
  assert((Waits.empty() || Info.Kind == LaunchKind::__nd_range) &&
         "only the work-items of a group can wait for each other");
  assert((!IsStepped || Built.Plan.Width == 1) && "a unit is a sub-group");
  HasRounds = !Waits.empty() && !IsStepped;
  Built.Flags |= (IsStepped ? uint32_t(abi::Stepped) : 0) |
                 (Waits.empty() ? 0 : uint32_t(abi::HasBarriers));
}

void EntryBuilder::createEntry() {
  Body = &Item.getEntryBlock();
  Entry = &withParameters(
      Item, Item.getFunctionType()->params().take_front(IdParameter));
  for (auto [Old, New] : zip(Item.args(), Entry->args())) {
    Old.replaceAllUsesWith(&New);
    New.takeName(&Old);
    if (!IsStepped || New.getArgNo() != WorkParameter)
      Entry->addParamAttrs(New.getArgNo(),
                           AttrBuilder(B.getContext(), Old.getAttributes()));
  }
  // A stepped work-item may hold pointers into its frame from an earlier call.
  if (!IsStepped)
    Entry->addParamAttr(PrivateParameter, Attribute::NoAlias);
  B.SetInsertPoint(BasicBlock::Create(B.getContext(), "start", Entry, Body));
  if (DISubprogram *Scope = Entry->getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(B.getContext(), 0, 0, Scope));
}

void EntryBuilder::openLoops() {
  Value *Work = Entry->getArg(WorkParameter);
  Frame = Entry->getArg(PrivateParameter);
  auto Enter = [&](const Twine &Name, Value *First) {
    BasicBlock *Before = B.GetInsertBlock(), *Header = newBlock(Name);
    B.CreateBr(Header);
    B.SetInsertPoint(Header);
    PHINode *Current = B.CreatePHI(First->getType(), 2);
    Current->addIncoming(First, Before);
    return Current;
  };
  if (HasRounds) {
    AnyWaits = B.CreateAlloca(B.getInt1Ty());
    NextFrame = B.CreateAlloca(B.getPtrTy());
    IsFirstRound = Enter("round", B.getTrue());
    B.CreateStore(B.getFalse(), AnyWaits);
    B.CreateStore(Frame, NextFrame);
  }

  const unsigned Dimensions =
      Info.Kind == LaunchKind::__single_task ? 0 : Info.Dimensions;
  static_assert(offsetof(abi::Box, Begin) == offsetof(abi::Item, LocalId));
  for (unsigned Dimension : {2, 1, 0}) {
    Value *&Id = Ids[Dimension] = B.getInt64(0);
    if (Dimension >= Dimensions)
      continue;
    if (IsStepped || Info.Kind == LaunchKind::__range)
      Id = loadWord(B, Work, offsetof(abi::Box, Begin), Dimension);
    if (IsStepped)
      continue;
    Value *End = loadWord(B, Work, offsetof(abi::Box, End), Dimension);
    Loops.push_back(
        {Enter("items", Id), End, Dimension == 0 ? Built.Plan.Width : 1});
    Id = Loops.back().Id;
  }
  for (unsigned Dimension : {0, 1, 2})
    Item.getArg(IdParameter + Dimension)->replaceAllUsesWith(Ids[Dimension]);
  if (Argument *Remaining = Item.getArg(RemainingParameter);
      !Remaining->use_empty())
    Remaining->replaceAllUsesWith(B.CreateSub(Loops.back().End, Ids[0]));

  Value *Now = B.getInt32(0);
  if (IsStepped) {
    State = itemField(offsetof(abi::Item, State));
    Now = B.CreateLoad(B.getInt32Ty(), State);
  } else if (HasRounds) {
    Frame = B.CreateLoad(B.getPtrTy(), NextFrame, "frame");
    State = fieldOf(Frame, reserve(sizeof(uint32_t), Align(4)));
    Now =
        B.CreateSelect(IsFirstRound, Now, B.CreateLoad(Now->getType(), State));
  }
  TurnEnd = newBlock("next");
  Dispatch = B.CreateSwitch(Now, State ? TurnEnd : Body);
  if (State)
    Dispatch->addCase(B.getInt32(0), Body);
}

void EntryBuilder::closeLoops() {
  auto Repeat = [&](PHINode *Current, Value *Next, Value *Again) {
    BasicBlock *After = newBlock("done");
    Current->addIncoming(Next, B.GetInsertBlock());
    B.CreateCondBr(Again, Current->getParent(), After);
    B.SetInsertPoint(After);
  };
  B.SetInsertPoint(TurnEnd);
  Built.PrivateBytesPerUnit = alignTo(FrameBytes, FrameAlign);
  if (HasRounds)
    B.CreateStore(fieldOf(Frame, Built.PrivateBytesPerUnit), NextFrame);
  for (const IdLoop &Loop : reverse(Loops)) {
    Value *Next = B.CreateNUWAdd(Loop.Id, B.getInt64(Loop.Step));
    Repeat(Loop.Id, Next, B.CreateICmpULT(Next, Loop.End));
  }
  if (HasRounds)
    Repeat(IsFirstRound, B.getFalse(), B.CreateLoad(B.getInt1Ty(), AnyWaits));
  B.CreateRetVoid();
}

void EntryBuilder::lowerSubGroupIds() {
  Value *Linear = nullptr;
  for (Instruction &I : make_early_inc_range(instructions(Entry))) {
    const std::optional<Builtin> Id = builtinOf(I);
    if (Id != Builtin::SubGroupId && Id != Builtin::SubGroupLocalId)
      continue;
    if (!Linear) {
      B.SetInsertPoint(Dispatch->getIterator());
      Linear = Ids[2];
      for (unsigned Dimension : {1, 0}) {
        Value *Size = loadWord(B, Entry->getArg(LaunchParameter),
                               offsetof(abi::Launch, GroupSize), Dimension);
        Linear = B.CreateAdd(B.CreateMul(Linear, Size), Ids[Dimension]);
      }
      Linear = B.CreateTrunc(Linear, B.getInt32Ty());
    }
    B.SetInsertPoint(&I);
    const unsigned Size = subGroupSizeOf(*Entry);
    I.replaceAllUsesWith(Id == Builtin::SubGroupId
                             ? B.CreateLShr(Linear, Log2_32(Size))
                             : B.CreateAnd(Linear, Size - 1));
    I.eraseFromParent();
  }
}

/// Replaces the terminator that the builder stands before.
void EntryBuilder::endTurn(uint32_t NextState) {
  Instruction *Terminator = B.GetInsertBlock()->getTerminator();
  if (State)
    B.CreateStore(B.getInt32(NextState), State);
  if (HasRounds && NextState != abi::Finished)
    B.CreateStore(B.getTrue(), AnyWaits);
  B.CreateBr(TurnEnd);
  Terminator->eraseFromParent();
}

Value *EntryBuilder::exchangeWithSubGroup(CallInst &Wait, BasicBlock *Resume) {
  const size_t Offers[] = {offsetof(abi::Item, Offered),
                           offsetof(abi::Item, SourceLane)};
  for (auto [Operand, Offset] : zip(Wait.args(), Offers))
    B.CreateStore(B.CreateZExt(Operand, B.getInt64Ty()), itemField(Offset));
  const IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(Resume->begin());
  Value *Answer = loadWord(B, Entry->getArg(WorkParameter),
                           builtinOf(Wait) == Builtin::SubGroupBallot
                               ? offsetof(abi::Item, Ballot)
                               : offsetof(abi::Item, Shuffled));
  return B.CreateTrunc(Answer, Wait.getType());
}

void EntryBuilder::cutAt(CallInst &Wait, uint32_t NextState) {
  BasicBlock *Before = Wait.getParent();
  BasicBlock *Resume = Before->splitBasicBlock(&Wait, "resume");
  B.SetInsertPoint(Before->getTerminator());
  if (!Wait.getType()->isVoidTy())
    Wait.replaceAllUsesWith(exchangeWithSubGroup(Wait, Resume));
  if (IsStepped && builtinOf(Wait) == Builtin::WorkGroupBarrier)
    NextState += abi::FirstBarrierState;
  endTurn(NextState);
  Dispatch->addCase(B.getInt32(NextState), Resume);
  Wait.eraseFromParent();
}

uint64_t EntryBuilder::reserve(uint64_t Bytes, Align Boundary) {
  FrameAlign = std::max(FrameAlign, Boundary);
  const uint64_t Offset = alignTo(FrameBytes, Boundary);
  FrameBytes = Offset + Bytes;
  return Offset;
}

void EntryBuilder::placeStackSlots() {
  uint64_t StackBytes = 0;
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : *Body)
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && isa<ConstantInt>(Slot->getArraySize()))
      Slots.push_back(Slot);
  for (AllocaInst *Slot : Slots) {
    const uint64_t Bytes = *Slot->getAllocationSize(Entry->getDataLayout());
    if (Slot->hasMetadata(TemporarySlot) ||
        (Waits.empty() && StackBytes + Bytes <= MaxStackBytes)) {
      StackBytes += Bytes;
      Slot->moveBefore(Entry->getEntryBlock().begin());
      continue;
    }
    for (User *U : make_early_inc_range(Slot->users()))
      if (auto *Lifetime = dyn_cast<LifetimeIntrinsic>(U))
        Lifetime->eraseFromParent();
    const Align Wanted = Slot->getAlign();
    const Align Given = std::min(Wanted, Align(abi::MemoryAlignment));
    const uint64_t Slack = Wanted.value() - Given.value();
    B.SetInsertPoint(Dispatch->getIterator());
    const uint64_t Offset = reserve(Bytes + Slack, Given) + Slack;
    Value *Address = fieldOf(Frame, Offset);
    if (Slack != 0)
      Address = B.CreateIntrinsic(B.getPtrTy(), Intrinsic::ptrmask,
                                  {Address, B.getInt64(-Wanted.value())});
    Slot->replaceAllUsesWith(Address);
    Slot->eraseFromParent();
  }
}

/// Whether \p V is as cheap to compute again, from what every turn has, as to
/// load.
static bool isCheap(const Value *V, const DominatorTree &Tree,
                    const Instruction *Turn, unsigned Depth = 2) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || Tree.dominates(I, Turn))
    return true;
  return Depth > 0 && isa<CastInst, GetElementPtrInst, BinaryOperator>(I) &&
         !I->getType()->isVectorTy() && !I->isIntDivRem() &&
         all_of(I->operands(), [&](const Value *Operand) {
           return isCheap(Operand, Tree, Turn, Depth - 1);
         });
}

Value *EntryBuilder::computeAgain(Value *V, const DominatorTree &Tree) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || Tree.dominates(I, Dispatch))
    return V;
  Instruction *Copy = I->clone();
  for (Use &Operand : Copy->operands())
    Operand = computeAgain(Operand, Tree);
  return B.Insert(Copy);
}

/// Returns what makes the value again at the builder's place.
std::function<Value *()> EntryBuilder::save(Instruction &Def) {
  // The back end is slow to pack and unpack a vector of flags.
  Type *T = Def.getType();
  Type *Stored = T->isIntOrIntVectorTy(1) ? T->getWithNewBitWidth(32) : T;
  const uint64_t Bytes = Entry->getDataLayout().getTypeAllocSize(Stored);
  const Align Boundary = commonAlignment(Align(64), Bytes);
  const uint64_t Offset = reserve(Bytes, Boundary);
  B.SetInsertPoint(*Def.getInsertionPointAfterDef());
  Value *Widened = B.CreateSExt(&Def, Stored);
  B.CreateAlignedStore(Widened, fieldOf(Frame, Offset), Boundary);
  return [=] {
    Value *Loaded =
        B.CreateAlignedLoad(Stored, fieldOf(Frame, Offset), Boundary);
    return Stored == T ? Loaded : B.CreateIsNeg(Loaded);
  };
}

/// A wait lies between a value and just those uses that it no longer dominates.
void EntryBuilder::saveValuesAcrossWaits() {
  const DominatorTree Tree(*Entry);
  SmallVector<Instruction *> Values(make_pointer_range(instructions(Entry)));
  for (Instruction *Def : Values) {
    SmallVector<Use *> Beyond;
    for (Use &U : Def->uses())
      if (!Tree.dominates(Def, U))
        Beyond.push_back(&U);
    if (Beyond.empty())
      continue;
    std::function<Value *()> Restore = [&] { return computeAgain(Def, Tree); };
    if (!isCheap(Def, Tree, Dispatch))
      Restore = save(*Def);
    // A phi must get one value from all the edges of one block.
    SmallDenseMap<Instruction *, Value *> Reloads;
    for (Use *U : Beyond) {
      auto *Place = cast<Instruction>(U->getUser());
      if (auto *Phi = dyn_cast<PHINode>(Place))
        Place = Phi->getIncomingBlock(*U)->getTerminator();
      B.SetInsertPoint(Place);
      Value *&Reload = Reloads[Place];
      if (!Reload)
        Reload = Restore();
      U->set(Reload);
    }
  }
}

void EntryBuilder::run() {
  findWaits();
  createEntry();
  const DebugLoc Nowhere = B.getCurrentDebugLocation();
  openLoops();
  placeStackSlots();
  lowerSubGroupIds();
  for (BasicBlock &Block : *Entry)
    if (auto *Return = dyn_cast_or_null<ReturnInst>(Block.getTerminator())) {
      B.SetInsertPoint(Return);
      endTurn(abi::Finished);
    }
  for (auto [Index, Wait] : enumerate(Waits))
    cutAt(*Wait, Index + 1);
  if (!Waits.empty()) {
    Instruction *Placeholder = new UnreachableInst(B.getContext(), TurnEnd);
    saveValuesAcrossWaits();
    Placeholder->eraseFromParent();
  }
  B.SetCurrentDebugLocation(Nowhere);
  closeLoops();
  Item.eraseFromParent();
  Built.Entry = Entry;
}

void cpu::buildWorkItemLoops(Variant &Built) { EntryBuilder(Built).run(); }
