//===- StackFrame.cpp - What a recursive function keeps -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "StackFrame.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;

/// For a phi, the end of the block that the value comes from.
static Instruction &placeOf(const Use &U) {
  auto *Phi = dyn_cast<PHINode>(U.getUser());
  return Phi ? *Phi->getIncomingBlock(U)->getTerminator()
             : *cast<Instruction>(U.getUser());
}

/// Gives each user of \p Old what \p Emit builds just before it.
static void replaceAtEachUse(Instruction &Old,
                             function_ref<Value *(IRBuilderBase &)> Emit) {
  while (!Old.use_empty()) {
    Use &U = *Old.use_begin();
    IRBuilder<> B(&placeOf(U));
    if (auto *Phi = dyn_cast<PHINode>(U.getUser()))
      Phi->setIncomingValueForBlock(B.GetInsertBlock(), Emit(B));
    else
      U.set(Emit(B));
  }
  Old.eraseFromParent();
}

/// A fixed step from \p Address is cheaper to take again than to save.
static void sinkStepsFrom(Instruction &Address) {
  for (User *U : to_vector(Address.users())) {
    auto *Step = dyn_cast<GetElementPtrInst>(U);
    if (!isa<AddrSpaceCastInst>(U) && !(Step && Step->hasAllConstantIndices()))
      continue;
    Instruction &Derived = *cast<Instruction>(U);
    sinkStepsFrom(Derived);
    replaceAtEachUse(
        Derived, [&](IRBuilderBase &B) { return B.Insert(Derived.clone()); });
  }
}

uint64_t StackFrame::allocate(uint64_t &End, uint64_t Bytes, Align Wanted) {
  const uint64_t Offset = alignTo(End, Wanted);
  End = Offset + Bytes;
  Size = std::max(Size, End);
  Alignment = std::max(Alignment, Wanted);
  return Offset;
}

Value *StackFrame::addressOf(IRBuilderBase &B, uint64_t Offset) const {
  return B.CreateConstInBoundsGEP1_64(
      B.getInt8Ty(), B.CreateLoad(Current.getAllocatedType(), &Current),
      Offset);
}

void StackFrame::moveIn(ArrayRef<AllocaInst *> Variables) {
  df_iterator_default_set<BasicBlock *> LeadToCall;
  for (BasicBlock *Block : make_first_range(Calls))
    for (BasicBlock *Earlier : inverse_depth_first_ext(Block, LeadToCall))
      (void)Earlier;
  for (AllocaInst *Variable : Variables) {
    sinkStepsFrom(*Variable);
    // One copy serves a variable that is first used after the last call.
    if (none_of(Variable->uses(), [&](const Use &U) {
          return LeadToCall.contains(placeOf(U).getParent());
        }))
      continue;
    const uint64_t Offset = allocate(Size, *Variable->getAllocationSize(Layout),
                                     Variable->getAlign());
    replaceAtEachUse(*Variable,
                     [&](IRBuilderBase &B) { return addressOf(B, Offset); });
  }
}

void StackFrame::findCallsCrossedBy(Instruction &Defined) {
  SmallPtrSet<BasicBlock *, 16> LiveIn, LiveOut;
  SmallVector<BasicBlock *> Pending;
  auto IsLiveIn = [&](BasicBlock *Block) {
    if (Block != Defined.getParent() && LiveIn.insert(Block).second)
      append_range(Pending, predecessors(Block));
  };
  for (const Use &U : Defined.uses())
    IsLiveIn(placeOf(U).getParent());
  while (!Pending.empty()) {
    BasicBlock *Block = Pending.pop_back_val();
    if (!LiveOut.insert(Block).second)
      continue;
    if (CallInst *Call = Calls.lookup(Block); Call && Call != &Defined)
      Live[&Defined].push_back(Call);
    IsLiveIn(Block);
  }
}

StackFrame::StackFrame(AllocaInst &Current, ArrayRef<CallInst *> Recursive,
                       ArrayRef<AllocaInst *> Variables)
    : Current(Current), Layout(Current.getDataLayout()) {
  for (CallInst *Call : Recursive)
    Calls[Call->getParent()] = Call;
  moveIn(Variables);
  CallNumberOffset = allocate(Size, sizeof(uint32_t), Align(4));
  // What the first block defines is the same at every level.
  for (BasicBlock &Block : drop_begin(*Current.getFunction()))
    for (Instruction &I : Block)
      findCallsCrossedBy(I);
}

SmallVector<AllocaInst *> StackFrame::saveLiveValues() {
  // Small values come first, and fill the gap after the call's number.
  SmallVector<decltype(Live)::value_type *> Values;
  for (const bool AreSmall : {true, false})
    for (auto &Entry : Live)
      if ((Layout.getABITypeAlign(Entry.first->getType()) <= 4) == AreSmall)
        Values.push_back(&Entry);
  const uint64_t Start = Size;
  DenseMap<CallInst *, uint64_t> Ends;
  SmallVector<AllocaInst *> Slots;
  for (auto &[Saved, Crossed] : make_pointee_range(Values)) {
    Type *T = Saved->getType();
    SmallVector<uint64_t, 2> Offsets;
    for (CallInst *Call : Crossed) {
      IRBuilder<> B(Call);
      Offsets.push_back(allocate(Ends.try_emplace(Call, Start).first->second,
                                 Layout.getTypeAllocSize(T),
                                 Layout.getABITypeAlign(T)));
      B.CreateStore(Saved, addressOf(B, Offsets.back()));
    }
    Slots.push_back(DemoteRegToStack(*Saved));
    for (auto [Call, Offset] : zip_equal(Crossed, Offsets)) {
      IRBuilder<> B(&Call->getParent()->getSingleSuccessor()->front());
      B.CreateStore(B.CreateLoad(T, addressOf(B, Offset)), Slots.back());
    }
  }
  return Slots;
}
