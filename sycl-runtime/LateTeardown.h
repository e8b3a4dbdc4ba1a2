//===- LateTeardown.h - Keeps a driver alive at exit ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_LATETEARDOWN_H
#define SCYTHE_SYCL_RUNTIME_LATETEARDOWN_H

#include <functional>

struct link_map;

namespace scythe::runtime {

/// The CUDA driver shuts down in exit handlers that it registers when it
/// starts. Those run before the destructor of any older static object, which
/// may still own a buffer or a queue. This makes the handlers that the library
/// holding \p Symbol registers from now on run after all such destructors.
void postponeExitHandlers(const void *Symbol);

/// HIP shuts down in static destructors, which it registers before dlopen
/// returns. This postpones all the handlers of the libraries that the calling
/// thread loads during \p Load, and keeps those libraries loaded. Two calls
/// must not overlap.
void postponeExitHandlersOfLoaded(const std::function<void()> &Load);

/// Adds the library's ELF destructors to those handlers.
void postponeDestructors(const link_map &Library);

/// For a process in which the driver's threads are gone, or were interrupted.
void dropPostponedExitHandlers();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_LATETEARDOWN_H
