//===- OpenLoops.cpp - Loops that will not be unrolled away ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenLoops.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;
using namespace llvm::scythe;

OpenLoops::OpenLoops(Function &F, FunctionAnalysisManager &Analyses) {
  const auto IsUnknown = [&](const SCEV *Part) {
    const auto *Leaf = dyn_cast<SCEVUnknown>(Part);
    if (!Leaf)
      return false;
    const auto *Given = dyn_cast<Argument>(Leaf->getValue());
    if (Given)
      Arguments.insert(Given->getArgNo());
    return !Given;
  };
  for (const Loop *L :
       Analyses.getResult<LoopAnalysis>(F).getLoopsInPreorder()) {
    const SCEV *Trips = Analyses.getResult<ScalarEvolutionAnalysis>(F)
                            .getSymbolicMaxBackedgeTakenCount(L);
    Count += !isa<SCEVConstant>(Trips);
    if (isa<SCEVCouldNotCompute>(Trips) || SCEVExprContains(Trips, IsUnknown))
      DependOnlyOnArguments = false;
  }
  Analyses.clear(F, F.getName());
}

unsigned OpenLoops::addedBy(const CallInst &Call) const {
  const bool AreSettled =
      DependOnlyOnArguments && all_of(Arguments, [&](unsigned Index) {
        return isa<Constant>(Call.getArgOperand(Index));
      });
  return AreSettled ? 0 : Count;
}
