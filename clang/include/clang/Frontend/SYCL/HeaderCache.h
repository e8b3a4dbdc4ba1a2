//===- HeaderCache.h - Precompiling <sycl/sycl.hpp> unasked -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Parsing the standard headers is most of a small compile. The cache keeps
/// them precompiled for each set of flags, and offers one only where that
/// cannot change what the program means.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_HEADERCACHE_H
#define SCYTHE_CLANG_FRONTEND_SYCL_HEADERCACHE_H

#include "clang/Frontend/SYCL/PrecompiledHeader.h"
#include "llvm/ADT/StringMap.h"

namespace clang::scythe {

class HeaderCache {
public:
  /// \p IncludeDir holds Scythe's headers.
  HeaderCache(StringRef IncludeDir, bool IsEnabled);

  /// Gives \p ToSpeedUp a precompiled header, which lives as long as the cache,
  /// if one serves. Returns false if the file makes no use of SYCL.
  bool prepare(PassRunner &Runner, Pass &ToSpeedUp);
  /// The same answer, without any header.
  bool usesSYCL(PassRunner &Runner, const Pass &ToProbe) const;
  /// Gives back the memory of the headers, until prepare() needs them again.
  void release() { Loaded.clear(); }

private:
  const PrecompiledHeader *find(const CompilerInvocation &Invocation,
                                bool MayBuild);
  const PrecompiledHeader *open(const CompilerInvocation &Settings,
                                bool MayBuild);

  std::string IncludeDir;
  std::string Directory; ///< Empty if there is no cache.
  llvm::StringMap<std::unique_ptr<PrecompiledHeader>> Loaded;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_HEADERCACHE_H
