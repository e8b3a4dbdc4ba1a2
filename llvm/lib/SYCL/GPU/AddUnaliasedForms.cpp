//===- AddUnaliasedForms.cpp - Kernels whose accessors are apart ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What an accessor only reads, another may write. That is rare, so a kernel
/// gets a second form with non-coherent loads, and the runtime picks at each
/// launch.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;

/// In instructions. A larger kernel waits until it is specialised.
static constexpr unsigned LargestKernel = 1000;

static auto countInvariantLoads(Function &F) {
  return count_if(instructions(F), [](const Instruction &I) {
    return I.hasMetadata(LLVMContext::MD_invariant_load);
  });
}

void llvm::scythe::addUnaliasedForms(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (!cantFail(KernelInfo::readFrom(*Kernel)).HasAccessors ||
        Kernel->getInstructionCount() > LargestKernel)
      continue;
    std::vector<image::Fact> Facts;
    for (const image::Input &Each : inputsOf(*Kernel))
      if (Each.Bytes == 0)
        Facts.push_back(
            {Each, 0,
             image::IsAligned + (Facts.size() + 1) * image::FirstAllocation});
    ValueToValueMapTy Copies;
    Function *Form = CloneFunction(Kernel, Copies);
    Form->setName(Kernel->getName() + image::UnaliasedSuffix);
    KernelSource Source = KernelSource::readFrom(*Kernel);
    Source.Name += " (unaliased)";
    Source.attachTo(*Form);
    applyLaunchFacts(*Form, Facts);
    markInvariantLoads(*Form);
    if (countInvariantLoads(*Form) == countInvariantLoads(*Kernel))
      Form->eraseFromParent();
  }
}
