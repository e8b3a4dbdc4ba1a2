//===- Shutdown.h - What happens at exit ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_SHUTDOWN_H
#define SCYTHE_SYCL_RUNTIME_CORE_SHUTDOWN_H

namespace scythe::runtime {

/// Makes exit() wait for submitted work. Exit handlers run in reverse, so a
/// call after a driver has started comes before that driver's teardown.
void finishWorkAtExit();
bool isExiting();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_SHUTDOWN_H
