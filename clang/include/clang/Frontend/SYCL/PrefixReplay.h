//===- PrefixReplay.h - Starting from a precompiled prefix ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The compilation reads the source file from its start, as ever, but passes
/// over the includes that the precompiled header has taken.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_PREFIXREPLAY_H
#define SCYTHE_CLANG_FRONTEND_SYCL_PREFIXREPLAY_H

#include "clang/Frontend/SYCL/FrontendRunner.h"

namespace clang::scythe {

/// Prepares \p Clang, which has no preprocessor yet, for the header that was
/// built from \p Prefix.
void replayPrefix(CompilerInstance &Clang, const IncludePrefix &Prefix);

/// Whether the open files of \p ToCheck go the same way as in the survey, now
/// that they see the macros of all the closed ones.
bool replaysFaithfully(FrontendRunner &Runner, const FrontendJob &ToCheck,
                       StringRef IntegrationHeader);

/// Gives \p Collector the files that \p Clang reads for \p ToRun, in the order
/// and under the names that they have without a prefix.
void collectDependencies(CompilerInstance &Clang, const FrontendJob &ToRun,
                         std::shared_ptr<DependencyCollector> Collector);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_PREFIXREPLAY_H
