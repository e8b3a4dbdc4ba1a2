//===- LaunchChecks.h - Checks a range against a kernel ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_LAUNCHCHECKS_H
#define SCYTHE_SYCL_RUNTIME_CORE_LAUNCHCHECKS_H

#include "Registry.h"

namespace scythe::runtime {

/// Gives \p Details the range and the work-group size for a non-empty \p Range.
/// The size is all zero if the back end may choose. Throws errc::nd_range if
/// the shape is impossible.
void setCheckedRange(Launch &Details, const LoadedKernel &Code,
                     const __scythe_launch_shape &Range);

inline bool isHierarchical(const __scythe_launch_shape &Range) {
  return Range.__groups == __scythe_launch_shape::__hierarchical_groups ||
         Range.__groups == __scythe_launch_shape::__unsized_groups;
}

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
