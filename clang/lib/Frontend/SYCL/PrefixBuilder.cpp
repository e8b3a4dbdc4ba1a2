//===- PrefixBuilder.cpp - Precompiling a prefix --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PrefixBuilder.h"
#include "PrecompileAction.h"
#include "PrefixScript.h"
#include "PrefixTracing.h"
#include "ProbeAction.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Lex/Pragma.h"
#include "clang/Sema/SYCL/Preprocessing.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace clang::scythe;

static constexpr StringRef MacrosOfOneCompile[] = {"__BASE_FILE__", "__DATE__",
                                                   "__INCLUDE_LEVEL__",
                                                   "__TIME__", "__TIMESTAMP__"};

/// A precompiled header forgets these.
static constexpr StringRef UnsavedPragmas[] = {
    "dependency",       "deprecated",         "final", "include_alias",
    "max_tokens_total", "restrict_expansion", "module"};

/// Such a pragma would be lost, or reach the integration header.
static bool hasPragmaInForce(const Sema &S) {
  return S.VisContext || !S.PragmaAttributeStack.empty() ||
         S.AlignPackStack.hasValue() || !S.AlignPackStack.Stack.empty() ||
         S.FpPragmaStack.hasValue() || !S.FpPragmaStack.Stack.empty() ||
         S.MSStructPragmaOn || S.OptimizeOffPragmaLocation.isValid() ||
         !S.ExtnameUndeclaredIdentifiers.empty() ||
         S.PragmaClangBSSSection.Valid || S.PragmaClangDataSection.Valid ||
         S.PragmaClangRodataSection.Valid || S.PragmaClangRelroSection.Valid ||
         S.PragmaClangTextSection.Valid;
}

namespace {

/// Runs the script's includes, and watches what they do.
class Inspector : public PPCallbacks {
public:
  Inspector(Preprocessor &PP, CompilerInstance &Clang,
            const IncludePrefix &Prefix, size_t &SoundLookups)
      : PP(PP), Clang(Clang), Prefix(Prefix), SoundLookups(SoundLookups),
        Tracer(addCallbacks<LookupTracer>(PP, Lookups)) {}

  void includeNext(SourceLocation At);
  bool isSpoilt() const {
    const DiagnosticConsumer &Seen = Clang.getDiagnosticClient();
    return IsSpoilt || Seen.getNumErrors() || Seen.getNumWarnings();
  }
  bool isSound() const {
    return !isSpoilt() && !hasPragmaInForce(Clang.getSema()) &&
           llvm::all_of(Pushed,
                        [](const auto &Stack) { return !Stack.second; });
  }
  /// Whether the header may be written, now that all is parsed.
  bool finish() {
    // Any prefix since then may leave the same scope or pragma open.
    if (!isSound() && !IsSpoilt &&
        !Clang.getDiagnosticClient().getNumWarnings())
      SoundLookups = LookupsAtRest;
    return isSound();
  }

private:
  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override;
  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    IsSpoilt |= Macro.getMacroInfo()->isBuiltinMacro() &&
                llvm::is_contained(MacrosOfOneCompile,
                                   Name.getIdentifierInfo()->getName());
  }
  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override;

  Preprocessor &PP;
  CompilerInstance &Clang;
  const IncludePrefix &Prefix;
  size_t &SoundLookups;

  /// Those of the current step, and what the survey has for them.
  std::vector<HeaderLookup> Lookups;
  ArrayRef<HeaderLookup> Expected;
  LookupTracer &Tracer;
  size_t Compared = 0, NextStep = 0, LookupsAtRest = 0;
  /// The depths of the stacks that only the preprocessor knows.
  llvm::StringMap<int> Pushed;
  bool IsSpoilt = false;
};

struct IncludeHandler : PragmaHandler {
  explicit IncludeHandler(Inspector &Runner)
      : PragmaHandler(PrefixScript::IncludePragma), Runner(Runner) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer Start,
                    Token &) override {
    PP.DiscardUntilEndOfDirective();
    if (PP.getSourceManager().isWrittenInMainFile(Start.Loc))
      Runner.includeNext(Start.Loc);
  }

  Inspector &Runner;
};

class PrefixAction : public PrecompileAction {
public:
  PrefixAction(const IncludePrefix &Prefix, const DiagnosticOptions &Warnings)
      : Prefix(Prefix), Warnings(Warnings) {}

  size_t SoundLookups = 0;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override {
    DiagnosticsEngine &Engine = Clang.getDiagnostics();
    ProcessWarningOptions(Engine, Warnings, Clang.getVirtualFileSystem(),
                          /*ReportDiags=*/false);
    // A macro that only the closed files use would seem unused.
    MissesUses = !Engine.isIgnored(diag::pp_macro_not_used, SourceLocation()) &&
                 !llvm::all_of(Prefix.Steps, [](const PrefixStep *Step) {
                   return Step->isInclude();
                 });
    Preprocessor &PP = Clang.getPreprocessor();
    Watcher = &addCallbacks<Inspector>(PP, Clang, Prefix, SoundLookups);
    PP.AddPragmaHandler(new IncludeHandler(*Watcher));
    return PrecompileAction::CreateASTConsumer(Clang, File);
  }

  bool isWanted(bool IsAtEnd) override {
    return !MissesUses && (IsAtEnd ? Watcher->finish() : !Watcher->isSpoilt());
  }

  const IncludePrefix &Prefix;
  const DiagnosticOptions &Warnings;
  Inspector *Watcher = nullptr;
  bool MissesUses = false;
};

} // namespace

void Inspector::includeNext(SourceLocation At) {
  while (!Prefix.Steps[NextStep]->isInclude())
    ++NextStep;
  const PrefixStep &Step = *Prefix.Steps[NextStep++];
  Expected = Prefix.Lookups.slice(Step.FirstLookup, Step.LookupCount);
  Lookups.clear();
  Compared = 0;

  HeaderSearch &Search = PP.getHeaderSearchInfo();
  ConstSearchDirIterator FoundIn = nullptr;
  // Clang sets this, unless it finds the file beside its includer.
  SmallString<128> SearchPath(Step.IncluderFolder);
  OptionalFileEntryRef File;
  if (auto Folder =
          PP.getFileManager().getOptionalDirectoryRef(Step.IncluderFolder))
    File = Search.LookupFile(Step.Name, At, Step.IsAngled, nullptr, &FoundIn,
                             {{std::nullopt, *Folder}}, &SearchPath, nullptr,
                             nullptr, nullptr, nullptr, nullptr);
  bool IsFirst = false;
  if (!File || !Search.ShouldEnterIncludeFile(PP, *File, /*isImport=*/false,
                                              /*ModulesEnabled=*/false, nullptr,
                                              IsFirst)) {
    IsSpoilt = true;
    return;
  }
  bool IsSystem = Expected.front().IsSystem;
  Tracer.noteInclude(File, SearchPath, IsSystem);
  SrcMgr::CharacteristicKind Kind = Search.getFileDirFlavor(*File);
  IsSpoilt |= SrcMgr::isSystem(Kind) != IsSystem;
  IsSpoilt |=
      PP.EnterSourceFile(PP.getSourceManager().createFileID(*File, At, Kind),
                         FoundIn, At, IsFirst);
}

void Inspector::LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                                 SrcMgr::CharacteristicKind, FileID,
                                 SourceLocation) {
  if (Reason != LexedFileChangeReason::ExitFile || Lookups.empty())
    return;
  for (; Compared < Lookups.size(); ++Compared)
    IsSpoilt |= Compared >= Expected.size() ||
                Lookups[Compared].Digest != Expected[Compared].Digest;
  if (Now == PP.getSourceManager().getMainFileID())
    IsSpoilt |= Compared != Expected.size();
  if (isSpoilt())
    return;
  SoundLookups = Expected.begin() + Compared - Prefix.Lookups.begin();
  if (isSound() && Clang.getSema().CurContext->isTranslationUnit())
    LookupsAtRest = SoundLookups;
}

void Inspector::PragmaDirective(SourceLocation At, PragmaIntroducerKind) {
  if (isPredefined(PP, At))
    return;
  auto [First, Second, Third, Fourth] = peekPragma(PP);
  bool HasNamespace = First == "clang" || First == "GCC";
  IsSpoilt |= llvm::is_contained(UnsavedPragmas, HasNamespace ? Second : First);
  Pushed["macro"] += (First == "push_macro") - (First == "pop_macro");
  if (HasNamespace && Second == "diagnostic")
    Pushed[Second] += (Third == "push") - (Third == "pop");
  if (First == "omp" && (Third == "assumes" || Fourth == "variant"))
    Pushed[First] += (Second == "begin") - (Second == "end");
}

BuiltPrefix scythe::buildPrefix(const CompilerInvocation &Settings,
                                const IncludePrefix &Prefix) {
  PrefixAction Action(Prefix, Settings.getDiagnosticOpts());
  if (!Action.precompile(Settings, PrefixScript(Prefix).Text))
    return {nullptr, Action.SoundLookups};
  return {PrecompiledHeader::assemble(std::move(Action.Result)),
          Action.SoundLookups};
}
