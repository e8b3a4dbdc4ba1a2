//===- AllocateStaticLocalMemory.cpp - Local variables of a work-group ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/Pipeline.h"

using namespace llvm;
using namespace llvm::scythe;

void llvm::scythe::allocateStaticLocalMemory(Module &M) {
  DenseMap<Function *, uint64_t> Totals;
  DenseMap<std::pair<Function *, Value *>, GlobalVariable *> ByKey;
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Id != Builtin::StaticLocalMemory && Id != Builtin::WorkGroupStatic)
      return nullptr;
    auto *Size = dyn_cast<ConstantInt>(stripCopies(Call.getArgOperand(0)));
    auto *Boundary = dyn_cast<ConstantInt>(stripCopies(Call.getArgOperand(1)));
    if (!Size || !Boundary || !Boundary->getValue().isPowerOf2()) {
      reportError(Call,
                  "group-local memory needs a constant size and alignment");
      return nullptr;
    }
    GlobalVariable *Unshared = nullptr;
    GlobalVariable *&Variable =
        Id == Builtin::WorkGroupStatic
            ? ByKey[{Call.getFunction(), stripCopies(Call.getArgOperand(2))}]
            : Unshared;
    if (Variable)
      return B.CreateAddrSpaceCast(Variable, Call.getType());
    uint64_t Bytes = std::max<uint64_t>(Size->getZExtValue(), 1);
    Type *Storage = ArrayType::get(B.getInt8Ty(), Bytes);
    Variable = new GlobalVariable(
        M, Storage, /*isConstant=*/false, GlobalValue::InternalLinkage,
        PoisonValue::get(Storage), "group_local", nullptr,
        GlobalValue::NotThreadLocal, LocalAddressSpace);
    Variable->setAlignment(Align(Boundary->getZExtValue()));

    uint64_t &Total = Totals[Call.getFunction()];
    Total = alignTo(Total, Boundary->getZExtValue()) + Bytes;
    setStaticLocalBytes(*Call.getFunction(), Total);
    return B.CreateAddrSpaceCast(Variable, Call.getType());
  });
}
