//===- Binder.h - From a command group to steps -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_BINDER_H
#define SCYTHE_SYCL_RUNTIME_CORE_BINDER_H

#include "CommandGroup.h"

namespace scythe::runtime {

/// Loads the group's kernel on \p Device, and gives its buffers their addresses
/// there. The arguments must be settled, and the action no graph. For a request
/// that \p IsReplayed, nothing is assumed of the buffers' contents.
void bind(const GroupContents &Group, DeviceImpl &Device, Request &Work,
          bool IsReplayed = false);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BINDER_H
