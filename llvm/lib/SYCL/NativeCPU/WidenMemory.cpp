//===- WidenMemory.cpp - Loads, stores and atomics of a unit --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::scythe::cpu;

static unsigned countElements(const Type *T) {
  return T->isVectorTy() ? cast<FixedVectorType>(T)->getNumElements() : 1;
}

/// Of a number or pointer that a vector holds as an array would; else zero.
static unsigned elementBytes(const Instruction &Access) {
  const Type *Element = getLoadStoreType(&Access)->getScalarType();
  const unsigned Bits =
      Element->isPointerTy() ? 64 : Element->getScalarSizeInBits();
  return is_contained({8U, 16U, 32U, 64U}, Bits) ? Bits / 8 : 0;
}

static bool canGather(const Instruction &Access, InstructionSet Set) {
  return elementBytes(Access) >= 4 &&
         (isa<LoadInst>(Access) || Set == InstructionSet::AVX512);
}

AccessKind llvm::scythe::cpu::classifyAccess(const Instruction &Access,
                                             const Shapes &Facts,
                                             InstructionSet Set) {
  const Value *Pointer = getLoadStorePointerOperand(&Access);
  const unsigned Bytes = elementBytes(Access);
  if (Bytes == 0 || Access.isAtomic() || Facts.of(Pointer).isUniform() ||
      (Access.isVolatile() && !isThreadsOwnMemory(Pointer)))
    return AccessKind::LaneLoop;
  const unsigned Leaves = countElements(getLoadStoreType(&Access));
  const unsigned Step = std::abs(Facts.stepOf(Pointer, Bytes));
  const bool IsLoad = isa<LoadInst>(Access);
  // Gaps need masks, which AVX2 has only for large elements, and slow in
  // stores.
  const bool HasMasks =
      Set == InstructionSet::AVX512 || (IsLoad && (Bytes >= 4 || Step == 2));
  const bool IsDense =
      Step == Leaves || (HasMasks && Step > Leaves && Step <= 4 * Leaves);
  if (IsDense && Step <= 8 && Step * Bytes * Facts.width() <= abi::MemoryMargin)
    return AccessKind::Window;
  if (Step == 1)
    return AccessKind::EachLeaf;
  if (IsLoad && Facts.likelyStrideOf(Pointer) == 0)
    return AccessKind::Broadcast;
  return canGather(Access, Set) ? AccessKind::Gather : AccessKind::LaneLoop;
}

/// \p Address is the first lane's. Unless \p Masked, every lane's address must
/// be valid.
Wide Widener::accessWindow(Instruction &I, Value *Address, unsigned FirstLeaf,
                           unsigned Leaves, bool Masked) {
  Value *Pointer = getLoadStorePointerOperand(&I);
  Type *Element = getLoadStoreType(&I)->getScalarType();
  const int Step = Facts.stepOf(Pointer, elementBytes(I));
  assert(Step != 0 && "the lanes of a window are a known step apart");
  const int Lowest = std::min(Step, 0) * int(Width - 1);
  Address = B.CreateGEP(Element, Address, B.getInt64(Lowest + int(FirstLeaf)));
  const Align Boundary =
      commonAlignment(getLoadStoreAlignment(&I), elementBytes(I));

  // For each element of the window, its place among the leaves laid end to end.
  SmallVector<int, 64> Sources(size_t(std::abs(Step)) * Width, PoisonMaskElem);
  SmallVector<int, 64> Places;
  for (int Leaf : seq<int>(int(Leaves)))
    for (int Number : seq<int>(int(Width))) {
      Sources[Number * Step - Lowest + Leaf] = int(Places.size());
      Places.push_back(Number * Step - Lowest + Leaf);
    }
  auto Shuffle = [&](Value *V, ArrayRef<int> Picks) {
    return Step == 1 ? V : B.CreateShuffleVector(V, Picks);
  };
  auto WindowFlags = [&] {
    SmallVector<int, 64> Owners;
    for (int Source : Sources)
      Owners.push_back(Source < 0 ? Source : Source % int(Width));
    return toFlags(Active, Owners);
  };
  Type *Window = FixedVectorType::get(Element, Sources.size());
  const bool IsOwn = isThreadsOwnMemory(Pointer);

  if (isa<LoadInst>(I)) {
    Value *Loaded = nullptr;
    if (Masked && !IsOwn)
      Loaded = B.CreateMaskedLoad(Window, Address, Boundary, WindowFlags(),
                                  Constant::getNullValue(Window));
    else
      Loaded = B.CreateAlignedLoad(Window, Address, Boundary, I.isVolatile());
    Wide Result;
    for (size_t Leaf : seq<size_t>(Leaves))
      Result.push_back(
          Shuffle(Loaded, ArrayRef(Places).slice(Leaf * Width, Width)));
    return Result;
  }

  const Wide All = wide(I.getOperand(0));
  Value *Stored = Leaves == 1 ? All[FirstLeaf] : concatenateVectors(B, All);
  Stored = Shuffle(Stored, Sources);
  if (Masked && !IsOwn) {
    B.CreateMaskedStore(Stored, Address, Boundary, WindowFlags());
    return {};
  }
  if (Masked) {
    Value *Flags = WindowFlags();
    // Unless the load is volatile, the back end makes this a masked store.
    Stored = B.CreateSelect(
        Flags, Stored,
        B.CreateAlignedLoad(Window, Address, Boundary,
                            Built.Plan.Needs == InstructionSet::AVX2));
  }
  B.CreateAlignedStore(Stored, Address, Boundary, I.isVolatile());
  return {};
}

Wide Widener::accessWindows(Instruction &I, AccessKind Kind, Value *Address,
                            bool Masked) {
  const unsigned Leaves = countElements(getLoadStoreType(&I));
  if (Kind == AccessKind::Window)
    return accessWindow(I, Address, 0, Leaves, Masked);
  Wide Result;
  for (unsigned Leaf : seq(Leaves))
    append_range(Result, accessWindow(I, Address, Leaf, 1, Masked));
  return Result;
}

Wide Widener::accessScattered(Instruction &I) {
  Type *T = getLoadStoreType(&I);
  Type *Leaf = widen(T->getScalarType());
  const Align Boundary =
      commonAlignment(getLoadStoreAlignment(&I), elementBytes(I));
  Value *First = vector(getLoadStorePointerOperand(&I));
  Wide Result;
  for (unsigned Index : seq(countElements(T))) {
    Value *Addresses =
        Index == 0 ? First
                   : B.CreateConstGEP1_32(T->getScalarType(), First, Index);
    Value *Flags = toFlags(Active);
    if (isa<LoadInst>(I))
      Result.push_back(B.CreateMaskedGather(Leaf, Addresses, Boundary, Flags,
                                            Constant::getNullValue(Leaf)));
    else
      B.CreateMaskedScatter(wide(I.getOperand(0))[Index], Addresses, Boundary,
                            Flags);
  }
  return Result;
}

/// No two places in such an object are 2^32 bytes apart.
static bool isInSmallObject(const Value *Pointer) {
  const Value *Object = getUnderlyingObject(Pointer);
  const auto *Slot = dyn_cast<AllocaInst>(Object);
  return isLocalParameter(Object) ||
         (Slot && isUInt<31>(*Slot->getAllocationSize(Slot->getDataLayout())));
}

Wide Widener::emitAccess(Instruction &I) {
  const AccessKind Kind = classifyAccess(I, Facts, Built.Plan.Needs);
  Value *Pointer = getLoadStorePointerOperand(&I);
  const Shape S = Facts.of(Pointer);
  if (S.isUniform() && isa<StoreInst>(I) && cast<StoreInst>(I).isSimple()) {
    // The last lane would overwrite what the others store.
    Value *Above =
        B.CreateBinaryIntrinsic(Intrinsic::ctlz, Active, B.getTrue());
    Lane Last{B.CreateZExt(B.CreateXor(Above, 31), B.getInt64Ty())};
    copyFor(Last, I);
    return {};
  }
  Built.GainsFromMasks |=
      Kind != classifyAccess(I, Facts, InstructionSet::AVX2) ||
      (Kind == AccessKind::Window && elementBytes(I) < 4);
  if (Kind == AccessKind::LaneLoop || Kind == AccessKind::Gather)
    noteSlowStep(I, Kind == AccessKind::LaneLoop);
  if (Kind == AccessKind::LaneLoop)
    return emitEachLane(I);
  if (Kind == AccessKind::Gather)
    return accessScattered(I);
  auto From = [&](Value *Address) {
    return Streams.contains(&I) ? accessStream(I, Address)
                                : accessNeighbours(I, Kind, Address);
  };
  if (S.isExact())
    return From(scalar(Pointer));
  if (S.Is == Shape::Varying)
    return accessAsGuessed(
        I,
        [&](Value *Address) {
          if (Kind != AccessKind::Broadcast)
            return From(Address);
          Wide Leaves;
          split(B.CreateAlignedLoad(I.getType(), Address,
                                    getLoadStoreAlignment(&I), I.isVolatile()),
                Leaves);
          for (Value *&Leaf : Leaves)
            Leaf = B.CreateVectorSplat(Width, Leaf);
          return Leaves;
        },
        [&] {
          return canGather(I, Built.Plan.Needs) ? accessScattered(I)
                                                : emitLaneLoop(I);
        });

  // The first lane may be inactive, and then it may have wrapped around alone.
  WrapTest Test{firstActiveLane()};
  auto AsNeighbours = [&] {
    Value *Address = valueIn(Test.First, Pointer);
    return From(B.CreatePtrAdd(
        Address, B.CreateMul(Test.First.Number, B.getInt64(-S.Stride))));
  };
  if (isInSmallObject(Pointer))
    return AsNeighbours();
  return mostly(
      isOnLine(Test, Pointer), AsNeighbours, [&] { return emitLaneLoop(I); },
      /*Odds=*/1 << 20);
}

/// \p Address is the first lane's.
Wide Widener::accessNeighbours(Instruction &I, AccessKind Kind,
                               Value *Address) {
  Value *Pointer = getLoadStorePointerOperand(&I);
  auto Masked = [&] { return accessWindows(I, Kind, Address, true); };
  auto Whole = [&] { return accessWindows(I, Kind, Address, false); };
  const int Step = std::abs(Facts.stepOf(Pointer, elementBytes(I)));
  const bool HasGaps = Step > int(countElements(getLoadStoreType(&I)));
  if (allAreActive() && !HasGaps)
    return Whole();
  if (Built.Plan.Needs == InstructionSet::AVX512 || isThreadsOwnMemory(Pointer))
    return Masked();
  // AVX2 cannot mask small elements, and its masked stores are slow on AMD.
  auto EachLane = [&] { return emitEachLane(I); };
  auto UnlessAllActive = [&](function_ref<Wide()> Partial) {
    return mostly(B.CreateICmpEQ(Active, allLanes()), Whole, Partial);
  };
  if (elementBytes(I) < 4 && HasGaps)
    return EachLane();
  if (elementBytes(I) < 4 || (Step > 1 && !HasGaps))
    return UnlessAllActive(EachLane);
  return isa<LoadInst>(I) ? Masked() : UnlessAllActive(Masked);
}

static RecurKind reductionOf(const AtomicRMWInst &Update) {
  switch (Update.getOperation()) {
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
    return RecurKind::Add;
  case AtomicRMWInst::And:
    return RecurKind::And;
  case AtomicRMWInst::Or:
    return RecurKind::Or;
  case AtomicRMWInst::Xor:
    return RecurKind::Xor;
  case AtomicRMWInst::Max:
    return RecurKind::SMax;
  case AtomicRMWInst::Min:
    return RecurKind::SMin;
  case AtomicRMWInst::UMax:
    return RecurKind::UMax;
  case AtomicRMWInst::UMin:
    return RecurKind::UMin;
  case AtomicRMWInst::FAdd:
  case AtomicRMWInst::FSub:
    // The lanes' own results would not add up to the one that is stored.
    return Update.use_empty() ? RecurKind::FAdd : RecurKind::None;
  default:
    return RecurKind::None;
  }
}

/// Lanes that update one place do it with one atomic operation.
Wide Widener::emitAtomicUpdate(AtomicRMWInst &Update) {
  const RecurKind Kind = reductionOf(Update);
  const bool IsCheap = Update.getSyncScopeID() == SyncScope::SingleThread;
  if (Kind == RecurKind::None || Update.getType()->isVectorTy() ||
      !Facts.of(Update.getPointerOperand()).isUniform() ||
      (IsCheap && !Update.use_empty())) {
    noteSlowStep(Update, /*IsLaneLoop=*/true);
    return emitEachLane(Update);
  }

  const IRBuilderBase::FastMathFlagGuard Guard(B);
  FastMathFlags AnyOrder;
  AnyOrder.setAllowReassoc();
  B.setFastMathFlags(AnyOrder);
  Value *Neutral = B.CreateVectorSplat(
      Width, getRecurrenceIdentity(Kind, Update.getType(), AnyOrder));
  Value *Operands = vector(Update.getValOperand());
  Operands = choose(Active, Operands, Neutral);
  Value *Total = createSimpleReduction(B, Operands, Kind);
  Value *Old = B.CreateAtomicRMW(
      Update.getOperation(), scalar(Update.getPointerOperand()), Total,
      Update.getAlign(), Update.getOrdering(), Update.getSyncScopeID());
  if (Update.use_empty())
    return {};
  Value *Copy = buffer(Update.getType());
  B.CreateStore(Old, Copy);
  return emitLaneLoop(Update, [&](Instruction &Replay) {
    Replay.setOperand(AtomicRMWInst::getPointerOperandIndex(), Copy);
    setAtomicSyncScopeID(&Replay, SyncScope::SingleThread);
  });
}
