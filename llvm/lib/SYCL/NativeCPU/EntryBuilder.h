//===- EntryBuilder.h - From an item function to an entry -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A turn is what a unit does up to its next wait. Turns start at one switch,
/// which stands in the loops over the units, or else is replaced by a copy of
/// those loops for each of its cases.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NATIVECPU_ENTRYBUILDER_H
#define SCYTHE_LLVM_LIB_SYCL_NATIVECPU_ENTRYBUILDER_H

#include "NativeCPU.h"
#include "Phases.h"
#include "llvm/SYCL/KernelInfo.h"

namespace llvm::scythe::cpu {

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

  // WorkItemLoops.cpp
  void findWaits();
  void createEntry();
  PHINode *enterLoop(const Twine &Name, Value *First);
  void repeatLoop(PHINode *Current, Value *Next, Value *Again);
  void closeLoop(const IdLoop &Loop);
  void openLoops();
  void startTurn(Value *RowEnd);
  void closeLoops();
  void lowerSubGroupIds();
  void endTurn(uint32_t NextState);
  void cutAt(CallInst &Wait, uint32_t NextState);
  Value *exchangeWithSubGroup(CallInst &Wait, BasicBlock *Resume);

  // Frames.cpp
  uint64_t reserve(uint64_t Bytes, Align Boundary);
  void placeStackSlots();
  bool isShared(const Value *V) const {
    return InPhases && InPhases->Shared.contains(V);
  }
  Value *loadShared(Instruction &Def);
  bool isCheap(const Value *V, const DominatorTree &Tree, unsigned Depth) const;
  Value *computeAgain(Value *V, const DominatorTree &Tree);
  std::function<Value *()> save(Instruction &Def);
  void saveValuesAcrossWaits();

  // PhaseLoops.cpp
  void openModelTurn();
  void emitPhase(unsigned Number, ArrayRef<BasicBlock *> Starts);
  void emitPhases();

  Variant &Built;
  Function &Item;
  const KernelInfo Info;
  IRBuilder<> B;
  Function *Entry = nullptr;
  SmallVector<CallInst *> Waits;
  bool IsStepped = false, HasRounds = false;
  std::optional<Phases> InPhases;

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
  /// The state that each branch to the end of the turn leaves.
  DenseMap<Instruction *, uint32_t> NextStates;

  /// A shared value has a variable that each turn starts afresh, as the turn
  /// before may have computed the next phase's value.
  DenseMap<Value *, AllocaInst *> InTurn;
  /// For each of those, the variable that lasts from phase to phase.
  DenseMap<const Value *, AllocaInst *> InGroup;
};

} // namespace llvm::scythe::cpu

#endif // SCYTHE_LLVM_LIB_SYCL_NATIVECPU_ENTRYBUILDER_H
