//===- FurtherImages.cpp - Other forms of kernels for some drivers --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FurtherImages.h"
#include "../Common/ImplicitLockstep.h"
#include "../Common/KernelFacts.h"
#include "../NamedPasses.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

SmallVector<Function *, 8> FurtherImages::candidates() const {
  if (First.job().Stage != DeviceStage::Image || First.failed())
    return {};
  return kernelsOf(First.module());
}

void FurtherImages::chooseBeforePreparing() {
  bool MayBeNeeded = false;
  for (Function *Kernel : candidates()) {
    if (gainsOnIntelGPU(*Kernel))
      Intel.Wanted[Kernel->getName()] = 0;
    // Whether it counts on lockstep shows only once it is prepared.
    MayBeNeeded |= !Intel.Wanted.empty() || hasNeighbours(*Kernel);
  }
  if (MayBeNeeded)
    Intel.Copy = CloneModule(First.module());
}

void FurtherImages::chooseBeforeWriting() {
  const SmallVector<Function *, 8> Kernels = candidates();
  for (Function *Kernel : Kernels)
    if (const uint32_t Flags = findTroubledDrivers(*Kernel))
      CPU.Wanted[Kernel->getName()] = Flags;
  if (!CPU.Wanted.empty())
    CPU.Copy = CloneModule(First.module());
  // What troubles Mesa shows only in finished code. A copy of the simplified
  // module costs less than preparing it again would.
  if (!Kernels.empty())
    Mesa.Copy = CloneModule(First.module());
  // The first form leaves the width of the lockstep to the driver.
  for (Function *Kernel : Kernels)
    if (any_of(instructions(Kernel), isImplicitBarrier)) {
      Intel.Wanted[Kernel->getName()] = 0;
      addFlags(*Kernel, image::NotForMesa);
    }
}

Error FurtherImages::add(Form &Other, DeviceCode &Code) const {
  if (Other.Wanted.empty())
    return Error::success();
  StringSet<> Written;
  for (const CompiledKernel &Kernel : Code.Kernels)
    Written.insert(Kernel.Key);
  keepKernels(*Other.Copy, [&](const Function &Kernel) {
    return Other.Wanted.contains(Kernel.getName()) &&
           Written.contains(Kernel.getName());
  });
  // A kernel that was left out here would run in a form that goes wrong.
  DeviceJob Complete = First.job();
  Complete.IsImplicit = false;
  Pipeline P(*Other.Copy, Complete);
  P.Faults = Code.Faults;
  P.IR = Code.IR;
  P.DeviceGlobals = Code.DeviceGlobals;
  const Drivers For = Other.For;
  if (For == Drivers::IntelGPU)
    prepare(P, For);
  if (For == Drivers::Mesa) {
    P.run(passes::SPIRVInlineForMesa);
    simplify(P);
  }
  Expected<DeviceCode> Supplement = write(P, For);
  if (!Supplement)
    return Supplement.takeError();
  for (CompiledKernel &Kernel : Supplement->Kernels)
    Kernel.Flags |= Other.Wanted.at(Kernel.Key);
  Supplement->DefaultArch = For == Drivers::CPU    ? image::CPUDriverArch
                            : For == Drivers::Mesa ? image::MesaArch
                                                   : image::IntelGPUArch;
  Code.Supplements.push_back(std::move(*Supplement));
  return Error::success();
}

Error FurtherImages::addTo(DeviceCode &Code) {
  if (Error Failure = add(CPU, Code))
    return Failure;
  if (Error Failure = add(Intel, Code)) {
    // The first form serves those GPUs too, for a user who has not asked.
    if (!First.job().IsImplicit)
      return Failure;
    consumeError(std::move(Failure));
  }
  for (const CompiledKernel &Kernel : Code.Kernels)
    if (Mesa.Copy && (Kernel.Flags & image::NotForMesa))
      Mesa.Wanted[Kernel.Key] = 0;
  // The runtime refuses a kernel that is left without its form.
  consumeError(add(Mesa, Code));
  return Error::success();
}
