//===- KernelFacts.h - What passes record on a kernel -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The writers of what describeKernel reads.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_KERNELFACTS_H
#define SCYTHE_SYCL_COMMON_KERNELFACTS_H

#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm::scythe {

void setFaults(Function &Kernel, ArrayRef<FaultSite> Faults);
void setFlags(Function &Kernel, uint32_t Flags);
void setStaticLocalBytes(Function &Kernel, uint64_t Bytes);
void setSource(Argument &Parameter, image::Argument Source);

/// Moves all of \p Kernel but its parameters into a new function. The caller
/// replaces the old parameters and erases \p Kernel.
Function &withParameters(Function &Kernel, ArrayRef<Type *> Types);

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_KERNELFACTS_H
