//===- PrefixTracing.h - What a preprocessor has done -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXTRACING_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXTRACING_H

#include "clang/Frontend/SYCL/IncludePrefix.h"
#include "clang/Lex/Preprocessor.h"

namespace clang::scythe {

/// Lists the lookups. From equal macros, two runs with equal lists give the
/// same tokens, so the list also tells if a new file has hidden an old one.
class LookupTracer : public PPCallbacks {
public:
  LookupTracer(Preprocessor &PP, std::vector<HeaderLookup> &Lookups);

  void noteInclude(OptionalFileEntryRef File, StringRef SearchPath,
                   bool IsSystem);

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File,
                          StringRef SearchPath, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override;
  void HasInclude(SourceLocation, StringRef, bool, OptionalFileEntryRef File,
                  SrcMgr::CharacteristicKind Kind) override;
  void EmbedDirective(SourceLocation, StringRef, bool,
                      OptionalFileEntryRef File,
                      const LexEmbedParametersResult &) override;
  void HasEmbed(SourceLocation, StringRef, bool,
                OptionalFileEntryRef File) override;

  SourceManager &Sources;
  std::vector<HeaderLookup> &Lookups;
  SmallString<128> WorkingFolder;
  llvm::DenseMap<FileEntryRef, uint64_t> Contents;
};

/// A digest of the directives that the open files have run and skipped.
class Route {
public:
  enum Event { Include, Enter, Macro, Skip };

  void add(const Preprocessor &PP, Event Kind, SourceLocation At,
           StringRef Name = "");
  uint64_t value() const { return Value; }

private:
  uint64_t Value = 0;
};

/// Whether \p At is in the text that comes before the source file.
bool isPredefined(const Preprocessor &PP, SourceLocation At);

/// Whether the pragma that has just been introduced is `once`.
bool isPragmaOnce(Preprocessor &PP);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXTRACING_H
