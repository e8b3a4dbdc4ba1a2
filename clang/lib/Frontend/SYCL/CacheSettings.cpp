//===- CacheSettings.cpp - The options that reach a header ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CacheSettings.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SYCL/Digest.h"

using namespace clang;
using namespace clang::scythe;
namespace fs = llvm::sys::fs;

bool scythe::isUserDirectory(const HeaderSearchOptions::Entry &Directory) {
  return Directory.Group == frontend::Quoted ||
         Directory.Group == frontend::Angled;
}

CompilerInvocation scythe::settingsOf(const CompilerInvocation &Invocation,
                                      const MacroTable &Predefined,
                                      const llvm::StringSet<> &Macros) {
  // The options' own constructors leave some of them unset.
  CompilerInvocation Defaults, Settings(Invocation);
  DiagnosticOptions Style;
  DiagnosticsEngine Quiet(llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Style,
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

uint64_t scythe::keyOf(const CompilerInvocation &Settings) {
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
  return Key.value();
}

FrontendJob scythe::passFrom(const PrecompiledHeader &Header,
                             const CompilerInvocation &Invocation) {
  FrontendJob Result = {Invocation, Header.syntaxTree()};
  // The header has these from the command line already. Given again, they would
  // undo what it did to them, as glibc raises _XOPEN_SOURCE.
  llvm::erase_if(Result.Invocation.getPreprocessorOpts().Macros,
                 [&](const auto &Macro) {
                   return Header.spells(macroNameOf(Macro.first));
                 });
  return Result;
}
