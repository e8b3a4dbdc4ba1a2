//===- Phases.cpp - What a work-group does between barriers ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's uniformity analysis does the work, with units for its threads.
//===----------------------------------------------------------------------===//

#include "Phases.h"
#include "LLVMVersions.h"
#include "NativeCPU.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/Analysis/TargetTransformInfoImpl.h"
#include "llvm/Analysis/UniformityAnalysis.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static cl::opt<bool>
    UsePhases("scythe-cpu-phases", cl::init(true), cl::Hidden,
              cl::desc("Give the code between two barriers its own loops"));

/// Each phase costs the compile time of a loop nest.
static constexpr unsigned MaxBarriers = 40, MaxBlocks = 1000;

namespace {

/// Bits for the kinds of memory.
enum Space : unsigned { Private = 1, Local = 2, Global = 4, Anywhere = 7 };

using Blocks = SmallSetVector<BasicBlock *, 16>;

class UnitsAsThreads final
    : public compat::DivergenceSources<TargetTransformInfoImplBase> {
public:
  UnitsAsThreads(const Function &Item, const DenseSet<const Value *> &Unstable)
      : DivergenceSources(Item.getDataLayout()), Unstable(Unstable) {}

  bool hasBranchDivergence(const Function *) const override { return true; }

private:
  bool differs(const Value *V) const override {
    if (const auto *Parameter = dyn_cast<Argument>(V))
      return Parameter->getArgNo() >= IdParameter;
    if (const auto *Load = dyn_cast<LoadInst>(V))
      return !Load->isSimple() || Unstable.contains(V);
    const auto &I = *cast<Instruction>(V);
    return !I.getType()->isVoidTy() &&
           (isa<AllocaInst>(I) || I.mayReadOrWriteMemory() || builtinOf(I));
  }

  /// The loads of what another unit may have changed in the same phase.
  const DenseSet<const Value *> &Unstable;
};

} // namespace

/// None for what describes the launch, which never changes.
static unsigned spacesOf(const Value *Pointer) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/32);
  unsigned Spaces = 0;
  for (const Value *Object : Objects)
    if (isa<AllocaInst>(Object))
      Spaces |= Private;
    else if (isLocalParameter(Object))
      Spaces |= Local;
    else if (isa<GlobalVariable>(Object) || isCapturedPointer(Object))
      Spaces |= Global;
    else if (!isConstantParameter(Object))
      Spaces |= Anywhere;
  return Spaces;
}

static unsigned spacesTouchedBy(const Instruction &I) {
  if (!I.mayReadOrWriteMemory() || builtinOf(I))
    return 0;
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return spacesOf(Pointer);
  const auto *Call = dyn_cast<CallInst>(&I);
  if (Call && Call->getIntrinsicID() == Intrinsic::prefetch)
    return 0;
  if (!Call || !Call->onlyAccessesInaccessibleMemOrArgMem())
    return Anywhere;
  unsigned Spaces = 0;
  for (const Value *Argument : Call->args())
    if (Argument->getType()->isPtrOrPtrVectorTy())
      Spaces |= Argument->getType()->isVectorTy() ? unsigned(Anywhere)
                                                  : spacesOf(Argument);
  return Spaces;
}

/// The blocks that a unit can run from \p First on before it is at \p End or
/// has reached a barrier.
static Blocks blocksFrom(Blocks First, const Blocks &EndInBarriers,
                         const BasicBlock *End = nullptr) {
  for (size_t Index = 0; Index < First.size(); ++Index)
    if (!EndInBarriers.contains(First[Index]))
      for (BasicBlock *Next : successors(First[Index]))
        if (Next != End)
          First.insert(Next);
  return First;
}

/// The blocks that some units may run more often than others.
static Blocks findDivergentBlocks(Function &Item, UniformityInfo &Uniformity,
                                  const Blocks &EndInBarriers) {
  const PostDominatorTree Tree(Item);
  Blocks Divergent;
  for (BasicBlock &Block : Item) {
    if (!Uniformity.hasDivergentTerminator(Block))
      continue;
    const BasicBlock *Join = Tree[&Block]->getIDom()->getBlock();
    Blocks Ways(from_range, successors(&Block));
    Ways.remove_if([&](const BasicBlock *Way) { return Way == Join; });
    Divergent.insert_range(blocksFrom(Ways, EndInBarriers, Join));
  }
  return Divergent;
}

std::optional<Phases> Phases::find(Function &Item,
                                   ArrayRef<CallInst *> Barriers) {
  if (!UsePhases || Barriers.size() > MaxBarriers || Item.size() > MaxBlocks)
    return std::nullopt;
  SmallVector<BasicBlock *> Starts = {&Item.getEntryBlock()};
  for (CallInst *Barrier : Barriers)
    Starts.push_back(
        Barrier->getParent()->splitBasicBlock(Barrier->getNextNode()));
  Blocks EndInBarriers;
  for (CallInst *Barrier : Barriers)
    EndInBarriers.insert(Barrier->getParent());

  Phases Found;
  DenseSet<const Value *> Unstable;
  size_t Size = 0;
  for (BasicBlock *Start : Starts) {
    unsigned Touched = 0, Written = 0;
    SmallVector<const LoadInst *> Loads;
    for (const BasicBlock *Block :
         blocksFrom(Blocks(&Start, &Start + 1), EndInBarriers))
      for (const Instruction &I : *Block) {
        const unsigned Spaces = spacesTouchedBy(I);
        Touched |= Spaces;
        Written |= I.mayWriteToMemory() ? Spaces : 0;
        if (const auto *Load = dyn_cast<LoadInst>(&I))
          Loads.push_back(Load);
        ++Size;
      }
    for (const LoadInst *Load : Loads)
      if (spacesTouchedBy(*Load) & Written)
        Unstable.insert(Load);
    Found.UsesGlobalMemory.push_back(Touched & Global);
  }
  if (Size > Item.getInstructionCount() * 3 / 2 + 200)
    return std::nullopt;

  FunctionAnalysisManager Analyses;
  Analyses.registerPass([&] {
    return TargetIRAnalysis([&](const Function &F) {
      return TargetTransformInfo(std::make_unique<UnitsAsThreads>(F, Unstable));
    });
  });
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Analyses.registerPass([] { return DominatorTreeAnalysis(); });
  Analyses.registerPass([] { return CycleAnalysis(); });
  Analyses.registerPass([] { return UniformityInfoAnalysis(); });
  UniformityInfo &Uniformity = Analyses.getResult<UniformityInfoAnalysis>(Item);
  const Blocks Divergent = findDivergentBlocks(Item, Uniformity, EndInBarriers);
  if (any_of(EndInBarriers,
             [&](BasicBlock *Block) { return Divergent.contains(Block); }))
    return std::nullopt;
  for (Instruction &I : instructions(Item))
    if (!I.use_empty() && !Divergent.contains(I.getParent()) &&
        none_of(I.uses(),
                [&](const Use &U) { return Uniformity.isDivergentUse(U); }))
      Found.Shared.insert(&I);
  return Found;
}
