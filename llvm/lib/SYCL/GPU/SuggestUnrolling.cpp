//===- SuggestUnrolling.cpp - Unrolling as GPU code expects ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's thresholds suit a CPU. A GPU thread issues in order and has no cheap
/// stack, so code for it counts on short loops disappearing and on several
/// loads being in flight.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/UnrollLoop.h"

using namespace llvm;
using namespace llvm::scythe;

/// The most instructions that a loop may become: any loop, and one whose
/// unrolling may turn a private array into registers.
static constexpr uint64_t UnrolledSize = 640, UnrolledSizeWithArray = 4000;
/// A loop of unknown length is unrolled so often, if it is no longer than this.
static constexpr unsigned PartialCount = 4, PartialBodySize = 40;
/// ptxas leaves a loop of known length as it is, so that one is unrolled to
/// about this size.
static cl::opt<unsigned> KnownLoopSize(
    "scythe-unroll-known-loops", cl::init(192),
    cl::desc(
        "The instructions that a GPU's long loop of known length becomes"));
static constexpr uint64_t MostCopies = 16;

namespace {

struct LoopSummary {
  /// With the inner loops as they will be once unrolled.
  uint64_t Size = 0;
  bool IndexesPrivateArray = false, Loads = false, IsConvergent = false;
  bool KeepsInnerLoop = false;
};

} // namespace

static void summarize(const Instruction &I, const Loop &L, LoopSummary &Sum) {
  Sum.Size += !isa<PHINode, CastInst, BranchInst>(I);
  Sum.Loads |= isa<LoadInst>(I);
  if (const auto *Call = dyn_cast<CallInst>(&I))
    Sum.IsConvergent |= Call->isConvergent();
  if (const Value *Address = getLoadStorePointerOperand(&I))
    Sum.IndexesPrivateArray |= !L.isLoopInvariant(Address) &&
                               isa<AllocaInst>(getUnderlyingObject(Address));
}

/// Unless told what follows, LLVM forbids further unrolling. That would bind
/// ptxas, which knows better how many loads the registers allow.
static void unrollPartly(Loop &L, unsigned Count) {
  addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Count);
  LLVMContext &Context = L.getHeader()->getContext();
  MDNode *Progress =
      MDNode::get(Context, MDString::get(Context, "llvm.loop.mustprogress"));
  MDNode *Afterwards = MDNode::get(
      Context,
      {MDString::get(Context, LLVMLoopUnrollFollowupUnrolled), Progress});
  L.setLoopID(
      makePostTransformationMetadata(Context, L.getLoopID(), {}, Afterwards));
}

/// Returns what \p L adds to the loop around it.
static LoopSummary suggest(Loop &L, LoopInfo &Loops, ScalarEvolution &Counts) {
  LoopSummary Sum;
  for (Loop *Inner : L) {
    LoopSummary Part = suggest(*Inner, Loops, Counts);
    Sum.Size += Part.Size;
    Sum.IndexesPrivateArray |= Part.IndexesPrivateArray;
    Sum.KeepsInnerLoop |= Part.KeepsInnerLoop;
  }
  for (BasicBlock *Block : L.blocks())
    if (Loops.getLoopFor(Block) == &L)
      for (const Instruction &I : *Block)
        summarize(I, L, Sum);

  bool HasPragma = hasUnrollTransformation(&L) != TM_Unspecified;
  uint64_t Trips = Counts.getSmallConstantTripCount(&L);
  if (!HasPragma && Trips && !Sum.KeepsInnerLoop &&
      Trips * Sum.Size <=
          (Sum.IndexesPrivateArray ? UnrolledSizeWithArray : UnrolledSize)) {
    addStringMetadataToLoop(&L, "llvm.loop.unroll.count", Trips);
    Sum.Size *= Trips;
    return Sum;
  }
  if (!HasPragma && L.isInnermost() && Sum.Loads && !Sum.IsConvergent &&
      Sum.Size <= PartialBodySize) {
    if (const uint64_t Copies =
            std::min({KnownLoopSize / Sum.Size, MostCopies, Trips});
        Copies > 1)
      unrollPartly(L, bit_floor(Copies));
    else if (!Trips && L.getNumBlocks() == 1 &&
             Counts.hasLoopInvariantBackedgeTakenCount(&L))
      unrollPartly(L, PartialCount);
  }
  Sum.KeepsInnerLoop = true;
  return Sum;
}

PreservedAnalyses SuggestUnrollingPass::run(Function &F,
                                            FunctionAnalysisManager &Analyses) {
  LoopInfo &Loops = Analyses.getResult<LoopAnalysis>(F);
  for (Loop *Outermost : Loops)
    suggest(*Outermost, Loops, Analyses.getResult<ScalarEvolutionAnalysis>(F));
  return PreservedAnalyses::all();
}
