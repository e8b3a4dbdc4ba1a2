//===- UserPrecompiledHeader.h - Reading one as text ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A header that the user precompiled is the host's, so a device compilation
/// reads the text that it was made from.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_USERPRECOMPILEDHEADER_H
#define SCYTHE_CLANG_FRONTEND_SYCL_USERPRECOMPILEDHEADER_H

#include "clang/Frontend/CompilerInvocation.h"

namespace clang::scythe {

/// Replaces the -include-pch of \p Invocation, if it has one, by the options
/// and the includes from which that header was made.
void includeTextOfPrecompiledHeader(CompilerInvocation &Invocation,
                                    DiagnosticsEngine &Engine);

/// False if \p Host has a precompiled header that was made with other macros or
/// folders, so that its text might now mean something else.
bool precompiledHeaderMatchesText(const CompilerInvocation &Host,
                                  DiagnosticsEngine &Engine);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_USERPRECOMPILEDHEADER_H
