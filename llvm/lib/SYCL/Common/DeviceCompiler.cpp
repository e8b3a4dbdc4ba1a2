//===- DeviceCompiler.cpp - From device IR to an image --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/DeviceCompiler.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"

using namespace llvm;
using namespace llvm::scythe;

Expected<DeviceCode> llvm::scythe::compileForDevice(std::unique_ptr<Module> M,
                                                    const DeviceJob &Job) {
  // Checked once here, so that the passes may rely on it.
  for (Function *Kernel : kernelsOf(*M))
    if (Error Damage = KernelInfo::readFrom(*Kernel).takeError())
      return Damage;
  switch (Job.Target.Kind) {
  case image::Target::SPIRV:
    return compileForSPIRV(std::move(M), Job);
  case image::Target::NVPTX:
    return compileForNVPTX(std::move(M), Job);
  case image::Target::AMDGCN:
    return compileForAMDGCN(std::move(M), Job);
  case image::Target::NativeCPU:
    return compileForNativeCPU(std::move(M), Job);
  }
  return createStringError("unknown device target");
}

void llvm::scythe::prepareKernels(Pipeline &P) {
  const DeviceJob &Job = P.job();
  P.run("lower-library-calls", lowerLibraryCalls);
  P.run("inline-into-kernels",
        [&](Module &M) { inlineIntoKernels(M, Job.OptLevel > 0); });
  if (Job.OptLevel > 0)
    P.run("read-copies-in-place", readCopiesInPlace);
  P.run("number-faults", [&](Module &M) { numberFaults(M, Job.DebugLevel); });
  P.run("mark-used-aspects", markUsedAspects);
}
