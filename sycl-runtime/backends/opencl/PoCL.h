//===- PoCL.h - Ways around the faults of PoCL 7 ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_POCL_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_POCL_H

#include "Backend.h"

namespace scythe::runtime::opencl {

bool isPoCL(const DeviceInfo &Info);

/// Does nothing unless PoCL is installed. It must come before the first call of
/// the OpenCL loader.
void loadPoCL();

/// Whether the program is exiting and PoCL's compiler has been destroyed.
bool hasPoCLShutDown();

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_POCL_H
