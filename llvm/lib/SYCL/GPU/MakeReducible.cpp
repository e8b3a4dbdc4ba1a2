//===- MakeReducible.cpp - Loops with a single entry ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// ptxas 13.0 misses that threads diverge in a loop with several entries. It
/// then keeps their values in the warp's uniform registers and drops the warp's
/// barriers.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Utils/FixIrreducible.h"
#include "llvm/Transforms/Utils/LowerSwitch.h"

using namespace llvm;

void llvm::scythe::makeReducible(Module &M) {
  FunctionAnalysisManager Analyses;
  PassBuilder().registerFunctionAnalyses(Analyses);
  FunctionPassManager Passes;
  Passes.addPass(LowerSwitchPass());
  Passes.addPass(FixIrreduciblePass());
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    // Other functions keep their jump tables.
    ReversePostOrderTraversal<const Function *> Order(&F);
    if (containsIrreducibleCFG<const BasicBlock *>(
            Order, Analyses.getResult<LoopAnalysis>(F)))
      Passes.run(F, Analyses);
  }
}
