//===- LaunchChecks.h - Checks a range against a kernel ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_LAUNCHCHECKS_H
#define SCYTHE_SYCL_RUNTIME_CORE_LAUNCHCHECKS_H

#include "Registry.h"

namespace scythe::runtime {

/// The work-group size to launch a non-empty \p Shape with: all zero if the
/// back end may choose. Throws errc::nd_range if the shape is impossible.
Size3 checkedGroupSize(const LoadedKernel &Code,
                       const __scythe_launch_shape &Shape);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_LAUNCHCHECKS_H
