//===- PrefetchRows.cpp - Loops that stride over a group ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// In a loop such as `a[first + k * group_size]`, the lanes read a little of
/// each row and come back for the rest much later. The processor does not
/// foresee that, and waits for every line.
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr int64_t CacheLine = 64;

void cpu::emitPrefetch(IRBuilderBase &B, Value *Address, uint64_t Ahead) {
  B.CreateIntrinsic(Intrinsic::prefetch, Address->getType(),
                    {B.CreatePtrAdd(Address, B.getInt64(Ahead)),
                     /*read*/ B.getInt32(0), /*keep*/ B.getInt32(3),
                     /*data*/ B.getInt32(1)});
}

PreservedAnalyses
cpu::PrefetchRowsPass::run(Function &F, FunctionAnalysisManager &Analyses) {
  auto &Loops = Analyses.getResult<LoopAnalysis>(F);
  auto &Evolution = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  for (Instruction &I : instructions(F)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    const Loop *Around = Load ? Loops.getLoopFor(I.getParent()) : nullptr;
    if (!Around || !Load->getType()->isVectorTy() ||
        isThreadsOwnMemory(Load->getPointerOperand()))
      continue;
    auto *Address =
        dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Load->getPointerOperand()));
    auto *Step = Address && Address->getLoop() == Around
                     ? dyn_cast<SCEVConstant>(Address->getOperand(1))
                     : nullptr;
    if (!Step || Step->getAPInt().slt(4 * CacheLine))
      continue;
    IRBuilder<> B(Load);
    emitPrefetch(B, Load->getPointerOperand(), CacheLine);
  }
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}
