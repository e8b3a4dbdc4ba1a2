//===- Widener.h - From one work-item to a unit -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Rewrites an item function so that each work-item is one lane of its vectors.
/// A block runs only if it has an active lane, so uniform code stays as it is.
/// Of an exactly affine value only the first lane is computed.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NATIVECPU_WIDENER_H
#define SCYTHE_LLVM_LIB_SYCL_NATIVECPU_WIDENER_H

#include "NativeCPU.h"
#include "Shapes.h"

namespace llvm::scythe::cpu {

/// A vector for each scalar that a value holds, in the order of its type.
using Wide = SmallVector<Value *, 1>;

/// Appends the types of those scalars.
void flatten(Type *T, SmallVectorImpl<Type *> &Leaves);

/// How a load or store that is not uniform is done.
enum class AccessKind {
  Window,    ///< One wide access, and shuffles unless the lanes are adjacent.
  EachLeaf,  ///< A window for each scalar of the type.
  Broadcast, ///< One load, if the lanes turn out to agree.
  Gather,    ///< Or a scatter.
  LaneLoop
};
AccessKind classifyAccess(const Instruction &Access, const Shapes &Facts,
                          InstructionSet Set);
/// Whether an instruction that is no load or store has no vector form.
bool needsLaneLoop(const Instruction &I);
/// Whether \p I is a quotient or remainder that a vector division can give.
bool dividesInFloatingPoint(const Instruction &I);
/// The name of the C function that \p Call stands for, if there are vector
/// forms of it; else empty.
std::string vectorMathName(const CallInst &Call);

/// Whether the function of that name is among the few that are computed in
/// line.
bool hasInlineMath(StringRef Name);
Value *emitInlineMath(IRBuilderBase &B, StringRef Name,
                      ArrayRef<Value *> Arguments, InstructionSet Set);

class Widener {
public:
  Widener(Variant &Built, const Shapes &Facts)
      : Built(Built), F(*Built.Entry), Facts(Facts), Width(Facts.width()),
        B(F.getContext()) {}
  void run();

private:
  // WidenMasks.cpp
  ConstantInt *allLanes() {
    return B.getInt32(maskTrailingOnes<uint32_t>(Width));
  }
  bool allAreActive() { return Active == allLanes(); }
  Value *lanesBelow(Value *Count);
  Value *lanesWhere(CmpInst::Predicate Relation, Value *First, Value *Bound,
                    bool IsAligned);
  Value *maskOf(Value *Condition);
  Value *maskOfComparison(ICmpInst &Compare);
  Value *toMask(Value *Flags);
  Value *toFlags(Value *Mask, ArrayRef<int> Lanes = {});
  Value *choose(Value *Mask, Value *Inside, Value *Outside);

  // WidenControlFlow.cpp
  BasicBlock *newBlock(const Twine &Name);
  BasicBlock *startOf(BasicBlock *Block);
  AllocaInst *newSlot(Type *T);
  ArrayRef<AllocaInst *> variablesOf(Value *PhiOrBlock);
  void enterBlock(BasicBlock &Block);
  void sendLanes(BasicBlock &From, BasicBlock &To, Value *Lanes);
  void leaveBlock(BasicBlock &Block);
  Wide mostly(Value *IsUsual, function_ref<Wide()> Usual,
              function_ref<Wide()> Rare, unsigned Odds = 8);

  // WidenValues.cpp
  VectorType *widen(Type *Leaf) { return FixedVectorType::get(Leaf, Width); }
  Value *scalar(Value *V) { return Scalars.lookup_or(V, V); }
  Wide wide(Value *V);
  Value *vector(Value *V) { return wide(V).front(); }
  Constant *laneNumbers(Type *Integer, int64_t Stride = 1);
  void split(Value *Aggregate, SmallVectorImpl<Value *> &Leaves);
  Value *join(Type *T, ArrayRef<Value *> &Leaves);
  void noteSlowStep(const Instruction &I, bool IsLaneLoop) {
    Built.SlowSteps.push_back(describeSlowStep(I, IsLaneLoop));
  }
  void emit(Instruction &I);
  Value *emitScalar(Instruction &I);
  Wide emitWide(Instruction &I);
  Wide emitLeafwise(Instruction &I);
  Value *emitLeaf(Instruction &I, ArrayRef<Value *> Operands, Type *Result);
  Wide emitRegrouping(Instruction &I);
  Wide emitBitCast(Instruction &I);

  // WidenDivision.cpp
  Wide emitDivision(Instruction &I);

  // WidenMemory.cpp
  Wide emitAccess(Instruction &I);
  Wide accessNeighbours(Instruction &I, AccessKind Kind, Value *Address);
  Wide accessWindows(Instruction &I, AccessKind Kind, Value *Address,
                     bool Masked);
  Wide accessWindow(Instruction &I, Value *Address, unsigned FirstLeaf,
                    unsigned Leaves, bool Masked);
  Wide accessScattered(Instruction &I);
  Wide emitAtomicUpdate(AtomicRMWInst &Update);

  // LikelyStrides.cpp
  /// \p Usual gets the first lane's address, if the guess was right.
  Wide accessAsGuessed(Instruction &I, function_ref<Wide(Value *)> Usual,
                       function_ref<Wide()> Rare);

  // WidenStreams.cpp
  void findStreams();
  Wide accessStream(Instruction &I, Value *Address);

  // WidenCalls.cpp
  void emitBuiltin(CallInst &Call);
  Value *emitShuffle(Value *Offered, Value *Source);
  Value *emitVectorMath(StringRef Name, ArrayRef<Value *> Arguments);

  // LaneLoops.cpp
  /// The values of one lane, as far as they have been computed.
  struct Lane {
    Value *Number;
    /// Where vectors are stored for the lane to read; null for in place.
    Instruction *Before = nullptr;
    DenseMap<Value *, Value *> Values = DenseMap<Value *, Value *>();
  };
  Value *valueIn(Lane &One, Value *V);
  Instruction *copyFor(Lane &One, Instruction &I);
  AllocaInst *buffer(Type *Leaf);
  Value *spill(Value *Vector);
  Wide emitLaneLoop(Instruction &I,
                    function_ref<void(Instruction &)> Adjust = nullptr);
  Wide emitEachLane(Instruction &I);

  // WidenWrapping.cpp
  /// How the bits of an integer or an address are taken.
  enum class Reading { Modular, Signed, Unsigned };
  struct WrapTest {
    Lane First;
    DenseMap<std::pair<Value *, unsigned>, Value *> Answers =
        DenseMap<std::pair<Value *, unsigned>, Value *>();
  };
  Lane firstActiveLane();
  /// A flag that is set only if the active lanes of the affine \p V really are
  /// its stride apart.
  Value *isOnLine(WrapTest &Test, Value *V, Reading As = Reading::Modular);
  Value *emitWrapTest(WrapTest &Test, Value *V, Reading As);
  Value *staysInRange(WrapTest &Test, Value *V, bool IsSigned, unsigned Bits);

  Variant &Built;
  Function &F;
  const Shapes &Facts;
  const unsigned Width;
  IRBuilder<> B;

  DenseMap<Value *, Value *> Scalars;
  DenseMap<Value *, Wide> Vectors;
  /// What isOnLine said of the value that a loose phi was given.
  DenseMap<Value *, Value *> PhisOnLine;
  /// A mask is a 32-bit integer with a bit for each lane.
  DenseMap<BasicBlock *, Value *> Masks;
  Value *Active = nullptr;
  bool FirstLaneIsActive = true;

  /// The loads that fetch ahead, and the stores that may bypass the cache.
  DenseSet<const Instruction *> Streams;
  uint64_t StreamedBytesPerItem = 0;

  BasicBlock *Prologue = nullptr;
  DenseMap<BasicBlock *, BasicBlock *> Starts;
  /// The lanes of a block and the values of its phis, on their way there.
  DenseMap<Value *, SmallVector<AllocaInst *, 1>> Variables;
  SmallVector<AllocaInst *> AllVariables;
  /// Each instruction starts using these afresh.
  SmallVector<AllocaInst *> Buffers;
  unsigned BuffersInUse = 0;
  DenseMap<Value *, Value *> Spills;
};

} // namespace llvm::scythe::cpu

#endif // SCYTHE_LLVM_LIB_SYCL_NATIVECPU_WIDENER_H
