//===- PrefixProbe.cpp - What comes before <sycl/sycl.hpp> ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PrefixProbe.h"
#include "ProbeAction.h"
#include "clang/Frontend/SYCL/DirectiveCache.h"
#include "clang/Frontend/SYCL/PrefixSurvey.h"

using namespace clang;
using namespace clang::scythe;

/// Headers of C and POSIX that mean the same in any order, as those of C++ do.
static constexpr StringRef OrderFreeHeaders[] = {
    "assert.h",   "ctype.h",    "dirent.h",   "errno.h",     "fcntl.h",
    "fenv.h",     "float.h",    "getopt.h",   "inttypes.h",  "limits.h",
    "locale.h",   "malloc.h",   "math.h",     "memory.h",    "omp.h",
    "pthread.h",  "signal.h",   "stdarg.h",   "stdbool.h",   "stddef.h",
    "stdint.h",   "stdio.h",    "stdlib.h",   "string.h",    "strings.h",
    "sys/mman.h", "sys/stat.h", "sys/time.h", "sys/types.h", "sys/resource.h",
    "time.h",     "unistd.h",   "wchar.h"};

namespace {

class PrefixWatcher : public PPCallbacks {
public:
  enum Question { AboutSYCL, AboutOrder, AboutOrderAndRest };

  PrefixWatcher(Preprocessor &PP, StringRef IncludeDir, Question Asked,
                llvm::function_ref<bool(StringRef)> IsSpelledInHeader = {})
      : Sources(PP.getSourceManager()),
        OurHeaders(PP.getFileManager().getOptionalDirectoryRef(IncludeDir)),
        Files(PP.getFileManager()), Asked(Asked),
        IsSpelledInHeader(IsSpelledInHeader) {}

  bool isDone() const {
    if (Asked == AboutSYCL)
      return UsesSYCL;
    if (!Facts.CanIncludeFirst)
      return OrderMatters;
    return Asked == AboutOrder || IsPastIncludes || Facts.HasManyMoreHeaders;
  }
  void sawToken(const Token &Next) {
    SourceLocation At = Sources.getExpansionLoc(Next.getLocation());
    OrderMatters |= isUsers(At);
    IsPastIncludes |= Sources.isWrittenInMainFile(At);
  }

  PrefixFacts Facts;
  bool UsesSYCL = false, UsesMacrosFirst = false;
  /// Only the directives count in the file that is about to be entered.
  bool Skims = false;

private:
  /// The command line's macros are the cache's concern.
  bool isUsers(SourceLocation At) const {
    At = Sources.getExpansionLoc(At);
    return !Sources.isInSystemHeader(At) && !Sources.isInPredefinedFile(At);
  }

  /// Ours for devices wrap some of them.
  bool holdsStandardHeaders(StringRef Directory) const {
    return Files.getOptionalFileRef((Directory + "/initializer_list").str()) ||
           Directory.ends_with(DeviceWrappersFolder);
  }

  void InclusionDirective(SourceLocation HashAt, const Token &, StringRef Name,
                          bool, CharSourceRange, OptionalFileEntryRef File,
                          StringRef SearchPath, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override {
    // Once all is known, a token ends the run.
    Skims = false;
    if (isDone() || Facts.CanIncludeFirst)
      return;
    bool IsOurs = File && OurHeaders &&
                  Files.getOptionalDirectoryRef(SearchPath) == OurHeaders;
    // A file that is missing may be one that leads to SYCL.
    UsesSYCL |= IsOurs || !File;
    if (IsOurs && Name == "sycl/sycl.hpp")
      Facts.CanIncludeFirst = !OrderMatters;
    bool IsStandard = llvm::is_contained(OrderFreeHeaders, Name) ||
                      (!Name.contains('.') && holdsStandardHeaders(SearchPath));
    if (!File || (SrcMgr::isSystem(Kind) && !IsOurs && !IsStandard &&
                  !Sources.isInSystemHeader(HashAt)))
      OrderMatters = true;
    Skims = SrcMgr::isSystem(Kind) && !isDone();
  }

  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile)
      BytesRead += Sources.getBufferData(Now).size();
    Facts.HasManyMoreHeaders = BytesRead >= LeastPrefixWeight;
  }

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    if (!isUsers(At))
      return;
    StringRef Line = Sources.getCharacterData(At);
    Line = Line.ltrim("# \t");
    OrderMatters |=
        !Line.consume_front("pragma") || !Line.ltrim().starts_with("once");
  }

  void usesMacros(SourceLocation At) {
    UsesMacrosFirst |= !Facts.CanIncludeFirst && isUsers(At);
  }
  void If(SourceLocation At, SourceRange, ConditionValueKind) override {
    usesMacros(At);
  }

  void changesMacro(const Token &Name) {
    usesMacros(Name.getLocation());
    if (IsSpelledInHeader && isUsers(Name.getLocation()))
      OrderMatters |= IsSpelledInHeader(Name.getIdentifierInfo()->getName());
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    changesMacro(Name);
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    changesMacro(Name);
  }

  /// The file may see a macro that the header would not have defined yet.
  void testsMacro(const Token &Name, const MacroDefinition &Definition) {
    usesMacros(Name.getLocation());
    const MacroInfo *Macro = Definition.getMacroInfo();
    if (Macro && !Macro->isBuiltinMacro() && isUsers(Name.getLocation()))
      OrderMatters |=
          Sources.isLoadedSourceLocation(Macro->getDefinitionLoc()) &&
          !Sources.isInPredefinedFile(Macro->getDefinitionLoc());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    UsesSYCL |= Name.getIdentifierInfo()->isStr("SYCL_EXTERNAL");
    testsMacro(Name, Definition);
  }
  void Defined(const Token &Name, const MacroDefinition &Definition,
               SourceRange) override {
    testsMacro(Name, Definition);
  }
#define TESTS_MACRO(Directive)                                                 \
  using PPCallbacks::Directive;                                                \
  void Directive(SourceLocation, const Token &Name,                            \
                 const MacroDefinition &Definition) override {                 \
    testsMacro(Name, Definition);                                              \
  }
  TESTS_MACRO(Ifdef)
  TESTS_MACRO(Ifndef)
  TESTS_MACRO(Elifdef)
  TESTS_MACRO(Elifndef)
#undef TESTS_MACRO

  const SourceManager &Sources;
  OptionalDirectoryEntryRef OurHeaders;
  FileManager &Files;
  Question Asked;
  llvm::function_ref<bool(StringRef)> IsSpelledInHeader;
  bool OrderMatters = false, IsPastIncludes = false;
  uint64_t BytesRead = 0;
};

} // namespace

/// The real compilation will report whatever went wrong.
static bool runProbe(FrontendRunner &Runner, const FrontendJob &ToProbe,
                     ProbeAction::Body Run) {
  ProbeAction Probe(Run);
  return Runner.runQuietly(ToProbe, Probe);
}

PrefixFacts
scythe::probePrefix(FrontendRunner &Runner, const FrontendJob &ToProbe,
                    StringRef IncludeDir,
                    llvm::function_ref<bool(StringRef)> IsSpelledInHeader) {
  PrefixFacts Facts;
  bool IsValid = runProbe(Runner, ToProbe, [&](Preprocessor &PP) {
    auto &Watcher = addCallbacks<PrefixWatcher>(
        PP, IncludeDir, PrefixWatcher::AboutOrderAndRest, IsSpelledInHeader);
    feedTokens(PP, Watcher);
    Facts = Watcher.Facts;
  });
  return IsValid ? Facts : PrefixFacts();
}

Guess scythe::mayIncludeFirst(FrontendRunner &Runner,
                              const CompilerInvocation &ToProbe,
                              StringRef IncludeDir,
                              DirectiveCache &Directives) {
  Guess Answer = Guess::No;
  bool IsValid = runProbe(Runner, {ToProbe, {}}, [&](Preprocessor &PP) {
    auto &Watcher =
        addCallbacks<PrefixWatcher>(PP, IncludeDir, PrefixWatcher::AboutOrder);
    auto Skimming = Directives.attach(PP, Watcher.Skims);
    feedTokens(PP, Watcher);
    if (Watcher.Facts.CanIncludeFirst)
      Answer = Watcher.UsesMacrosFirst ? Guess::Maybe : Guess::Yes;
  });
  return IsValid ? Answer : Guess::No;
}

bool scythe::probeForSYCL(FrontendRunner &Runner,
                          const CompilerInvocation &ToProbe,
                          StringRef IncludeDir) {
  bool Answer = false;
  bool IsValid = runProbe(Runner, {ToProbe, {}}, [&](Preprocessor &PP) {
    auto &Watcher =
        addCallbacks<PrefixWatcher>(PP, IncludeDir, PrefixWatcher::AboutSYCL);
    feedTokens(PP, Watcher);
    Answer = Watcher.UsesSYCL;
  });
  return !IsValid || Answer;
}
