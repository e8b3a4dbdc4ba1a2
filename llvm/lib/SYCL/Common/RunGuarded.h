//===- RunGuarded.h - Survives a back end's failure -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_RUNGUARDED_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_RUNGUARDED_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include <optional>
#include <string>

namespace llvm::scythe {

/// Returns why \p Work crashed or gave up, if it did. A crash prints the
/// stack if \p ShowsStack.
std::optional<std::string> runGuarded(function_ref<void()> Work,
                                      bool ShowsStack = false);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_RUNGUARDED_H
