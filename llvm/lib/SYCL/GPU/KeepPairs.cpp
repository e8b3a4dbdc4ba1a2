//===- KeepPairs.cpp - Pairs of 16-bit values across branches -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A half2 is an array, so LLVM gives each element a phi of its own, and a loop
/// would take the register apart and put it together in each round.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::PatternMatch;

static cl::opt<bool>
    Enabled("scythe-keep-pairs", cl::init(true),
            cl::desc("Keep two 16-bit values in one register across loops"));

/// The pair of which \p V is element \p Index.
static Value *pairOf(Value *V, unsigned Index) {
  Value *Pair;
  match(V, m_BitCast(m_Value(V)));
  if (!match(V, m_ExtractElt(m_Value(Pair), m_SpecificInt(Index))))
    return nullptr;
  auto *Type = cast<FixedVectorType>(Pair->getType());
  return Type->getNumElements() == 2 && Type->getScalarSizeInBits() == 16
             ? Pair
             : nullptr;
}

static void merge(PHINode &Low, PHINode &High, Type *PairType) {
  BasicBlock *Block = Low.getParent();
  IRBuilder<> B(&Low);
  PHINode *Both = B.CreatePHI(PairType, Low.getNumIncomingValues());
  PHINode *Parts[] = {&Low, &High};
  for (BasicBlock *From : Low.blocks()) {
    // A switch may lead here several times.
    if (Both->getBasicBlockIndex(From) >= 0) {
      Both->addIncoming(Both->getIncomingValueForBlock(From), From);
      continue;
    }
    B.SetInsertPoint(From->getTerminator());
    Value *Pair = PoisonValue::get(PairType);
    for (auto [Index, Part] : enumerate(Parts)) {
      Value *Element = B.CreateBitCast(Part->getIncomingValueForBlock(From),
                                       PairType->getScalarType());
      Pair = B.CreateInsertElement(Pair, Element, Index);
    }
    Both->addIncoming(Pair, From);
  }
  B.SetInsertPoint(Block, Block->getFirstInsertionPt());
  for (auto [Index, Part] : enumerate(Parts)) {
    Part->replaceAllUsesWith(
        B.CreateBitCast(B.CreateExtractElement(Both, Index), Part->getType()));
    Part->eraseFromParent();
  }
}

/// Merges two phis that take the halves of one pair, if there are any.
static bool mergeOne(BasicBlock &Block) {
  for (PHINode &Low : Block.phis())
    for (auto [Incoming, From] : zip(Low.incoming_values(), Low.blocks()))
      if (Value *Pair = pairOf(Incoming, 0))
        for (PHINode &High : Block.phis())
          if (pairOf(High.getIncomingValueForBlock(From), 1) == Pair) {
            merge(Low, High, Pair->getType());
            return true;
          }
  return false;
}

void llvm::scythe::keepPairs(Module &M) {
  for (Function &F : M)
    for (bool Again = Enabled; std::exchange(Again, false);)
      for (BasicBlock &Block : F)
        while (mergeOne(Block))
          Again = true;
}
