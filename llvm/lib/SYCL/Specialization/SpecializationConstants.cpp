//===- SpecializationConstants.cpp - Compiling their values in ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/Specialization.h"

using namespace llvm;
using namespace llvm::scythe;

SmallVector<Function *> llvm::scythe::functionsOf(Function &Kernel) {
  SetVector<Function *, SmallVector<Function *>> Found;
  Found.insert(&Kernel);
  for (size_t Next = 0; Next < Found.size(); ++Next)
    for (Instruction &I : instructions(Found[Next]))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Function *Callee = Call->getCalledFunction();
            Callee && !Callee->isDeclaration())
          Found.insert(Callee);
  return Found.takeVector();
}

static bool mentionsConstants(const Module &M) {
  return declarationOf(M, Builtin::HasConstants);
}

bool llvm::scythe::readsConstants(Function &Kernel) {
  return mentionsConstants(*Kernel.getParent()) &&
         any_of(functionsOf(Kernel), [](Function *F) {
           return any_of(instructions(F), [](const Instruction &I) {
             return builtinOf(I) == Builtin::HasConstants;
           });
         });
}

static void answerConstants(Module &M, const LaunchFacts *Known) {
  SmallVector<std::pair<uint64_t, GlobalVariable *>> Values;
  if (Known)
    for (const auto &[Key, Words] : Known->Constants) {
      Constant *Contents = ConstantDataArray::get(M.getContext(), Words);
      Values.emplace_back(
          Key,
          new GlobalVariable(M, Contents->getType(), /*isConstant=*/true,
                             GlobalValue::InternalLinkage, Contents,
                             "specialization_constant", nullptr,
                             GlobalValue::NotThreadLocal, GlobalAddressSpace));
      Values.back().second->setAlignment(Align(sizeof(uint64_t)));
    }
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Id == Builtin::HasConstants)
      return B.getInt1(Known);
    if (Id != Builtin::IsConstantSet && Id != Builtin::Constant)
      return nullptr;
    Value *Found = Constant::getNullValue(Call.getType());
    for (auto [Key, Variable] : Values)
      Found =
          B.CreateSelect(B.CreateICmpEQ(Call.getArgOperand(0), B.getInt64(Key)),
                         Id == Builtin::IsConstantSet
                             ? B.getTrue()
                             : B.CreateAddrSpaceCast(Variable, Call.getType()),
                         Found);
    return Found;
  });
}

void llvm::scythe::lowerConstants(Pipeline &P) {
  if (!mentionsConstants(P.module()))
    return;
  const LaunchFacts *Known = P.job().SpecializeFor;
  P.run("lower-constants", [&](Module &M) { answerConstants(M, Known); });
  if (Known)
    P.runPasses("function(instsimplify,simplifycfg,sroa,instsimplify,"
                "simplifycfg),globaldce");
}
