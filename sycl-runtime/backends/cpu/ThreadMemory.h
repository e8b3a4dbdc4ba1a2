//===- ThreadMemory.h - A thread's room for kernels -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADMEMORY_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADMEMORY_H

#include <cstddef>
#include <functional>

namespace scythe::runtime::cpu {

/// At least \p Bytes, which belong to the calling thread.
char *scratchMemory(std::size_t Bytes);

/// Runs \p Work on the calling thread, with a stack that has room for frames of
/// \p Bytes. It must not throw.
void runOnOwnStack(std::size_t Bytes, const std::function<void()> &Work);

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADMEMORY_H
