//===- LegalizeSignatures.cpp - Functions that pass only scalars ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;

/// See test/Workarounds/LLVM/spirv-struct-parameters.ll.
static bool hasLegalSignature(const Function &F) {
  return all_of(F.getFunctionType()->subtypes(), [](const Type *T) {
    return T->isVoidTy() || spirv::isLegalScalar(T);
  });
}

static SmallVector<CallInst *> callsOf(Function &F) {
  SmallVector<CallInst *> Calls;
  for (Use &U : F.uses())
    if (auto *Call = dyn_cast<CallInst>(U.getUser());
        Call && Call->isCallee(&U))
      Calls.push_back(Call);
  return Calls;
}

static void copyInCallee(Argument &Parameter) {
  Function &F = *Parameter.getParent();
  IRBuilder<> B(&F.getEntryBlock().front());
  AllocaInst *Copy = B.CreateAlloca(Parameter.getParamByValType());
  Align Alignment = Parameter.getParamAlign().value_or(Copy->getAlign());
  Copy->setAlignment(Alignment);
  Parameter.replaceAllUsesWith(
      B.CreateAddrSpaceCast(Copy, Parameter.getType()));
  B.CreateMemCpy(Copy, Alignment, &Parameter, Alignment,
                 Parameter.getPassPointeeByValueCopySize(F.getDataLayout()));
  Parameter.removeAttr(Attribute::ByVal);
  for (CallInst *Call : callsOf(F))
    Call->removeParamAttr(Parameter.getArgNo(), Attribute::ByVal);
}

void spirv::legalizeSignatures(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration() || isKernel(F))
      continue;
    F.setCallingConv(CallingConv::SPIR_FUNC);
    for (Argument &Parameter : F.args())
      if (Parameter.hasByValAttr())
        copyInCallee(Parameter);
    for (CallInst *Call : callsOf(F)) {
      Call->setCallingConv(CallingConv::SPIR_FUNC);
      if (InlineFunctionInfo Info; !hasLegalSignature(F))
        InlineFunction(*Call, Info);
    }
  }
}
