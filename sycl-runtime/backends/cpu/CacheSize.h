//===- CacheSize.h - How much the processors can cache ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_CACHESIZE_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_CACHESIZE_H

#include <cstdint>

namespace scythe::runtime::cpu {

/// Of all the machine's processors together; a large guess if they do not say.
std::uint64_t lastLevelCacheBytes();

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_CACHESIZE_H
