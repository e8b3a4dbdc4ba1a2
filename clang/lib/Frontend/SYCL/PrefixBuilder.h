//===- PrefixBuilder.h - Precompiling a prefix ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXBUILDER_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXBUILDER_H

#include "clang/Frontend/SYCL/IncludePrefix.h"
#include "clang/Frontend/SYCL/PrecompiledHeader.h"

namespace clang::scythe {

struct BuiltPrefix {
  std::unique_ptr<PrecompiledHeader> Header;
  /// Without a header: a prefix with no more lookups than this may still do.
  size_t SoundLookups = 0;
};

/// Gives no header if a compilation could tell it from the text: if the closed
/// files have a diagnostic under the options of \p Settings, depend on the time
/// or on the source file, leave a pragma in force, or are not those of the
/// survey.
BuiltPrefix buildPrefix(const CompilerInvocation &Settings,
                        const IncludePrefix &Prefix);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXBUILDER_H
