//===- CPUDrivers.h - Keeps the CPU drivers alive at exit -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_CPUDRIVERS_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_CPUDRIVERS_H

#include "Backend.h"

namespace scythe::runtime::opencl {

bool isPoCL(const DeviceInfo &Info);

/// Loads PoCL and Intel's CPU runtime, if they are installed. It must come
/// before the first call of the OpenCL loader.
void loadCPUDrivers();

/// Whether the program is exiting and the device's compiler has been destroyed.
bool hasCompilerShutDown(const DeviceInfo &Info);

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_CPUDRIVERS_H
