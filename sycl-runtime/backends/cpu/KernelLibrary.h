//===- KernelLibrary.h - A specialised kernel for the CPU -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_KERNELLIBRARY_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_KERNELLIBRARY_H

#include "Backend.h"

namespace scythe::runtime::cpu {

/// Loads an image whose code is a shared library, and returns its table of
/// entry points. The library stays until the process ends.
const void *const *loadKernelLibrary(const Image &Code);

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_KERNELLIBRARY_H
