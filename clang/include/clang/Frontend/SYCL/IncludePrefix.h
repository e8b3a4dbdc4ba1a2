//===- IncludePrefix.h - The includes that a file starts with ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A prefix is cut just after an #include. The files that are being read at the
/// cut are "open": the source file, and perhaps a few headers that lead there.
/// So far they have had nothing but directives. The files that they have read
/// to the end are "closed", and can be precompiled for any source file that
/// takes the same steps, whatever its open files are.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_INCLUDEPREFIX_H
#define SCYTHE_CLANG_FRONTEND_SYCL_INCLUDEPREFIX_H

#include "clang/Basic/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include <string>
#include <vector>

namespace clang::scythe {

/// A file that an #include or a __has_include has asked for.
struct HeaderLookup {
  std::string File; ///< Empty if there is none.
  bool IsSystem = false;
  /// Of where it was found and, for an #include, of its text.
  uint64_t Digest = 0;
};

/// A directive of an open file that bears on the closed ones.
struct PrefixStep {
  struct Place {
    std::string File;
    unsigned Line;
  };
  /// The includes that lead to the directive, and then the directive.
  std::vector<Place> Stack;

  /// The macro, or the header as the directive spells it.
  std::string Name;
  /// The whole of a #define or #undef; empty for an #include.
  std::string MacroDirective;

  bool IsAngled = false;
  std::string IncluderFolder;
  /// The lookups of this #include and of all that it reads.
  size_t FirstLookup = 0, LookupCount = 0;

  bool isInclude() const { return MacroDirective.empty(); }
};

struct IncludePrefix {
  /// How many headers may be open at the cut, besides the source file.
  static constexpr unsigned MaxOpenHeaders = 4;

  std::vector<const PrefixStep *> Steps;
  /// Macros of the command line that the closed files may read.
  std::vector<StringRef> GivenMacros;
  /// Macros that are left out, as the closed files seem not to spell them.
  std::vector<StringRef> ForeignMacros;
  /// Of the steps, the given macros, and all that the closed files read.
  uint64_t Key = 0;
  /// The bytes of the closed files.
  uint64_t Weight = 0;

  /// Every lookup before the cut, in the open files too.
  ArrayRef<HeaderLookup> Lookups;
  /// The way through the open files: see Route.
  uint64_t RouteDigest = 0;
  /// The includes on that way that do not lead to an open file.
  unsigned ClosedIncludes = 0;
  /// The lookups of those among them that no guard would stop.
  std::vector<size_t> BarredLookups;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_INCLUDEPREFIX_H
