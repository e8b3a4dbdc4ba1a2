//===- PinnedCopy.h - Large copies of ordinary memory -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A GPU's driver moves ordinary memory through a pinned block, on one thread
/// that is far slower than the bus. This does the same with all cores.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_PINNEDCOPY_H
#define SCYTHE_SYCL_RUNTIME_CORE_PINNEDCOPY_H

#include "Devices.h"

namespace scythe::runtime {

/// Copies and waits, or returns false if the driver is better left to do it.
bool copyThroughPinnedMemory(char *To, const char *From, std::size_t Size,
                             bool IsUpload, Stream &On, DeviceImpl &Device);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_PINNEDCOPY_H
