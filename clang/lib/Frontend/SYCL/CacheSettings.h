//===- CacheSettings.h - The options that reach a header --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_CACHESETTINGS_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_CACHESETTINGS_H

#include "clang/Frontend/SYCL/PrecompiledHeader.h"
#include "clang/Frontend/SYCL/PredefinedMacros.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "llvm/ADT/StringSet.h"

namespace clang::scythe {

bool isUserDirectory(const HeaderSearchOptions::Entry &Directory);

/// Leaves out the outputs, the diagnostics, the user's folders, and the macros
/// of the command line that are not in \p Macros. Any other flag stays in, so a
/// new one costs a second header but never gives a wrong one.
CompilerInvocation settingsOf(const CompilerInvocation &Invocation,
                              const MacroTable &Predefined,
                              const llvm::StringSet<> &Macros);

/// Debug information shows how much had been parsed when each part of it was
/// written. Then the object must not depend on what the cache has seen.
inline bool describesTypes(const CompilerInvocation &Invocation) {
  return Invocation.getCodeGenOpts().hasReducedDebugInfo();
}

uint64_t keyOf(const CompilerInvocation &Settings);

/// \p Invocation, starting from \p Header.
FrontendJob passFrom(const PrecompiledHeader &Header,
                     const CompilerInvocation &Invocation);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_CACHESETTINGS_H
