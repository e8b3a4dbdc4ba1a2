//===- PrefixProbe.cpp - What comes before <sycl/sycl.hpp> ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PrefixProbe.h"
#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/Lex/Preprocessor.h"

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
  PrefixWatcher(Preprocessor &PP, StringRef IncludeDir,
                llvm::function_ref<bool(StringRef)> IsSpelledInHeader,
                PrefixFacts &Facts)
      : Sources(PP.getSourceManager()),
        OurHeaders(PP.getFileManager().getOptionalDirectoryRef(IncludeDir)),
        Files(PP.getFileManager()), IsSpelledInHeader(IsSpelledInHeader),
        Facts(Facts) {}

  bool isDone() const {
    return Facts.CanIncludeFirst || (Facts.UsesSYCL && OrderMatters);
  }
  void sawToken(const Token &Next) {
    OrderMatters |= isUsers(Next.getLocation());
  }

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
    if (isDone())
      return;
    bool IsOurs = File && OurHeaders &&
                  Files.getOptionalDirectoryRef(SearchPath) == OurHeaders;
    // A file that is missing may be one that leads to SYCL.
    Facts.UsesSYCL |= IsOurs || !File;
    if (IsOurs && Name == "sycl/sycl.hpp")
      Facts.CanIncludeFirst = !OrderMatters;
    bool IsStandard = llvm::is_contained(OrderFreeHeaders, Name) ||
                      (!Name.contains('.') && holdsStandardHeaders(SearchPath));
    if (!File || (SrcMgr::isSystem(Kind) && !IsOurs && !IsStandard &&
                  !Sources.isInSystemHeader(HashAt)))
      OrderMatters = true;
  }

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    if (!isUsers(At))
      return;
    StringRef Line = Sources.getCharacterData(At);
    Line = Line.ltrim("# \t");
    OrderMatters |=
        !Line.consume_front("pragma") || !Line.ltrim().starts_with("once");
  }

  void changesMacro(const Token &Name) {
    if (isUsers(Name.getLocation()))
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
    const MacroInfo *Macro = Definition.getMacroInfo();
    if (Macro && !Macro->isBuiltinMacro() && isUsers(Name.getLocation()))
      OrderMatters |=
          Sources.isLoadedSourceLocation(Macro->getDefinitionLoc()) &&
          !Sources.isInPredefinedFile(Macro->getDefinitionLoc());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &Definition,
                    SourceRange, const MacroArgs *) override {
    Facts.UsesSYCL |= Name.getIdentifierInfo()->isStr("SYCL_EXTERNAL");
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
  llvm::function_ref<bool(StringRef)> IsSpelledInHeader;
  PrefixFacts &Facts;
  bool OrderMatters = false;
};

/// Not a preprocessor action, since those do not load a precompiled header.
class ProbeAction : public HostLayoutAction {
public:
  ProbeAction(StringRef IncludeDir,
              llvm::function_ref<bool(StringRef)> IsSpelledInHeader)
      : IncludeDir(IncludeDir), IsSpelledInHeader(IsSpelledInHeader) {}

  PrefixFacts Facts;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    auto Owned = std::make_unique<PrefixWatcher>(PP, IncludeDir,
                                                 IsSpelledInHeader, Facts);
    PrefixWatcher &Watcher = *Owned;
    PP.addPPCallbacks(std::move(Owned));
    PP.IgnorePragmas();
    PP.EnterMainSourceFile();
    Token Next;
    for (PP.Lex(Next); Next.isNot(tok::eof) && !Watcher.isDone(); PP.Lex(Next))
      Watcher.sawToken(Next);
  }

  StringRef IncludeDir;
  llvm::function_ref<bool(StringRef)> IsSpelledInHeader;
};

} // namespace

PrefixFacts
scythe::probePrefix(PassRunner &Runner, const Pass &ToProbe,
                    StringRef IncludeDir,
                    llvm::function_ref<bool(StringRef)> IsSpelledInHeader) {
  ProbeAction Probe(IncludeDir, IsSpelledInHeader);
  // The real pass will report whatever went wrong.
  if (!Runner.runQuietly(ToProbe, Probe))
    return {/*UsesSYCL=*/true, /*CanIncludeFirst=*/false};
  return Probe.Facts;
}
