//===- PrefixReplay.cpp - Starting from a precompiled prefix --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PrefixReplay.h"
#include "PrefixScript.h"
#include "PrefixTracing.h"
#include "PreprocessorHook.h"
#include "ProbeAction.h"
#include "clang/Basic/SourceManagerInternals.h"
#include "clang/Serialization/ASTReader.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class Replayer : public PPCallbacks {
public:
  Replayer(Preprocessor &PP, CompilerInstance &Clang,
           const IncludePrefix &Prefix)
      : PP(PP), Clang(Clang), Prefix(Prefix) {}

private:
  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile &&
        Now == PP.getSourceManager().getMainFileID()) {
      barIncludes();
      placeSteps();
    }
  }

  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override {
    if (++Skipped == Prefix.ClosedIncludes)
      for (FileEntryRef File : Barred)
        PP.getHeaderSearchInfo().getFileInfo(File).isPragmaOnce = false;
  }

  void barIncludes();
  void placeSteps();

  Preprocessor &PP;
  CompilerInstance &Clang;
  const IncludePrefix &Prefix;
  std::vector<FileEntryRef> Barred;
  unsigned Skipped = 0;
};

/// Clang leaves this to the validator, which the cache has turned off.
struct CounterReader : ASTReaderListener {
  explicit CounterReader(Preprocessor &PP) : PP(PP) {}
  void ReadCounter(const serialization::ModuleFile &, uint32_t Value) override {
    PP.setCounterValue(Value);
  }

  Preprocessor &PP;
};

class RouteChecker : public PPCallbacks {
public:
  RouteChecker(Preprocessor &PP, const IncludePrefix &Prefix)
      : PP(PP), Prefix(Prefix) {}

  bool isDone() const { return IsFaithful.has_value(); }
  void sawToken(const Token &Next) { strayAt(Next.getLocation()); }

  std::optional<bool> IsFaithful;

private:
  void decide(bool Verdict) { IsFaithful = IsFaithful.value_or(Verdict); }
  void strayAt(SourceLocation At) {
    if (!isPredefined(PP, At))
      decide(false);
  }
  void note(Route::Event Kind, SourceLocation At) {
    if (!isPredefined(PP, At))
      Way.add(PP, Kind, At);
  }

  void InclusionDirective(SourceLocation HashAt, const Token &, StringRef, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Way.add(PP, Route::Include, HashAt, File ? File->getName() : "");
  }
  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override {
    if (++Skipped == Prefix.ClosedIncludes)
      decide(Way.value() == Prefix.RouteDigest);
  }
  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Before,
                        SourceLocation) override {
    bool Enters = Reason == LexedFileChangeReason::EnterFile;
    FileID File = Enters ? Now : Before;
    if (File == PP.getSourceManager().getMainFileID() ||
        File == PP.getPredefinesFileID())
      return;
    if (Enters)
      Way.add(PP, Route::Enter, SourceLocation());
    else
      decide(false);
  }
  void MacroDefined(const Token &Name, const MacroDirective *) override {
    note(Route::Macro, Name.getLocation());
  }
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *) override {
    note(Route::Macro, Name.getLocation());
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    Way.add(PP, Route::Skip, Range.getBegin());
  }
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    // The integration header should have come before the macro.
    if (isPredefined(PP, Name.getLocation()))
      decide(false);
  }
  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    if (!isPragmaOnce(PP))
      strayAt(At);
  }

  Preprocessor &PP;
  const IncludePrefix &Prefix;
  Route Way;
  unsigned Skipped = 0;
};

class PrefixCollector : public DependencyCollector {
public:
  PrefixCollector(const IncludePrefix &Prefix,
                  std::shared_ptr<DependencyCollector> Inner)
      : Prefix(Prefix), Inner(std::move(Inner)) {}

private:
  void attachToASTReader(ASTReader &) override {}
  void attachToPreprocessor(Preprocessor &PP) override {
    for (const HeaderLookup &Lookup : Prefix.Lookups)
      if (!Lookup.File.empty())
        Inner->maybeAddDependency(
            llvm::sys::path::remove_leading_dotslash(Lookup.File),
            /*FromModule=*/false, Lookup.IsSystem, /*IsModuleFile=*/false,
            /*IsMissing=*/false);
    Inner->attachToPreprocessor(PP);
  }
  void finishedMainFile(DiagnosticsEngine &Engine) override {
    Inner->finishedMainFile(Engine);
  }

  const IncludePrefix &Prefix;
  std::shared_ptr<DependencyCollector> Inner;
};

} // namespace

/// Until the cut, even a header without a guard is not read again.
void Replayer::barIncludes() {
  for (size_t Lookup : Prefix.BarredLookups) {
    auto File =
        PP.getFileManager().getOptionalFileRef(Prefix.Lookups[Lookup].File);
    if (!File)
      continue;
    HeaderFileInfo &Info = PP.getHeaderSearchInfo().getFileInfo(*File);
    if (!Info.isPragmaOnce)
      Barred.push_back(*File);
    Info.isPragmaOnce = true;
  }
}

/// Makes diagnostics show each line of the script where this file has it.
void Replayer::placeSteps() {
  SourceManager &Sources = PP.getSourceManager();
  std::vector<LineEntry> Lines;
  const PrefixScript Script(Prefix);
  for (auto [Step, Offset] : llvm::zip_equal(Prefix.Steps, Script.Offsets)) {
    unsigned At = Offset - Step->Stack.size(), IncludedAt = 0;
    for (const auto &[File, Line] : Step->Stack) {
      // An entry gives the number of the next line.
      Lines.push_back(LineEntry::get(++At, Line + 1,
                                     Sources.getLineTableFilenameID(File),
                                     SrcMgr::C_User, IncludedAt));
      IncludedAt = At;
    }
  }
  auto &Header = Clang.getASTReader()->getModuleManager().getPrimaryModule();
  Sources.getLineTable().AddEntry(Header.OriginalSourceFileID, Lines);
}

void scythe::replayPrefix(CompilerInstance &Clang,
                          const IncludePrefix &Prefix) {
  auto Start = [&](Preprocessor &PP) {
    // A file keeps the name under which the source manager first meets it, and
    // the precompiled header has made each absolute.
    for (const HeaderLookup &Lookup : Prefix.Lookups)
      if (!Lookup.File.empty())
        if (auto File = PP.getFileManager().getOptionalFileRef(Lookup.File))
          PP.getSourceManager().setFileIsTransient(*File);
    addCallbacks<Replayer>(PP, Clang, Prefix);
  };
  hookPreprocessor(Clang, Start, [](ASTReader &Reader) {
    Reader.addListener(
        std::make_unique<CounterReader>(Reader.getPreprocessor()));
  });
}

bool scythe::replaysFaithfully(FrontendRunner &Runner,
                               const FrontendJob &ToCheck,
                               StringRef IntegrationHeader) {
  bool IsFaithful = false;
  auto Run = [&](Preprocessor &PP) {
    auto &Checker = addCallbacks<RouteChecker>(PP, *ToCheck.Prefix);
    feedTokens(PP, Checker);
    IsFaithful = Checker.IsFaithful.value_or(false);
  };
  ProbeAction Probe(Run, IntegrationHeader);
  return Runner.runQuietly(ToCheck, Probe) && IsFaithful;
}

void scythe::collectDependencies(
    CompilerInstance &Clang, const FrontendJob &ToRun,
    std::shared_ptr<DependencyCollector> Collector) {
  if (ToRun.Prefix)
    Collector = std::make_shared<PrefixCollector>(*ToRun.Prefix, Collector);
  Clang.addDependencyCollector(std::move(Collector));
}
