//===- CompileCommands.h - Entries of a compilation database ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_COMPILECOMMANDS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_COMPILECOMMANDS_H

#include "Build.h"

namespace clang::scythe {

/// Does what -MJ asks. Clang's own entries would lack the SYCL options.
llvm::Error writeCompileCommands(const Build &B);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_COMPILECOMMANDS_H
