//===- HeaderCache.h - Precompiling headers unasked -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Parsing headers is most of a small compile, and much of a large one. The
/// cache keeps <sycl/sycl.hpp> and the includes that files start with
/// precompiled for each set of flags, and offers one only where that cannot
/// change what the program means.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_HEADERCACHE_H
#define SCYTHE_CLANG_FRONTEND_SYCL_HEADERCACHE_H

#include "clang/Frontend/SYCL/CacheFolder.h"
#include "clang/Frontend/SYCL/DirectiveCache.h"
#include "clang/Frontend/SYCL/PrefixSurvey.h"

namespace clang::scythe {

class HeaderCache {
public:
  /// \p IncludeDir holds Scythe's headers.
  HeaderCache(StringRef IncludeDir, bool IsEnabled)
      : IncludeDir(IncludeDir), Folder(IsEnabled) {}

  /// Gives \p ToSpeedUp a precompiled header, which lives until release(), if
  /// one serves. Returns false if the file makes no use of SYCL.
  bool prepare(FrontendRunner &Runner, FrontendJob &ToSpeedUp,
               StringRef IntegrationHeader = "");
  /// The same answer, without any header.
  bool usesSYCL(FrontendRunner &Runner, const FrontendJob &ToProbe) const;
  /// Gives back the memory of the headers, until prepare() needs them again.
  void release();

private:
  const PrecompiledHeader *find(const CompilerInvocation &Invocation,
                                bool MayBuild);
  const PrecompiledHeader *open(const CompilerInvocation &Settings,
                                bool MayBuild);
  bool isFirstUse(const CompilerInvocation &Invocation) const;

  std::string IncludeDir;
  CacheFolder Folder;
  DirectiveCache Directives;
  /// Builds of <sycl/sycl.hpp>.
  std::map<uint64_t, CacheFolder::Header> Loaded;
  std::unique_ptr<PrefixSurvey> Survey;
  CacheFolder::Header LoadedPrefix;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_HEADERCACHE_H
