//===- PrefixSurvey.h - Finding the prefixes of a file ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_PREFIXSURVEY_H
#define SCYTHE_CLANG_FRONTEND_SYCL_PREFIXSURVEY_H

#include "clang/Frontend/SYCL/FrontendRunner.h"
#include "clang/Frontend/SYCL/IncludePrefix.h"
#include <deque>

namespace clang::scythe {

class DirectiveCache;

/// Fewer bytes of headers are not worth a file in the cache.
inline constexpr uint64_t LeastPrefixWeight = 1 << 20;

struct PrefixSurvey {
  /// Follows the file's includes up to its first token. \p IncludeDir holds
  /// Scythe's headers; \p IntegrationHeader is empty in a device compilation.
  PrefixSurvey(FrontendRunner &Runner, const FrontendJob &ToSurvey,
               StringRef IncludeDir, StringRef IntegrationHeader,
               DirectiveCache &Directives);

  /// From the shortest to the longest.
  std::vector<IncludePrefix> Prefixes;
  /// One of Scythe's headers was among them.
  bool UsesSYCL = false;
  /// The bytes that had been read at the end of <sycl/sycl.hpp>.
  uint64_t WeightWithSYCL = 0;

  /// What the prefixes refer to.
  std::vector<HeaderLookup> Lookups;
  std::deque<PrefixStep> Steps;
  llvm::StringSet<> Names;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_PREFIXSURVEY_H
