//===- PrefixSurvey.cpp - Finding the prefixes of a file ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PrefixSurvey.h"
#include "IdleInclude.h"
#include "PrefixTracing.h"
#include "ProbeAction.h"
#include "clang/Frontend/SYCL/DirectiveCache.h"
#include "clang/Frontend/SYCL/PredefinedMacros.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace clang::scythe;

namespace {

/// These bound the survey's own time.
constexpr size_t MaxStepsInFile = 256, MaxPrefixes = 256, MaxSearches = 48;

/// A step, with what the preprocessor knew of it.
struct Taken {
  const PrefixStep *Step;
  uint64_t Digest;
  const IdentifierInfo *Macro = nullptr;
  const MacroDirective *Directive = nullptr;
  bool MayBeGuard = false;
};

/// A file that is being read. The predefined text counts as the source file's.
struct Frame {
  /// It, and each file that leads to it, has had only directives.
  bool IsOpen = false;
  bool IsSYCL = false;
  std::vector<Taken> Steps;
  Route Way;
  unsigned ClosedIncludes = 0;
  std::vector<size_t> BarredLookups;
  /// The #include that is being read.
  PrefixStep Pending;
};

/// Guesses which macros the headers read, so that files share a prefix though
/// they differ in the others. The precompiled header has the last word.
class MacroReaders {
public:
  void addText(StringRef Text) { Texts.push_back(Text); }

  bool mayRead(StringRef Name) {
    if (Name.starts_with("_") ||
        (Searches.size() == MaxSearches && !Searches.contains(Name)))
      return true;
    auto &[Searched, IsFound] = Searches[Name];
    for (; !IsFound && Searched < Texts.size(); ++Searched)
      IsFound = ::memmem(Texts[Searched].data(), Texts[Searched].size(),
                         Name.data(), Name.size());
    return IsFound;
  }

private:
  std::vector<StringRef> Texts;
  llvm::StringMap<std::pair<size_t, bool>> Searches;
};

class Surveyor : public PPCallbacks {
public:
  Surveyor(Preprocessor &PP, StringRef IncludeDir, PrefixSurvey &Result);

  bool isDone() const { return !Frames.front().IsOpen; }
  void sawToken(const Token &Next) {
    close(Next.getLocation());
    Repeat.stop();
  }

  /// Only the directives count in the file that is about to be entered.
  bool Skims = false;

private:
  void close(SourceLocation At) {
    if (!isPredefined(PP, At))
      Frames.back().IsOpen = false;
  }
  bool isInOpenFile(SourceLocation At) const {
    return Frames.back().IsOpen && !isPredefined(PP, At);
  }

  void InclusionDirective(SourceLocation HashAt, const Token &Directive,
                          StringRef Name, bool IsAngled, CharSourceRange,
                          OptionalFileEntryRef File, StringRef SearchPath,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind Kind) override;
  void FileSkipped(const FileEntryRef &, const Token &,
                   SrcMgr::CharacteristicKind) override {
    ++Frames.back().ClosedIncludes;
    if (Frames.back().IsOpen)
      Repeat.stop();
  }
  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Before,
                        SourceLocation) override;
  void MacroDefined(const Token &Name, const MacroDirective *Now) override;
  void MacroUndefined(const Token &Name, const MacroDefinition &,
                      const MacroDirective *Now) override;
  void MacroExpands(const Token &Name, const MacroDefinition &, SourceRange,
                    const MacroArgs *) override {
    if (Name.getIdentifierInfo()->isStr("__COUNTER__"))
      close(Name.getLocation());
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (isInOpenFile(Range.getBegin()))
      Frames.back().Way.add(PP, Route::Skip, Range.getBegin());
  }
  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    if (isInOpenFile(At) && !isPragmaOnce(PP))
      close(At);
  }

  void enter(FileID File);
  void leave();
  std::vector<PrefixStep::Place> stackOf(SourceLocation At) const;
  void takeMacroStep(const Token &Name, const Twine &Text,
                     const MacroDirective *Now);
  bool isRead(const Taken &MacroStep);
  void cut();

  Preprocessor &PP;
  const SourceManager &Sources;
  OptionalDirectoryEntryRef OurHeaders;
  PrefixSurvey &Result;

  std::vector<Frame> Frames;
  IdleInclude &Repeat = addCallbacks<IdleInclude>(PP);
  bool EntersSYCL = false, EntersOpenFile = false;
  llvm::DenseSet<FileEntryRef> Read;
  uint64_t Weight = 0;
  MacroReaders Readers;
};

} // namespace

Surveyor::Surveyor(Preprocessor &PP, StringRef IncludeDir, PrefixSurvey &Result)
    : PP(PP), Sources(PP.getSourceManager()),
      OurHeaders(PP.getFileManager().getOptionalDirectoryRef(IncludeDir)),
      Result(Result), Frames(1) {
  Frames.front().IsOpen = true;
  for (const auto &[Definition, IsUndef] : PP.getPreprocessorOpts().Macros)
    Readers.addText(StringRef(Definition).split('=').second);
}

std::vector<PrefixStep::Place> Surveyor::stackOf(SourceLocation At) const {
  std::vector<PrefixStep::Place> Stack;
  for (PresumedLoc Place = Sources.getPresumedLoc(At); Place.isValid();
       Place = Sources.getPresumedLoc(Place.getIncludeLoc()))
    Stack.insert(Stack.begin(), {Place.getFilename(), Place.getLine()});
  return Stack;
}

void Surveyor::InclusionDirective(SourceLocation HashAt, const Token &Directive,
                                  StringRef Name, bool IsAngled,
                                  CharSourceRange, OptionalFileEntryRef File,
                                  StringRef SearchPath, StringRef,
                                  const Module *, bool,
                                  SrcMgr::CharacteristicKind Kind) {
  bool IsOurs =
      File && OurHeaders &&
      PP.getFileManager().getOptionalDirectoryRef(SearchPath) == OurHeaders;
  Result.UsesSYCL |= IsOurs;
  EntersSYCL = IsOurs && Name == "sycl/sycl.hpp";

  Frame &Current = Frames.back();
  Current.IsOpen &= File && Directive.getIdentifierInfo()->isStr("include") &&
                    Current.Steps.size() < MaxStepsInFile;
  bool IsRepeat = File && Read.contains(*File);
  if (!IsRepeat)
    Repeat.stop();
  else if (Current.IsOpen)
    Repeat.start();
  EntersOpenFile = Current.IsOpen && !IsRepeat && !SrcMgr::isSystem(Kind) &&
                   Frames.size() <= IncludePrefix::MaxOpenHeaders;
  Skims = !EntersOpenFile && !Repeat.isWatching();
  if (!Current.IsOpen)
    return;
  Current.Way.add(PP, Route::Include, HashAt, File->getName());
  OptionalFileEntryRef Includer =
      Sources.getFileEntryRefForID(Sources.getFileID(HashAt));
  Current.Pending = {stackOf(HashAt),
                     Name.str(),
                     /*MacroDirective=*/"",
                     IsAngled,
                     Includer ? Includer->getDir().getName().str() : ".",
                     Result.Lookups.size() - 1};
}

void Surveyor::LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                                SrcMgr::CharacteristicKind, FileID Before,
                                SourceLocation) {
  bool Enters = Reason == LexedFileChangeReason::EnterFile;
  FileID File = Enters ? Now : Before;
  if (File == Sources.getMainFileID() || File == PP.getPredefinesFileID())
    return;
  if (Enters)
    enter(File);
  else
    leave();
}

void Surveyor::enter(FileID File) {
  Frame Entered;
  Entered.IsOpen = EntersOpenFile;
  Entered.IsSYCL = EntersSYCL;
  Entered.Way = Frames.back().Way;
  Entered.Way.add(PP, Route::Enter, SourceLocation());
  Frames.push_back(std::move(Entered));
  if (OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File);
      Entry && Read.insert(*Entry).second) {
    StringRef Text = Sources.getBufferData(File);
    Weight += Text.size();
    Readers.addText(Text);
  }
}

void Surveyor::leave() {
  if (Frames.back().IsSYCL && !Result.WeightWithSYCL)
    Result.WeightWithSYCL = Weight;
  Frames.pop_back();
  Frame &Current = Frames.back();
  if (!Current.IsOpen)
    return;
  ++Current.ClosedIncludes;
  Current.BarredLookups.push_back(Current.Pending.FirstLookup);
  if (Repeat.finish())
    return;
  PrefixStep &Step = Result.Steps.emplace_back(std::move(Current.Pending));
  Step.LookupCount = Result.Lookups.size() - Step.FirstLookup;
  Digest Contents;
  for (const auto &Lookup : llvm::drop_begin(Result.Lookups, Step.FirstLookup))
    Contents << Lookup.Digest;
  Current.Steps.push_back({&Step, Contents.value()});
  if (Weight >= LeastPrefixWeight &&
      (Result.Prefixes.size() < MaxPrefixes || Frames.size() == 1))
    cut();
}

void Surveyor::takeMacroStep(const Token &Name, const Twine &Text,
                             const MacroDirective *Now) {
  Frame &Current = Frames.back();
  PrefixStep &Step = Result.Steps.emplace_back();
  Step.Stack = stackOf(Name.getLocation());
  Step.Name = Name.getIdentifierInfo()->getName();
  Step.MacroDirective = Text.str();
  Current.Way.add(PP, Route::Macro, Name.getLocation());
  bool MayBeGuard = Frames.size() > 1 && Current.Steps.empty() &&
                    isa_and_nonnull<DefMacroDirective>(Now);
  Current.Steps.push_back({&Step, (Digest() << Step.MacroDirective).value(),
                           Name.getIdentifierInfo(), Now, MayBeGuard});
  Readers.addText(StringRef(Step.MacroDirective).split(Step.Name).second);
}

void Surveyor::MacroDefined(const Token &Name, const MacroDirective *Now) {
  if (!isInOpenFile(Name.getLocation()))
    return;
  auto Text = CharSourceRange::getTokenRange(
      Name.getLocation(), Now->getMacroInfo()->getDefinitionEndLoc());
  takeMacroStep(
      Name, "#define " + Lexer::getSourceText(Text, Sources, PP.getLangOpts()),
      Now);
}

void Surveyor::MacroUndefined(const Token &Name, const MacroDefinition &,
                              const MacroDirective *Now) {
  const IdentifierInfo *Macro = Name.getIdentifierInfo();
  if (isInOpenFile(Name.getLocation()))
    takeMacroStep(Name, "#undef " + Macro->getName(),
                  Now ? Now : PP.getLocalMacroDirectiveHistory(Macro));
}

bool Surveyor::isRead(const Taken &MacroStep) {
  // A header spells its own guard, so a search would always find it.
  if (MacroStep.MayBeGuard) {
    const MacroInfo *Macro = MacroStep.Directive->getMacroInfo();
    if (Macro->tokens_empty() && !MacroStep.Directive->getPrevious())
      return Macro->isUsed();
  }
  return Readers.mayRead(MacroStep.Step->Name);
}

void Surveyor::cut() {
  IncludePrefix Prefix;
  Digest Key;
  for (const auto &[Definition, IsUndef] : PP.getPreprocessorOpts().Macros) {
    StringRef Name =
        Result.Names.insert(macroNameOf(Definition)).first->getKey();
    bool IsRead = Readers.mayRead(Name);
    (IsRead ? Prefix.GivenMacros : Prefix.ForeignMacros).push_back(Name);
    if (IsRead)
      Key << Definition << IsUndef;
  }

  llvm::SmallDenseMap<const IdentifierInfo *, const MacroDirective *> Latest;
  for (const Frame &Open : Frames) {
    Prefix.ClosedIncludes += Open.ClosedIncludes;
    llvm::append_range(Prefix.BarredLookups, Open.BarredLookups);
    for (const Taken &Each : Open.Steps) {
      if (Each.Step->Stack.size() > IncludePrefix::MaxOpenHeaders + 1)
        return;
      if (Each.Macro)
        Latest[Each.Macro] = Each.Directive;
      if (Each.Macro && !isRead(Each)) {
        Prefix.ForeignMacros.push_back(Each.Step->Name);
        continue;
      }
      Prefix.Steps.push_back(Each.Step);
      Key << Each.Digest;
    }
  }
  // The open files' directives will run after the closed files, and must not
  // undo what those have done.
  for (auto [Macro, Directive] : Latest)
    if (PP.getLocalMacroDirectiveHistory(Macro) != Directive)
      return;

  Prefix.Key = Key.value();
  Prefix.Weight = Weight;
  Prefix.RouteDigest = Frames.back().Way.value();
  Result.Prefixes.push_back(std::move(Prefix));
}

PrefixSurvey::PrefixSurvey(FrontendRunner &Runner, const FrontendJob &ToSurvey,
                           StringRef IncludeDir, StringRef IntegrationHeader,
                           DirectiveCache &Directives) {
  llvm::TimeTraceScope Timed("SYCL include survey");
  auto Run = [&](Preprocessor &PP) {
    // Those that are added last are called first.
    auto &Watcher = addCallbacks<Surveyor>(PP, IncludeDir, *this);
    addCallbacks<LookupTracer>(PP, Lookups);
    auto Skimming = Directives.attach(PP, Watcher.Skims);
    PP.SetMacroExpansionOnlyInDirectives();
    feedTokens(PP, Watcher);
  };
  ProbeAction Probe(Run, IntegrationHeader);
  if (!Runner.runQuietly({ToSurvey.Invocation, {}}, Probe))
    Prefixes.clear();
  for (IncludePrefix &Prefix : Prefixes) {
    const PrefixStep &Last = *Prefix.Steps.back();
    Prefix.Lookups =
        ArrayRef(Lookups).take_front(Last.FirstLookup + Last.LookupCount);
  }
}
