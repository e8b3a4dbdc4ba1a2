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

inline bool isEmpty(const __scythe_launch_shape &Range) {
  const Word *Global = Range.__global;
  return Global[0] == 0 || Global[1] == 0 || Global[2] == 0;
}

inline void setRange(Launch &Details, const __scythe_launch_shape &Range) {
  std::copy_n(Range.__global, 3, Details.GlobalSize.begin());
  std::copy_n(Range.__offset, 3, Details.GlobalOffset.begin());
}

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_LAUNCHCHECKS_H
