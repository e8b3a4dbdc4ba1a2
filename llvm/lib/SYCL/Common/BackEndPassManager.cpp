//===- BackEndPassManager.cpp - Passes that a back end gains --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "BackEndPassManager.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"

using namespace llvm;

namespace {

/// LLVM 22's StructurizeCFG hoists a free instruction that feeds a phi out of
/// an else branch, and then gives the phi that value on other paths too. It
/// leaves alone an instruction with an operand in the same block.
/// See test/Workarounds/LLVM/structurizer-phi-inputs.ll.
struct PinPhiInputs final : FunctionPass {
  static inline char ID = 0;
  PinPhiInputs() : FunctionPass(ID) {}

  StringRef getPassName() const override { return "Pin the inputs of phis"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesCFG();
  }

  bool runOnFunction(Function &F) override {
    bool Changed = false;
    for (BasicBlock &Block : F) {
      BasicBlock *Next = Block.getUniqueSuccessor();
      if (!Next)
        continue;
      auto IsInBlock = [&](Value *V) {
        auto *I = dyn_cast<Instruction>(V);
        return I && I->getParent() == &Block;
      };
      for (PHINode &Phi : Next->phis()) {
        Value *Input = Phi.getIncomingValueForBlock(&Block);
        if (!IsInBlock(Input) || isa<PHINode>(Input) ||
            any_of(cast<User>(Input)->operand_values(), IsInBlock))
          continue;
        Phi.setIncomingValueForBlock(
            &Block,
            new FreezeInst(Input, "", Block.getTerminator()->getIterator()));
        Changed = true;
      }
    }
    return Changed;
  }
};

} // namespace

void scythe::BackEndPassManager::add(Pass *Next) {
  if (const PassInfo *Info = Pass::lookupPassInfo(Next->getPassID())) {
    Gate.learnTitle(Next->getPassName(), Info->getPassArgument());
    if (Info->getPassArgument() == "structurizecfg")
      PassManager::add(new PinPhiInputs);
  }
  PassManager::add(Next);
}
