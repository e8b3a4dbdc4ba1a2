//===- StayReducible.cpp - Loops that keep a single entry -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// PoCL recurses without end on a loop that has two entries and follows a
/// barrier. Its optimiser makes such a loop from one whose header has several
/// edges from outside, by merging one of them with a back edge.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::scythe;

void spirv::stayReducible(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    DominatorTree Tree(F);
    LoopInfo Loops(Tree);
    for (Loop *Each : Loops.getLoopsInPreorder()) {
      if (Each->getLoopPredecessor())
        continue;
      BasicBlock *Only = InsertPreheaderForLoop(Each, &Tree, &Loops, nullptr,
                                                /*PreserveLCSSA=*/false);
      IRBuilder<> B(&F.getEntryBlock().front());
      Value *Slot = B.CreateAlloca(B.getInt8Ty());
      // An empty block would be removed.
      B.SetInsertPoint(Only->getTerminator());
      B.CreateStore(B.getInt8(0), Slot, /*isVolatile=*/true);
    }
  }
}
