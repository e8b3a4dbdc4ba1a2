//===- IntelGPUForm.cpp - The kernels that Intel's GPUs do better ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Intel's driver has had halves, float atomics and its own sub-group functions
/// since long before it took SPIR-V 1.3.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Specialization.h"

using namespace llvm;
using namespace llvm::scythe;
using __scythe::__instructions;

bool spirv::gainsOnIntelGPU(Function &Kernel) {
  if (describeKernel(Kernel).Flags & (image::UsesFP16 | image::UsesSubGroups) ||
      cantFail(KernelInfo::readFrom(Kernel)).RequiredSubGroupSize)
    return true;
  return any_of(functionsOf(Kernel), [](Function *F) {
    return any_of(instructions(F), [](const Instruction &I) {
      const auto *Update = dyn_cast<AtomicRMWInst>(&I);
      return Update && Update->isFloatingPointOperation();
    });
  });
}

static bool hasInstructions(Function &F, __instructions Which) {
  if (Which == __instructions::__half_math)
    return true;
  if (!isKernel(F))
    return false;
  const KernelInfo Info = cantFail(KernelInfo::readFrom(F));
  // The driver's barriers would wait for a work-item that has failed.
  return Info.Kind == LaunchKind::__nd_range && !Info.IsHierarchical &&
         none_of(instructions(F), [](const Instruction &I) {
           return builtinOf(I) == Builtin::FaultAt;
         });
}

void spirv::chooseInstructions(Module &M, Drivers For) {
  DenseMap<std::pair<Function *, __instructions>, bool> Answers;
  scythe::chooseInstructions(M, [&](Function &F, __instructions Which) {
    auto [Answer, IsNew] = Answers.try_emplace({&F, Which});
    if (IsNew)
      Answer->second = For == Drivers::IntelGPU && hasInstructions(F, Which);
    return Answer->second;
  });
}
