//===- HeaderCache.cpp - Precompiling <sycl/sycl.hpp> unasked -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/HeaderCache.h"
#include "clang/Frontend/SYCL/PredefinedMacros.h"
#include "clang/Frontend/SYCL/PrefixProbe.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SYCL/TypeDigest.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Process.h"
#include <sys/resource.h>
#include <unistd.h>

using namespace clang;
using namespace clang::scythe;
namespace fs = llvm::sys::fs;

/// What is in a cache gets compiled into programs, so nobody else may write it.
static bool isPrivate(const fs::file_status &Status) {
  return Status.getUser() == ::geteuid() &&
         !(Status.permissions() & (fs::group_write | fs::others_write));
}

static bool makePrivateDirectory(const Twine &Path, bool MayBeLink) {
  fs::file_status Status;
  return !fs::create_directories(Path, true, fs::owner_all) &&
         !fs::status(Path, Status, MayBeLink) && fs::is_directory(Status) &&
         isPrivate(Status);
}

static std::string findCacheDirectory() {
  SmallString<128> Path;
  if (auto Chosen = llvm::sys::Process::GetEnv("SCYTHE_CACHE_DIR")) {
    if (Chosen->empty() || makePrivateDirectory(*Chosen, /*MayBeLink=*/true))
      return *Chosen;
    Path = *Chosen;
  } else if (llvm::sys::path::cache_directory(Path) &&
             makePrivateDirectory(Path += "/scythe", /*MayBeLink=*/false) &&
             fs::can_write(Path)) {
    return std::string(Path);
  } else {
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
  }
  Path += "/scythe-cache-" + std::to_string(::geteuid());
  return makePrivateDirectory(Path, /*MayBeLink=*/false) ? std::string(Path)
                                                         : "";
}

HeaderCache::HeaderCache(StringRef IncludeDir, bool IsEnabled)
    : IncludeDir(IncludeDir), Directory(IsEnabled ? findCacheDirectory() : "") {
}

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
         !mayLoadModules(Invocation) && Search.VFSOverlayFiles.empty() &&
         !Listing.ShowHeaderIncludes &&
         Listing.HeaderIncludeOutputFile.empty() &&
         !llvm::is_contained(Invocation.getDiagnosticOpts().Warnings,
                             "system-headers");
}

static bool isUserDirectory(const HeaderSearchOptions::Entry &Directory) {
  return Directory.Group == frontend::Quoted ||
         Directory.Group == frontend::Angled;
}

/// Leaves out what is known not to reach the header. Any other flag stays in,
/// so a new one costs a second header but never gives a wrong one.
static CompilerInvocation settingsOf(const CompilerInvocation &Invocation,
                                     const MacroTable &Predefined,
                                     const llvm::StringSet<> &Macros) {
  // The options' own constructors leave some of them unset.
  CompilerInvocation Defaults, Settings(Invocation);
  DiagnosticOptions Style;
  DiagnosticsEngine Quiet(DiagnosticIDs::create(), Style,
                          new IgnoringDiagConsumer);
  CompilerInvocation::CreateFromArgs(Defaults, {}, Quiet);
  Settings.getDiagnosticOpts() = Defaults.getDiagnosticOpts();
  Settings.getDependencyOutputOpts() = Defaults.getDependencyOutputOpts();
  Settings.getLangOpts().CurrentModule.clear();

  FrontendOptions Frontend = Defaults.getFrontendOpts();
  Frontend.Inputs.clear();
  Frontend.AuxTriple = Invocation.getFrontendOpts().AuxTriple;
  Frontend.AuxTargetCPU = Invocation.getFrontendOpts().AuxTargetCPU;
  Frontend.AuxTargetFeatures = Invocation.getFrontendOpts().AuxTargetFeatures;
  Frontend.DashX = Language::CXX;
  Settings.getFrontendOpts() = Frontend;

  CodeGenOptions &CodeGen = Settings.getCodeGenOpts();
  CodeGen.resetNonModularOptions("raw");
  CodeGen.OptimizationLevel = CodeGen.OptimizationLevel ? 2 : 0;
  for (std::string *Text :
       {&CodeGen.MainFileName, &CodeGen.DebugCompilationDir,
        &CodeGen.CoverageCompilationDir, &CodeGen.CoverageDataFile,
        &CodeGen.CoverageNotesFile, &CodeGen.DwarfDebugFlags,
        &CodeGen.RecordCommandLine, &CodeGen.SplitDwarfFile,
        &CodeGen.SplitDwarfOutput, &CodeGen.ObjectFilenameForDebug,
        &CodeGen.OptRecordFile, &CodeGen.SaveTempsFilePrefix})
    Text->clear();

  PreprocessorOptions &Preprocessing = Settings.getPreprocessorOpts();
  Preprocessing.Includes.clear();
  Preprocessing.MacroIncludes.clear();
  llvm::erase_if(Preprocessing.Macros, [&](const auto &Macro) {
    return !Macros.contains(macroNameOf(Macro.first));
  });
  auto &Directories = Settings.getHeaderSearchOpts().UserEntries;
  llvm::erase_if(Directories, isUserDirectory);
  // Some of the options that were reset define macros.
  adoptMacros(Settings, Predefined, /*KeepOthers=*/false);
  return Settings;
}

static std::string keyOf(const CompilerInvocation &Settings) {
  Digest Key;
  for (const std::string &Argument : Settings.getCC1CommandLine())
    Key << Argument;
  // The command line does not show all that defines a macro, such as __CET__.
  for (const auto &[Name, Definition] : predefinedMacrosOf(Settings))
    Key << Definition;
  SmallString<128> Here;
  for (const auto &Directory : Settings.getHeaderSearchOpts().UserEntries)
    if (llvm::sys::path::is_relative(Directory.Path) && !fs::current_path(Here))
      Key << Here;
  return toHex(Key.value());
}

/// The file is checked once it is open, since others may be able to swap the
/// folder for one of theirs.
static std::unique_ptr<PrecompiledHeader> load(const Twine &Path) {
  int File;
  if (fs::openFileForRead(Path, File))
    return nullptr;
  llvm::scope_exit Close([&] { ::close(File); });
  fs::file_status Status;
  if (fs::status(File, Status) || !isPrivate(Status))
    return nullptr;
  auto Bytes =
      llvm::MemoryBuffer::getOpenFile(File, Path, Status.getSize(),
                                      /*RequiresNullTerminator=*/false);
  return Bytes ? PrecompiledHeader::load(std::move(*Bytes)) : nullptr;
}

/// A header that cannot be stored only costs the next compile its time.
static void store(const PrecompiledHeader &Header, StringRef Path) {
  // Writing past `ulimit -f` is a fatal signal.
  rlimit Limit = {};
  if (::getrlimit(RLIMIT_FSIZE, &Limit) == 0 &&
      Limit.rlim_cur >= Header.contents().size())
    llvm::consumeError(llvm::scythe::writeFile(
        Path, Header.contents(), fs::owner_read | fs::owner_write));
  llvm::CachePruningPolicy Policy;
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = uint64_t(2) << 30;
  llvm::pruneCache(llvm::sys::path::parent_path(Path), Policy);
}

const PrecompiledHeader *HeaderCache::open(const CompilerInvocation &Settings,
                                           bool MayBuild) {
  // LLVM prunes only files that are named so.
  std::string Path = Directory + "/llvmcache-v1-" + keyOf(Settings);
  std::unique_ptr<PrecompiledHeader> &Header = Loaded[Path];
  if (!Header)
    Header = load(Path);
  if (Header || !MayBuild)
    return Header.get();

  // In a parallel build one compiler does the work while the others wait.
  int Lock;
  if (fs::openFileForWrite(Path + ".lock", Lock, fs::CD_OpenAlways))
    return nullptr;
  llvm::scope_exit Unlock([&] { ::close(Lock); });
  (void)fs::tryLockFile(Lock, std::chrono::seconds(30));
  Header = load(Path);
  if (!Header && (Header = PrecompiledHeader::build(Settings)))
    store(*Header, Path);
  return Header.get();
}

const PrecompiledHeader *HeaderCache::find(const CompilerInvocation &Invocation,
                                           bool MayBuild) {
  // Start from the macros that are likely to matter. If the header turns out to
  // spell another, it has to be built with that one too.
  const auto &Given = Invocation.getPreprocessorOpts().Macros;
  llvm::StringSet<> Macros;
  for (const auto &Macro : Given)
    if (StringRef Name = macroNameOf(Macro.first);
        Name.starts_with("_") || Name.starts_with("SYCL_") ||
        Name.starts_with("SYCL2020_") || Name == "NDEBUG")
      Macros.insert(Name);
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

static PrefixFacts probePlainly(PassRunner &Runner, const Pass &ToProbe,
                                StringRef IncludeDir) {
  return probePrefix(Runner, {ToProbe.Invocation, {}}, IncludeDir,
                     [](StringRef) { return false; });
}

bool HeaderCache::usesSYCL(PassRunner &Runner, const Pass &ToProbe) const {
  // Preprocessed text has no includes left to tell by.
  return ToProbe.Invocation.getFrontendOpts().Inputs.front().isPreprocessed() ||
         probePlainly(Runner, ToProbe, IncludeDir).UsesSYCL;
}

bool HeaderCache::prepare(PassRunner &Runner, Pass &ToSpeedUp) {
  const CompilerInvocation &Invocation = ToSpeedUp.Invocation;
  if (Directory.empty() || !canStartFromHeader(Invocation))
    return !Invocation.getLangOpts().SYCLIsDevice ||
           usesSYCL(Runner, ToSpeedUp);

  const PrecompiledHeader *Header = find(Invocation, /*MayBuild=*/false);
  if (!Header) {
    if (PrefixFacts Facts = probePlainly(Runner, ToSpeedUp, IncludeDir);
        !Facts.CanIncludeFirst)
      return Facts.UsesSYCL;
    if (!(Header = find(Invocation, /*MayBuild=*/true)))
      return true;
  }
  // The header has these from the command line already. Given again, they would
  // undo what it did to them, as glibc raises _XOPEN_SOURCE.
  CompilerInvocation AfterHeader = Invocation;
  llvm::erase_if(AfterHeader.getPreprocessorOpts().Macros,
                 [&](const auto &Macro) {
                   return Header->spells(macroNameOf(Macro.first));
                 });
  PrefixFacts Facts =
      probePrefix(Runner, {AfterHeader, Header->syntaxTree()}, IncludeDir,
                  [&](StringRef Name) { return Header->spells(Name); });
  if (Facts.CanIncludeFirst) {
    ToSpeedUp.Invocation = AfterHeader;
    ToSpeedUp.PrecompiledHeader = Header->syntaxTree();
  }
  // The header's own macros may have hidden an include from the probe.
  return Facts.UsesSYCL || usesSYCL(Runner, ToSpeedUp);
}
