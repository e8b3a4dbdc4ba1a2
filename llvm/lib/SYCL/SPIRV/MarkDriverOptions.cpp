//===- MarkDriverOptions.cpp - How a driver may build a kernel ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Specialization.h"

using namespace llvm;
using namespace llvm::scythe;

static bool calls(const Instruction &I, StringRef Part) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->isDeclaration() && Callee->getName().contains(Part);
}

/// A pragma, or another file's options, may keep fast math from some code.
static bool mustBeExact(const Instruction &I) {
  switch (I.getOpcode()) {
  case Instruction::FMul:
    return !I.hasAllowContract();
  case Instruction::FDiv:
    return !I.hasAllowReciprocal();
  default:
    return calls(I, "__spirv_ocl_sqrt") && !I.hasApproxFunc();
  }
}

void spirv::markDriverOptions(Module &M, const DeviceJob &Job) {
  for (Function *Kernel : kernelsOf(M)) {
    bool IsFast = Job.FastMath;
    for (Function *F : functionsOf(*Kernel))
      for (const Instruction &I : instructions(F)) {
        IsFast &= !mustBeExact(I);
        if (calls(I, "__spirv_GroupNonUniform"))
          addFlags(*Kernel, image::NeedsSPIRV13);
      }
    if (IsFast)
      addFlags(*Kernel, image::HasFastMath);
  }
}
