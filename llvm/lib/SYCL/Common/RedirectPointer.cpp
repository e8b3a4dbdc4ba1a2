//===- RedirectPointer.cpp - Moves an object to another address space -----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RedirectPointer.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// The types of its pointers are part of an intrinsic's name.
static void redeclare(MemIntrinsic &Call) {
  SmallVector<Type *, 3> Types = {Call.getRawDest()->getType()};
  if (auto *Copy = dyn_cast<MemTransferInst>(&Call))
    Types.push_back(Copy->getRawSource()->getType());
  Types.push_back(Call.getLength()->getType());
  Call.setCalledFunction(Intrinsic::getOrInsertDeclaration(
      Call.getModule(), Call.getIntrinsicID(), Types));
}

bool scythe::redirectPointer(Instruction &Old, Value *New,
                             OperandRedirector InCalls) {
  const bool KeepsType = Old.getType() == New->getType();
  if (KeepsType && !isa<AllocaInst>(Old))
    Old.replaceAllUsesWith(New);
  while (!Old.use_empty()) {
    Use &U = *Old.use_begin();
    auto &By = *cast<Instruction>(U.getUser());
    auto *Call = dyn_cast<CallInst>(&By);
    if (By.isLifetimeStartOrEnd()) {
      By.eraseFromParent();
    } else if (KeepsType || isa<LoadInst>(By) ||
               (isa<StoreInst>(By) &&
                U.getOperandNo() == StoreInst::getPointerOperandIndex())) {
      U.set(New);
    } else if (isa<AddrSpaceCastInst>(By)) {
      if (!redirectPointer(By, New, InCalls))
        return false;
    } else if (auto *GEP = dyn_cast<GetElementPtrInst>(&By)) {
      const SmallVector<Value *> Indices(GEP->indices());
      Value *Step = IRBuilder<>(GEP).CreateGEP(
          GEP->getSourceElementType(), New, Indices, "", GEP->getNoWrapFlags());
      if (!redirectPointer(By, Step, InCalls))
        return false;
    } else if (auto *Access = dyn_cast<MemIntrinsic>(&By)) {
      U.set(New);
      redeclare(*Access);
    } else if (!Call || !InCalls || !InCalls(*Call, U, New)) {
      return false;
    }
  }
  Old.eraseFromParent();
  return true;
}
