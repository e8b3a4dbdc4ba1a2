//===- ForeignHost.h - The host compilation of another compiler -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// It runs twice: once for the debug information that shows its kernels, and
/// once with the integration header, which then has an alias for each.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNHOST_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNHOST_H

#include "Embedding.h"
#include "clang/Frontend/SYCL/PredefinedMacros.h"

namespace clang::scythe {

/// Writes the object that \p Host would, and returns the header that it used.
Expected<std::string> compileWithForeignHost(const Build &B,
                                             const CompilerInvocation &Host,
                                             KernelTable Table,
                                             const VariableTable &Variables,
                                             const Embedding &ToEmbed);

/// Gives _OPENMP in \p Macros the value that the other compiler has for it.
llvm::Error adoptForeignOpenMP(const Build &B, MacroTable &Macros);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNHOST_H
