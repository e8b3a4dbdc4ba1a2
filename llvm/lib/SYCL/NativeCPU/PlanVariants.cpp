//===- PlanVariants.cpp - Which variants a kernel gets --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each variant costs compile time, and a wide one costs in proportion to its
/// width, so a kernel gets only those that are likely to pay.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "Widener.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static cl::opt<bool> FullUnitsForAVX512(
    "scythe-cpu-full-units", cl::init(true), cl::Hidden,
    cl::desc("Let AVX-512 code leave the ends of rows to another variant"));

static cl::opt<unsigned> MaxForFlattening(
    "scythe-cpu-flatten-limit", cl::init(4000), cl::Hidden,
    cl::desc("The most instructions of a large kernel that gets a variant for "
             "sub-groups that span rows"));

/// In instructions of the item function.
static constexpr unsigned MaxForTwoRegisters = 300, MaxForExtraVariants = 1000,
                          MaxForWidening = 20000;
/// Masks and waiting values make compile time quadratic in the blocks.
static constexpr unsigned MaxBlocksForWidening = 700;

namespace {

struct KernelTraits {
  explicit KernelTraits(const Function &Item);
  bool isLight() const {
    return Size <= MaxForTwoRegisters && !HasDoubles && !KeepsWidth;
  }

  unsigned Size = 0;
  bool HasBarriers = false, UsesSubGroups = false, MayAssumeWarps = false;
  bool HasVolatile = false, HasDoubles = false, HasLoops = false;
  bool HasSlots = false, HasMath = false;
  /// Whether AVX2 and AVX-512 may give different last bits.
  bool RoundsBySet = false;
  /// A specialised form with math is used only if it is vectorised alike.
  bool KeepsWidth = false;
  /// Why the kernel cannot be compiled for another instruction set, if so.
  StringRef Obstacle;
};

} // namespace

/// Vectors wider than SSE's are passed differently under each instruction set.
static bool passesWideVectors(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic &&
         any_of(Call->getFunctionType()->subtypes(), [](const Type *T) {
           return T->isVectorTy() && T->getPrimitiveSizeInBits() > 128;
         });
}

static bool mayBeEstimated(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  return (I.getOpcode() == Instruction::FDiv ||
          (Call && Call->getIntrinsicID() == Intrinsic::sqrt)) &&
         (I.hasApproxFunc() || I.hasAllowReciprocal());
}

KernelTraits::KernelTraits(const Function &Item) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(Item, BackEdges);
  HasLoops = !BackEdges.empty();
  const CompiledKernel Facts = describeKernel(Item);
  KeepsWidth = Facts.Flags & image::HasInexactMath;
  for (const Instruction &I : instructions(Item)) {
    ++Size;
    if (const std::optional<Builtin> Id = builtinOf(I))
      (Id == Builtin::WorkGroupBarrier ? HasBarriers
       : isImplicitBarrier(I)          ? MayAssumeWarps
                                       : UsesSubGroups) = true;
    HasVolatile |= I.isVolatile() && isa<StoreInst>(I);
    HasDoubles |= I.getType()->isDoubleTy();
    if (const auto *Call = dyn_cast<CallInst>(&I))
      HasMath |= !vectorMathName(*Call).empty();
    RoundsBySet |= HasMath || mayBeEstimated(I);
    const auto *Slot = dyn_cast<AllocaInst>(&I);
    HasSlots |= Slot != nullptr;
    if (passesWideVectors(I))
      Obstacle = "it passes a vector of over 16 bytes to or from a function "
                 "that is not inlined";
    if (Slot && !Slot->isStaticAlloca())
      Obstacle = "it allocates private memory at run time";
  }
  // Each work-item of a plain range is a group, and has its own local memory.
  if (cantFail(KernelInfo::readFrom(Item)).Kind != LaunchKind::__nd_range &&
      Facts.StaticLocalBytes != 0)
    Obstacle = "it has local memory, but no nd_range";
}

/// Whether a unit has to be a sub-group.
static bool isBoundToSubGroups(const Function &Item,
                               const KernelTraits &Traits) {
  // A two-dimensional group is a tile, whose rows are seldom whole warps.
  return Traits.UsesSubGroups ||
         (Traits.MayAssumeWarps &&
          (cantFail(KernelInfo::readFrom(Item)).Dimensions != 2 ||
           Traits.HasVolatile));
}

/// Empty if nothing keeps the kernel scalar.
static std::string findObstacle(const Function &Item,
                                const KernelTraits &Traits) {
  if (!Traits.Obstacle.empty())
    return Traits.Obstacle.str();
  if (Item.size() > MaxBlocksForWidening)
    return formatv("it has {0} basic blocks, and the limit is {1}", Item.size(),
                   MaxBlocksForWidening);
  if (isBoundToSubGroups(Item, Traits))
    return subGroupSizeOf(Item) < 4 ? "its sub-groups have under 4 work-items"
                                    : "";
  if (runsAlone(Item))
    return "it runs as one work-item";
  if (Item.getArg(IdParameter)->use_empty())
    return "it does not use the id of its last dimension";
  if (Traits.Size > MaxForWidening)
    return formatv("it has {0} instructions, and the limit is {1}", Traits.Size,
                   MaxForWidening);
  return "";
}

static unsigned chooseWidth(const Function &Item, const KernelTraits &Traits,
                            InstructionSet Set) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Item));
  const bool HasGroups = Info.Kind == LaunchKind::__nd_range;
  if (isBoundToSubGroups(Item, Traits))
    return subGroupSizeOf(Item);
  // Two registers for each value hide the latency of a chain of operations.
  const bool HasLongRows =
      !HasGroups || Info.Dimensions == 1 || Traits.HasBarriers;
  return Set == InstructionSet::AVX512 || (HasLongRows && Traits.isLight()) ? 16
                                                                            : 8;
}

/// AVX-512 too gains from two registers for each value, in the loops and math
/// of long rows. Stack slots are laid out before that is decided, so there may
/// be none.
static bool mayDouble(const Function &Item, const KernelTraits &Traits) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Item));
  return (Info.Kind == LaunchKind::__range || Info.Dimensions == 1) &&
         Traits.isLight() && (Traits.HasLoops || Traits.HasMath) &&
         !Traits.HasSlots && !Traits.UsesSubGroups && !Traits.MayAssumeWarps;
}

/// Lets the usual variants count on whole units, and adds others for the rest.
static void addOddShapes(SmallVectorImpl<VariantPlan> &Plans,
                         const Function &Item, const KernelTraits &Traits) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Item));
  const VariantPlan First = Plans.front(), Last = Plans.back();
  // Sub-groups that span rows would otherwise have to be stepped.
  const bool SpansRows = Traits.UsesSubGroups && Info.Dimensions > 1;
  const VariantPlan General = {Last.Needs, Last.Width,
                               SpansRows ? uint32_t(abi::Flattened)
                                         : Last.Flags};
  if (Traits.Size > MaxForExtraVariants) {
    if (SpansRows && Traits.Size <= MaxForFlattening)
      Plans.push_back(General);
    return;
  }

  // The end of a row must get the same results as the rest of it.
  const bool IsRange = Info.Kind == LaunchKind::__range;
  const bool KeepsToOneSet = IsRange && Traits.RoundsBySet;
  const bool IsOneRow = IsRange && Info.Dimensions == 1;
  const bool Splits = FullUnitsForAVX512 && !(IsOneRow && KeepsToOneSet);
  for (VariantPlan &Plan : Plans)
    if (Plan.Needs == InstructionSet::AVX2 || Splits)
      Plan.Flags = abi::FullUnits;
  if (Plans.size() == 2 && Splits && !IsOneRow) {
    VariantPlan Partial = {First.Needs, First.Width, First.Flags};
    Partial.IsForMasks = !KeepsToOneSet;
    Plans.insert(Plans.begin() + 1, Partial);
  }
  if (Plans.back().Flags == abi::FullUnits || SpansRows)
    Plans.push_back(General);
}

SmallVector<VariantPlan, 2> cpu::planVariants(const Function &Item,
                                              const MCSubtargetInfo &Host,
                                              std::string &Obstacle) {
  const KernelTraits Traits(Item);
  Obstacle = findObstacle(Item, Traits);
  if (!Obstacle.empty())
    return {};
  // Code for a named processor needs no variant for the others.
  const bool HasAVX2 = Host.checkFeatures("+avx2,+fma,+bmi2");
  const bool HasAVX512 = Host.checkFeatures("+avx512vl,+avx512bw,+avx512dq");
  SmallVector<VariantPlan, 2> Plans;
  if (HasAVX512 || (!HasAVX2 && Traits.Size <= MaxForExtraVariants))
    Plans.push_back({InstructionSet::AVX512});
  else if (!HasAVX2)
    Obstacle = formatv("it has {0} instructions, and the limit is {1} unless "
                       "-march names a processor with AVX-512",
                       Traits.Size, MaxForExtraVariants);
  if (!HasAVX512)
    Plans.push_back({InstructionSet::AVX2});
  for (VariantPlan &Plan : Plans) {
    Plan.Width = chooseWidth(Item, Traits, Plan.Needs);
    Plan.MayDouble =
        Plan.Needs == InstructionSet::AVX512 && mayDouble(Item, Traits);
    Plan.IsUsual = true;
    Plan.Flags = Traits.UsesSubGroups ? uint32_t(abi::NeedsWholeUnits) : 0;
  }
  addOddShapes(Plans, Item, Traits);
  return Plans;
}

bool cpu::gainsFromAVX2(const Function &Item, const MCSubtargetInfo &Host) {
  const KernelTraits Traits(Item);
  return Traits.HasLoops && Traits.Obstacle.empty() &&
         Item.size() <= MaxBlocksForWidening && !Host.checkFeatures("+avx2");
}

namespace {
/// In rough cycles for a whole unit.
struct Cost {
  double Scalar = 0, Wide = 0;
};
} // namespace

static Cost costOf(const Instruction &I, const Shapes &Facts) {
  const double Lanes = Facts.width();
  const bool IsAccess = isa<LoadInst, StoreInst>(I);
  const auto *Call = dyn_cast<CallInst>(&I);
  const bool IsMath = Call && !vectorMathName(*Call).empty();
  double One = IsAccess ? 0.5 : 0.3;
  if (IsMath || (!IsAccess && needsLaneLoop(I)))
    One = 10;
  else if (I.isIntDivRem() || I.getOpcode() == Instruction::FDiv)
    One = 4;
  if (Facts.of(&I).isExact())
    return {Lanes * One, One};
  if (!IsAccess)
    return {Lanes * One, needsLaneLoop(I) && !isa<AtomicRMWInst>(I)
                             ? Lanes * (One + 2)
                             : Lanes * One / 6};
  SmallVector<Type *> Leaves;
  flatten(getLoadStoreType(&I), Leaves);
  const AccessKind Kind = classifyAccess(I, Facts, InstructionSet::AVX2);
  const double PerLane =
      Kind == AccessKind::LaneLoop                                    ? 2
      : Kind == AccessKind::Gather                                    ? 1.2
      : Facts.of(getLoadStorePointerOperand(&I)).Is == Shape::Varying ? 0.4
                                                                      : 0.15;
  return {Lanes * One * double(Leaves.size()),
          Lanes * PerLane * double(Leaves.size())};
}

static std::optional<StringRef> whyScalarIsFaster(const Shapes &Facts) {
  Cost Total;
  for (const BasicBlock *Block : Facts.schedule().blocks()) {
    const unsigned Depth = Facts.schedule().loops().getLoopDepth(Block);
    const double Weight = 1 << 3 * std::min(Depth, 4U);
    for (const Instruction &I : *Block) {
      // Lanes would make each other try again.
      if (Depth > 0 && isa<AtomicCmpXchgInst>(I))
        return "it retries a compare-and-exchange in a loop";
      if (isa<PHINode, BranchInst, GetElementPtrInst>(I))
        continue;
      const Cost Here = costOf(I, Facts);
      Total.Scalar += Weight * Here.Scalar;
      Total.Wide += Weight * Here.Wide;
    }
  }
  if (Total.Wide < Total.Scalar)
    return std::nullopt;
  return "its gathers, scatters and loops over the lanes would cost more than "
         "vectors save";
}

/// A lane could hold such a lock against the rest of its own unit.
static bool mayTakeSpinLock(const Instruction &I, const LoopInfo &Loops) {
  if (!Loops[I.getParent()] || I.use_empty())
    return false;
  if (const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    return isa<Constant>(Exchange->getCompareOperand());
  const auto *Update = dyn_cast<AtomicRMWInst>(&I);
  return Update && is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or},
                                Update->getOperation());
}

/// Each lane then walks its own cache lines, and more lanes evict each other's.
static bool scattersInLoop(const Instruction &I, const Shapes &Facts) {
  return isa<LoadInst, StoreInst>(I) &&
         Facts.schedule().loops()[I.getParent()] &&
         Facts.of(&I).Is == Shape::Varying &&
         is_contained({AccessKind::Gather, AccessKind::LaneLoop},
                      classifyAccess(I, Facts, InstructionSet::AVX512));
}

std::optional<StringRef> cpu::widenItemFunction(Variant &Built) {
  auto Analyse = [&] {
    Shapes Found(*Built.Entry, Built.Plan.Width);
    if (Built.Plan.IsUsual)
      Found.guessStrides();
    return Found;
  };
  const Shapes Facts = Analyse();
  if (any_of(instructions(*Built.Entry), [&](const Instruction &I) {
        return mayTakeSpinLock(I, Facts.schedule().loops());
      }))
    return "it may hold a spin lock";
  if (none_of(instructions(*Built.Entry), isCollective))
    if (const std::optional<StringRef> Reason = whyScalarIsFaster(Facts))
      return Reason;
  if (Built.Plan.MayDouble &&
      none_of(instructions(*Built.Entry),
              [&](const Instruction &I) { return scattersInLoop(I, Facts); })) {
    Built.Plan.Width *= 2;
    Widener(Built, Analyse()).run();
  } else {
    Widener(Built, Facts).run();
  }
  return std::nullopt;
}
