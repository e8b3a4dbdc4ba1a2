//===- IdleInclude.h - Whether a repeated header does anything --*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_IDLEINCLUDE_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_IDLEINCLUDE_H

#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/Preprocessing.h"

namespace clang::scythe {

/// Clang reads a header again if a directive stands outside its guard, as in
/// <cstdio>. Most such includes do nothing, and need not tell prefixes apart.
class IdleInclude : public PPCallbacks {
public:
  explicit IdleInclude(Preprocessor &PP) : PP(PP) {}

  void start() {
    MayBeIdle = true;
    Before.clear();
  }
  /// For a token, or a header that is new.
  void stop() { MayBeIdle = false; }
  /// While this holds, every token must be seen.
  bool isWatching() const { return MayBeIdle; }

  /// Whether all is as it was at start().
  bool finish() {
    return std::exchange(MayBeIdle, false) &&
           llvm::all_of(Before, [&](const auto &Entry) {
             return Entry.second == textOf(PP.getMacroInfo(Entry.first));
           });
  }

private:
  const void *textOf(const MacroInfo *Macro) const {
    if (!Macro || Macro->getDefinitionLoc().isInvalid())
      return Macro;
    return PP.getSourceManager().getCharacterData(Macro->getDefinitionLoc());
  }
  void changes(const Token &Name, const MacroInfo *Old) {
    if (MayBeIdle)
      Before.try_emplace(Name.getIdentifierInfo(), textOf(Old));
  }

  void MacroDefined(const Token &Name, const MacroDirective *Now) override {
    const MacroDirective *Old = Now->getPrevious();
    changes(Name, Old && Old->isDefined() ? Old->getMacroInfo() : nullptr);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &Old,
                      const MacroDirective *) override {
    changes(Name, Old.getMacroInfo());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (MayBeIdle && Name.getIdentifierInfo()->isStr("__COUNTER__"))
      MayBeIdle = false;
  }
  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    MayBeIdle = MayBeIdle && peekPragma(PP)[1] == "system_header";
  }

  Preprocessor &PP;
  bool MayBeIdle = false;
  llvm::SmallDenseMap<const IdentifierInfo *, const void *> Before;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_IDLEINCLUDE_H
