//===- UserPrecompiledHeader.cpp - Reading one as text --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/UserPrecompiledHeader.h"
#include "clang/Frontend/SYCL/PredefinedMacros.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTReader.h"
#include "clang/Serialization/ModuleCache.h"
#include "clang/Serialization/ObjectFilePCHContainerReader.h"

using namespace clang;
using namespace clang::scythe;
using Directory = HeaderSearchOptions::Entry;

namespace {

/// How a precompiled header was made.
struct Recipe : ASTReaderListener {
  Recipe(const std::string &Path, DiagnosticsEngine &Engine) {
    FileManager Files({});
    ObjectFilePCHContainerReader Format;
    Source = ASTReader::getOriginalSourceFile(Path, Files, Format, Engine);
    ASTReader::readASTFileControlBlock(
        Path, Files, *createCrossProcessModuleCache(), Format,
        /*FindModuleFileExtensions=*/false, *this,
        /*ValidateDiagnosticOptions=*/false);
  }

  bool ReadPreprocessorOptions(const PreprocessorOptions &Read, StringRef, bool,
                               bool, std::string &) override {
    Preprocessing = Read;
    return false;
  }
  bool ReadHeaderSearchPaths(const HeaderSearchOptions &Read, bool) override {
    Directories = Read.UserEntries;
    return false;
  }

  std::string Source;
  PreprocessorOptions Preprocessing;
  std::vector<Directory> Directories;
};

} // namespace

/// The header at \p Path, the one that it was made on top of, and so on.
static std::vector<Recipe> recipesOf(std::string Path,
                                     DiagnosticsEngine &Engine) {
  std::vector<Recipe> Chain;
  llvm::StringSet<> Seen;
  while (!Path.empty() && Seen.insert(Path).second)
    Path = Chain.emplace_back(Path, Engine).Preprocessing.ImplicitPCHInclude;
  return Chain;
}

static bool isSameDirectory(const Directory &A, const Directory &B) {
  return A.Group == B.Group && A.Path == B.Path;
}

/// Clang too reads a file only once if both command lines include it.
static void prependFiles(std::vector<std::string> &Files,
                         ArrayRef<std::string> Earlier) {
  llvm::erase_if(Files, [&](const std::string &File) {
    return llvm::any_of(Earlier, [&](const std::string &Other) {
      return File == Other || llvm::sys::fs::equivalent(File, Other);
    });
  });
  Files.insert(Files.begin(), Earlier.begin(), Earlier.end());
}

void scythe::includeTextOfPrecompiledHeader(CompilerInvocation &Invocation,
                                            DiagnosticsEngine &Engine) {
  PreprocessorOptions &Own = Invocation.getPreprocessorOpts();
  std::vector<Directory> &Directories =
      Invocation.getHeaderSearchOpts().UserEntries;
  for (Recipe &Header :
       recipesOf(std::exchange(Own.ImplicitPCHInclude, ""), Engine)) {
    PreprocessorOptions &Theirs = Header.Preprocessing;
    if (!Header.Source.empty())
      prependFiles(Own.Includes, Header.Source);
    prependFiles(Own.Includes, Theirs.Includes);
    prependFiles(Own.MacroIncludes, Theirs.MacroIncludes);

    llvm::StringSet<> Given;
    for (const auto &Macro : Own.Macros)
      Given.insert(macroNameOf(Macro.first));
    for (const auto &Macro : Theirs.Macros)
      if (!Given.contains(macroNameOf(Macro.first)))
        Own.Macros.push_back(Macro);
    // What the header found must be found again, and so before any namesake.
    llvm::erase_if(Header.Directories, [&](const Directory &Entry) {
      return llvm::any_of(Directories, [&](const Directory &Other) {
        return isSameDirectory(Entry, Other);
      });
    });
    Directories.insert(Directories.begin(), Header.Directories.begin(),
                       Header.Directories.end());
  }
}

bool scythe::precompiledHeaderMatchesText(const CompilerInvocation &Host,
                                          DiagnosticsEngine &Engine) {
  const PreprocessorOptions &Own = Host.getPreprocessorOpts();
  return llvm::all_of(
      recipesOf(Own.ImplicitPCHInclude, Engine), [&](const Recipe &Header) {
        return Header.Preprocessing.Macros == Own.Macros &&
               llvm::equal(Header.Directories,
                           Host.getHeaderSearchOpts().UserEntries,
                           isSameDirectory);
      });
}
