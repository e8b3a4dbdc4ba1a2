//===- HeaderCache.cpp - Precompiling headers unasked ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/HeaderCache.h"
#include "CacheSettings.h"
#include "PrefixChoice.h"
#include "SYCLFirst.h"
#include "clang/Frontend/SYCL/ModuleFile.h"
#include "clang/Frontend/SYCL/PrefixProbe.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace clang::scythe;
namespace fs = llvm::sys::fs;

/// C++20 turns the language option on for every file.
static bool mayLoadModules(const CompilerInvocation &Invocation) {
  const HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  const FrontendOptions &Frontend = Invocation.getFrontendOpts();
  return Invocation.getLangOpts().Modules &&
         (Search.ImplicitModuleMaps || !Search.PrebuiltModuleFiles.empty() ||
          !Search.PrebuiltModulePaths.empty() ||
          !Frontend.ModuleFiles.empty() || !Frontend.ModuleMapFiles.empty());
}

static bool canStartFromHeader(const CompilerInvocation &Invocation) {
  const HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  const DependencyOutputOptions &Listing = Invocation.getDependencyOutputOpts();
  return !Invocation.getFrontendOpts().Inputs.front().isPreprocessed() &&
         Invocation.getFrontendOpts().Plugins.empty() &&
         !Invocation.getCodeGenOpts().DebugTypeExtRefs &&
         Invocation.getPreprocessorOpts().ImplicitPCHInclude.empty() &&
         Invocation.getPreprocessorOpts().RemappedFiles.empty() &&
         !mayLoadModules(Invocation) && moduleOutputOf(Invocation).empty() &&
         Search.VFSOverlayFiles.empty() && !Listing.ShowHeaderIncludes &&
         Listing.HeaderIncludeOutputFile.empty() &&
         !llvm::is_contained(Invocation.getDiagnosticOpts().Warnings,
                             "system-headers");
}

const PrecompiledHeader *HeaderCache::open(const CompilerInvocation &Settings,
                                           bool MayBuild) {
  uint64_t Key = keyOf(Settings);
  CacheFolder::Header &Header = Loaded[Key];
  if (!Header)
    Header = Folder.load(Key);
  if (!Header && MayBuild)
    Header = Folder.loadOrBuild(
        Key, [&] { return PrecompiledHeader::build(Settings); });
  return Header.get();
}

/// Those of the command line that are likely to reach <sycl/sycl.hpp>.
static llvm::StringSet<> likelyMacrosOf(const CompilerInvocation &Invocation) {
  llvm::StringSet<> Macros;
  for (const auto &Macro : Invocation.getPreprocessorOpts().Macros)
    if (StringRef Name = macroNameOf(Macro.first);
        Name.starts_with("_") || Name.starts_with("SYCL_") ||
        Name.starts_with("SYCL2020_") || Name == "NDEBUG")
      Macros.insert(Name);
  return Macros;
}

/// Precompiling takes longer than parsing, and many options are used just once.
bool HeaderCache::isFirstUse(const CompilerInvocation &Invocation) const {
  uint64_t Key = keyOf(settingsOf(Invocation, predefinedMacrosOf(Invocation),
                                  likelyMacrosOf(Invocation)));
  if (Folder.tallyOf(Key))
    return false;
  Folder.setTally(Key, 1);
  return true;
}

const PrecompiledHeader *HeaderCache::find(const CompilerInvocation &Invocation,
                                           bool MayBuild) {
  // If the header turns out to spell another macro, it has to be built with
  // that one too.
  const auto &Given = Invocation.getPreprocessorOpts().Macros;
  llvm::StringSet<> Macros = likelyMacrosOf(Invocation);
  const MacroTable Predefined = predefinedMacrosOf(Invocation);
  const PrecompiledHeader *Header;
  for (bool Grew = true; std::exchange(Grew, false);) {
    Header = open(settingsOf(Invocation, Predefined, Macros), MayBuild);
    if (!Header)
      return nullptr;
    for (const auto &Macro : Given)
      if (Header->spells(macroNameOf(Macro.first)))
        Grew |= Macros.insert(macroNameOf(Macro.first)).second;
  }

  const auto &Directories = Invocation.getHeaderSearchOpts().UserEntries;
  for (const auto &Directory : Directories) {
    // Clang passes over a -I that repeats a system directory.
    auto Repeats = [&](const HeaderSearchOptions::Entry &Other) {
      return !isUserDirectory(Other) &&
             fs::equivalent(Other.Path, Directory.Path);
    };
    if (isUserDirectory(Directory) && Header->isShadowedBy(Directory.Path) &&
        llvm::none_of(Directories, Repeats))
      return nullptr;
  }
  return Header;
}

bool HeaderCache::usesSYCL(FrontendRunner &Runner,
                           const FrontendJob &ToProbe) const {
  // Preprocessed text has no includes left to tell by, and an import has none.
  return ToProbe.Invocation.getFrontendOpts().Inputs.front().isPreprocessed() ||
         mayImportModules(ToProbe.Invocation) ||
         !moduleOutputOf(ToProbe.Invocation).empty() ||
         probeForSYCL(Runner, ToProbe.Invocation, IncludeDir);
}

static void includeSYCLFirst(CompilerInvocation &Invocation) {
  std::vector<std::string> &Files = Invocation.getPreprocessorOpts().Includes;
  Files.insert(Files.begin(), SYCLFirstHeader.str());
}

bool HeaderCache::prepare(FrontendRunner &Runner, FrontendJob &ToSpeedUp,
                          StringRef IntegrationHeader) {
  const CompilerInvocation Invocation = ToSpeedUp.Invocation;
  bool IsHost = !Invocation.getLangOpts().SYCLIsDevice;
  if (!Folder.exists() || !canStartFromHeader(Invocation))
    return IsHost || usesSYCL(Runner, ToSpeedUp);

  const PrecompiledHeader *Header = find(Invocation, /*MayBuild=*/false);
  if (!Header) {
    Guess IsFirst = mayIncludeFirst(Runner, Invocation, IncludeDir, Directives);
    if (IsFirst == Guess::Yes && !describesTypes(Invocation) &&
        isFirstUse(Invocation)) {
      includeSYCLFirst(ToSpeedUp.Invocation);
      return true;
    }
    if (IsFirst != Guess::No)
      Header = find(Invocation, /*MayBuild=*/true);
  }
  PrefixFacts Facts;
  if (Header)
    Facts = probePrefix(Runner, passFrom(*Header, Invocation), IncludeDir,
                        [&](StringRef Name) { return Header->spells(Name); });

  if (!Facts.CanIncludeFirst || Facts.HasManyMoreHeaders) {
    if (Facts.CanIncludeFirst)
      includeSYCLFirst(ToSpeedUp.Invocation);
    bool HasPrefixes = canStartFromPrefix(Invocation);
    if (HasPrefixes)
      Survey = std::make_unique<PrefixSurvey>(Runner, ToSpeedUp, IncludeDir,
                                              IntegrationHeader, Directives);
    if (!IsHost && !Facts.CanIncludeFirst &&
        !(HasPrefixes && Survey->UsesSYCL) && !usesSYCL(Runner, ToSpeedUp))
      return false;
    if (HasPrefixes)
      LoadedPrefix = choosePrefix(
          Folder, Runner, ToSpeedUp, IntegrationHeader, Survey->Prefixes,
          Facts.CanIncludeFirst ? Survey->WeightWithSYCL : 0);
  }
  if (Facts.CanIncludeFirst && !ToSpeedUp.Prefix)
    ToSpeedUp = passFrom(*Header, Invocation);
  return true;
}

void HeaderCache::release() {
  Loaded.clear();
  LoadedPrefix.reset();
  Survey.reset();
}
