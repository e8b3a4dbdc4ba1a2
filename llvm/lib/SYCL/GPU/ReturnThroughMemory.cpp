//===- ReturnThroughMemory.cpp - Results that ptxas cannot recompute ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// To save a register, ptxas 12.6 to 13.2 may compute the result of a call anew
/// from the callee's temporaries, even after a second call has changed them. It
/// does not do that to a result that the caller loads.
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "GPUPasses.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::scythe;

static AttributeList withoutResult(LLVMContext &Context, AttributeList List) {
  List = List.removeAttributesAtIndex(Context, AttributeList::ReturnIndex)
             .removeFnAttribute(Context, Attribute::Memory)
             .removeFnAttribute(Context, Attribute::Speculatable);
  if (unsigned Index = 0; List.hasAttrSomewhere(Attribute::Returned, &Index))
    return List.removeAttributeAtIndex(Context, Index, Attribute::Returned);
  return List;
}

/// One for each caller and type, since a result is loaded at once.
using Slots = DenseMap<std::pair<Function *, Type *>, Value *>;

static void passSlotToCalls(Function &Old, Function &New, Slots &Known) {
  for (User *U : make_early_inc_range(Old.users())) {
    auto *Call = cast<CallInst>(U);
    Value *&Slot = Known[{Call->getFunction(), Call->getType()}];
    if (!Slot) {
      IRBuilder<> Entry(&Call->getFunction()->getEntryBlock().front());
      Slot = Entry.CreateAddrSpaceCast(Entry.CreateAlloca(Call->getType()),
                                       New.getFunctionType()->params().back());
    }
    IRBuilder<> B(Call);
    SmallVector<Value *> Arguments(Call->args());
    Arguments.push_back(Slot);
    CallInst *Longer = B.CreateCall(&New, Arguments);
    Longer->setAttributes(withoutResult(B.getContext(), Call->getAttributes()));
    Longer->setCallingConv(Call->getCallingConv());
    Call->replaceAllUsesWith(B.CreateLoad(Call->getType(), Slot));
    Call->eraseFromParent();
  }
}

void llvm::scythe::returnThroughMemory(Module &M) {
  LLVMContext &Context = M.getContext();
  Slots Known;
  // Callers come first, so that none is replaced once it has a slot.
  const SmallVector<Function *> Order = calleesFirst(M);
  for (Function *Old : reverse(Order)) {
    if (Old->getReturnType()->isVoidTy() || Old->isVarArg() ||
        Old->hasAddressTaken())
      continue;
    SmallVector<Type *> Types(Old->getFunctionType()->params());
    Types.push_back(PointerType::get(Context, NVPTXAS::ADDRESS_SPACE_LOCAL));
    Function &New = moveBody(
        *Old, FunctionType::get(Type::getVoidTy(Context), Types, false));
    New.setAttributes(withoutResult(Context, New.getAttributes()));
    for (auto [From, To] : zip(Old->args(), New.args()))
      From.replaceAllUsesWith(&To);
    for (BasicBlock &Block : New)
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
        IRBuilder<> B(Return);
        B.CreateStore(Return->getReturnValue(), New.arg_end() - 1);
        B.CreateRetVoid();
        Return->eraseFromParent();
      }
    passSlotToCalls(*Old, New, Known);
    Old->eraseFromParent();
  }
}
