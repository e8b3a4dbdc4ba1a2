//===- RunGuarded.h - Survives a back end's failure -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_RUNGUARDED_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_RUNGUARDED_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>

namespace llvm::scythe {

/// Returns why \p Work crashed or gave up, if it did. A crash prints the
/// stack if \p ShowsStack. It may leave LLVM in any state, so the caller must
/// not go on to write code.
std::optional<std::string> runGuarded(function_ref<void()> Work,
                                      bool ShowsStack = false);

/// Runs \p Work in a forked copy of this process, which must have one thread.
/// Nothing that it does reaches the caller but its result. A crash becomes an
/// error that follows \p CrashPrefix.
Expected<std::string> runInChild(function_ref<Expected<std::string>()> Work,
                                 const Twine &CrashPrefix);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_RUNGUARDED_H
