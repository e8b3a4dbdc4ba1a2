//===- DirectiveCache.h - Headers, as only their directives -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Following a file's includes takes a fraction of the time if the text between
/// the directives is passed over. Each header is scanned once for all
/// compilations.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_DIRECTIVECACHE_H
#define SCYTHE_CLANG_FRONTEND_SYCL_DIRECTIVECACHE_H

#include "clang/Basic/FileEntry.h"
#include "clang/Lex/DependencyDirectivesScanner.h"
#include "clang/Lex/Preprocessor.h"
#include <map>

namespace clang::scythe {

class DirectiveCache {
public:
  /// Makes \p PP see only the directives of each file that it enters while
  /// \p Skims is true. The result must outlive the preprocessor's run.
  std::unique_ptr<DependencyDirectivesGetter> attach(Preprocessor &PP,
                                                     const bool &Skims);

private:
  class Getter;
  struct Scan {
    SmallVector<dependency_directives_scan::Token, 0> Tokens;
    SmallVector<dependency_directives_scan::Directive, 0> Directives;
  };
  /// By the digest of the text.
  std::map<uint64_t, Scan> Scans;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_DIRECTIVECACHE_H
