//===- PrefixChoice.cpp - Which prefix to use or to build -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PrefixChoice.h"
#include "CacheSettings.h"
#include "PrefixBuilder.h"
#include "clang/Frontend/SYCL/PrefixReplay.h"
#include "clang/Frontend/SYCL/PrefixSurvey.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace clang::scythe;

/// The tally of a prefix that cannot be built. Nor can any that extends it.
static constexpr uint64_t Barren = UINT64_MAX;

bool scythe::canStartFromPrefix(const CompilerInvocation &Invocation) {
  const DiagnosticOptions &Warnings = Invocation.getDiagnosticOpts();
  const CodeGenOptions &CodeGen = Invocation.getCodeGenOpts();
  const LangOptions &Language = Invocation.getLangOpts();
  return Invocation.getPreprocessorOpts().MacroIncludes.empty() &&
         !Warnings.VerifyDiagnostics &&
         Warnings.DiagnosticSuppressionMappingsFile.empty() &&
         !llvm::is_contained(Warnings.Remarks, "search-path-usage") &&
         !describesTypes(Invocation) && !CodeGen.MacroDebugInfo &&
         !CodeGen.CoverageMapping && !Language.MicrosoftExt &&
         !Language.PCHInstantiateTemplates && !Language.DelayedTemplateParsing;
}

namespace {

class Chooser {
public:
  Chooser(const CacheFolder &Folder, FrontendRunner &Runner,
          FrontendJob &ToSpeedUp, StringRef IntegrationHeader,
          ArrayRef<IncludePrefix> Prefixes);

  CacheFolder::Header choose(uint64_t Covered);

private:
  uint64_t keyOf(const IncludePrefix &Prefix) const {
    return (Digest() << SettingsKey << Prefix.Key).value();
  }
  bool adopt(CacheFolder::Header Header, const IncludePrefix &Prefix);
  const IncludePrefix *charge(uint64_t Covered) const;
  CacheFolder::Header build(const IncludePrefix &Prefix) const;

  const CacheFolder &Folder;
  FrontendRunner &Runner;
  FrontendJob &ToSpeedUp;
  StringRef IntegrationHeader;
  ArrayRef<IncludePrefix> Prefixes;

  const CompilerInvocation Invocation = ToSpeedUp.Invocation;
  const MacroTable Predefined = predefinedMacrosOf(Invocation);
  uint64_t SettingsKey;
  CacheFolder::Header Chosen;
};

} // namespace

Chooser::Chooser(const CacheFolder &Folder, FrontendRunner &Runner,
                 FrontendJob &ToSpeedUp, StringRef IntegrationHeader,
                 ArrayRef<IncludePrefix> Prefixes)
    : Folder(Folder), Runner(Runner), ToSpeedUp(ToSpeedUp),
      IntegrationHeader(IntegrationHeader), Prefixes(Prefixes) {
  // Only a prefix without warnings is built, so their options count too.
  const DiagnosticOptions &Warnings = Invocation.getDiagnosticOpts();
  Digest Key;
  Key << scythe::keyOf(settingsOf(Invocation, Predefined, {}))
      << Warnings.IgnoreWarnings << Warnings.Pedantic << Warnings.PedanticErrors
      << llvm::join(Warnings.Warnings, " ") << llvm::join(Warnings.Remarks, " ")
      << llvm::join(Warnings.UndefPrefixes, " ");
  SettingsKey = Key.value();
}

bool Chooser::adopt(CacheFolder::Header Header, const IncludePrefix &Prefix) {
  if (!Header || llvm::any_of(Prefix.ForeignMacros, [&](StringRef Name) {
        return Header->spells(Name);
      }))
    return false;
  FrontendJob Trial = passFrom(*Header, Invocation);
  Trial.Prefix = &Prefix;
  if (!replaysFaithfully(Runner, Trial, IntegrationHeader))
    return false;
  ToSpeedUp = Trial;
  Chosen = std::move(Header);
  return true;
}

/// Adds to each tally what the prefix would have saved this compilation, and
/// returns the longest that was already worth building.
const IncludePrefix *Chooser::charge(uint64_t Covered) const {
  const IncludePrefix *Worthy = nullptr;
  for (const IncludePrefix &Prefix : Prefixes) {
    uint64_t Tally = Folder.tallyOf(keyOf(Prefix));
    if (Tally == Barren)
      break;
    if (Prefix.Weight < Covered + LeastPrefixWeight / 8)
      continue;
    // Writing a header takes up to half as long as parsing it.
    if (Tally >= Covered + Prefix.Weight / 2)
      Worthy = &Prefix;
    Folder.setTally(keyOf(Prefix), Tally + Prefix.Weight - Covered);
  }
  return Worthy;
}

CacheFolder::Header Chooser::build(const IncludePrefix &Prefix) const {
  // The compiler that this one has waited for may have failed.
  if (Folder.tallyOf(keyOf(Prefix)) == Barren)
    return nullptr;
  llvm::StringSet<> Macros;
  Macros.insert_range(Prefix.GivenMacros);
  CompilerInvocation Settings = settingsOf(Invocation, Predefined, Macros);
  Settings.getHeaderSearchOpts() = Invocation.getHeaderSearchOpts();
  Settings.getDiagnosticOpts() = Invocation.getDiagnosticOpts();
  BuiltPrefix Built = buildPrefix(Settings, Prefix);
  // If it is pruned, it has to earn its place again.
  Folder.setTally(keyOf(Prefix), Built.Header ? 0 : Barren);
  if (!Built.Header)
    for (const IncludePrefix &Shorter :
         llvm::make_range(Prefixes.begin(), &Prefix))
      if (Shorter.Lookups.size() > Built.SoundLookups)
        Folder.setTally(keyOf(Shorter), Barren);
  return std::move(Built.Header);
}

CacheFolder::Header Chooser::choose(uint64_t Covered) {
  bool MayBuild = true;
  for (const IncludePrefix &Prefix : llvm::reverse(Prefixes)) {
    CacheFolder::Header Header = Folder.load(keyOf(Prefix));
    if (!Header)
      continue;
    if (adopt(std::move(Header), Prefix)) {
      Covered = Prefix.Weight;
      break;
    }
    // Whatever keeps this file from one prefix may keep it from the next.
    MayBuild = false;
  }
  if (const IncludePrefix *Worthy = MayBuild ? charge(Covered) : nullptr)
    adopt(Folder.loadOrBuild(keyOf(*Worthy), [&] { return build(*Worthy); }),
          *Worthy);
  if (Chosen)
    llvm::timeTraceAddInstantEvent("SYCL cached prefix", [&] {
      return ToSpeedUp.Prefix->Steps.back()->Name;
    });
  return std::move(Chosen);
}

CacheFolder::Header
scythe::choosePrefix(const CacheFolder &Folder, FrontendRunner &Runner,
                     FrontendJob &ToSpeedUp, StringRef IntegrationHeader,
                     ArrayRef<IncludePrefix> Prefixes, uint64_t Covered) {
  if (Covered)
    Prefixes = Prefixes.drop_while([&](const IncludePrefix &Prefix) {
      return Prefix.Weight < Covered + LeastPrefixWeight;
    });
  if (Prefixes.empty())
    return nullptr;
  return Chooser(Folder, Runner, ToSpeedUp, IntegrationHeader, Prefixes)
      .choose(Covered);
}
