//===- group_sizes.h - What compiler and runtime agree on -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_GROUP_SIZES_H
#define __SCYTHE_GROUP_SIZES_H

namespace scythe {

/// The runtime never gives a GPU's kernel over a plain range a larger
/// work-group.
inline constexpr unsigned MaxRangeGroupItems = 256;

/// What SPIR-V asks for where a kernel names no size, since ported CUDA code
/// assumes it. The runtime rewrites it for a device that lacks this size.
inline constexpr unsigned CompiledSubGroupSize = 32;

} // namespace scythe

#endif // __SCYTHE_GROUP_SIZES_H
