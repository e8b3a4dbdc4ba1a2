//===- Driver.h - The clang++ of Scythe -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_DRIVER_SYCL_DRIVER_H
#define SCYTHE_CLANG_DRIVER_SYCL_DRIVER_H

#include "llvm/ADT/ArrayRef.h"

namespace clang::scythe {

/// Runs a command line, and returns its exit status. Without -fsycl, stock
/// clang++ takes the place of this process.
int runDriver(llvm::ArrayRef<const char *> CommandLine);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_DRIVER_SYCL_DRIVER_H
