//===- CacheFolder.h - The files of the header cache ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_CACHEFOLDER_H
#define SCYTHE_CLANG_FRONTEND_SYCL_CACHEFOLDER_H

#include "clang/Frontend/SYCL/PrecompiledHeader.h"

namespace clang::scythe {

/// Any number of compilers may use one folder at once.
class CacheFolder {
public:
  using Header = std::unique_ptr<PrecompiledHeader>;

  explicit CacheFolder(bool IsEnabled);
  bool exists() const { return !Path.empty(); }

  /// Returns null unless the header is there and still holds.
  Header load(uint64_t Key) const;
  /// Stores what \p Build gives, unless another compiler is quicker.
  Header loadOrBuild(uint64_t Key, llvm::function_ref<Header()> Build) const;

  /// A number for a header that is not there, at first 0. It may be forgotten,
  /// so it can only say when to build.
  uint64_t tallyOf(uint64_t Key) const;
  void setTally(uint64_t Key, uint64_t Tally) const;

private:
  std::string pathOf(uint64_t Key) const;

  std::string Path;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_CACHEFOLDER_H
