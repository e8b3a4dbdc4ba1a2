//===- DirectLaunch.h - The short way to a device ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A GPU driver's launch evicts our code from the processor's caches, so a
/// launch costs by how much code it passes through. A kernel that has only
/// values and pointers, and waits for no event, skips the binder and the
/// scheduler.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_DIRECTLAUNCH_H
#define SCYTHE_SYCL_RUNTIME_CORE_DIRECTLAUNCH_H

#include "Timeline.h"

namespace scythe::runtime {

/// Null if the launch needs more than that, and then nothing has happened.
/// \p Object has the device's layout.
Ref<Command> tryToLaunchDirectly(Timeline &Queue, KernelIdImpl &Id,
                                 const void *Object,
                                 const __scythe_launch_shape &Range);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_DIRECTLAUNCH_H
