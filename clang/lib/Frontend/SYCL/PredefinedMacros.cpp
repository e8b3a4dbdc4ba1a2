//===- PredefinedMacros.cpp - The same macros in each compilation ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PredefinedMacros.h"
#include "ClangVersions.h"
#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Lex/PreprocessorOptions.h"

using namespace clang;
using namespace clang::scythe;

StringRef scythe::macroNameOf(StringRef Definition) {
  return Definition.take_until([](char C) { return C == '=' || C == '('; });
}

MacroTable scythe::parseMacros(StringRef Text) {
  MacroTable Macros;
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (!Line.consume_front("#define "))
      continue;
    auto [Head, Body] = Line.split(' ');
    Macros[macroNameOf(Head).str()] = (Head + "=" + Body).str();
  }
  return Macros;
}

MacroTable scythe::predefinedMacrosOf(const CompilerInvocation &Invocation) {
  CompilerInstance Clang(std::make_shared<CompilerInvocation>(Invocation));
  bool UsePredefines = Invocation.getPreprocessorOpts().UsePredefines;
  Clang.getPreprocessorOpts() = PreprocessorOptions();
  Clang.getPreprocessorOpts().UsePredefines = UsePredefines;
  Clang.getHeaderSearchOpts() = HeaderSearchOptions();
  Clang.getDependencyOutputOpts() = DependencyOutputOptions();
  Clang.getDiagnosticOpts() = DiagnosticOptions();
  createFilesAndDiagnostics(Clang, llvm::vfs::getRealFileSystem(),
                            new IgnoringDiagConsumer);
  // The compilation itself will say what is wrong with its target.
  if (!Clang.createTarget())
    return {};
  HostLayoutAction::adoptHostLayout(Clang);
  createSourceManager(Clang);
  Clang.createPreprocessor(TU_Complete);
  return parseMacros(Clang.getPreprocessor().getPredefines());
}

void scythe::adoptMacros(CompilerInvocation &Invocation,
                         const MacroTable &Wanted, bool KeepOthers) {
  MacroTable Own = predefinedMacrosOf(Invocation);
  std::vector<std::pair<std::string, bool>> Changes;
  for (const auto &[Name, Definition] : Own)
    if (auto Found = Wanted.find(Name);
        Found == Wanted.end() ? !KeepOthers : Found->second != Definition)
      Changes.emplace_back(Name, /*IsUndef=*/true);
  for (const auto &[Name, Definition] : Wanted)
    if (Own[Name] != Definition)
      Changes.emplace_back(Definition, /*IsUndef=*/false);
  auto &Given = Invocation.getPreprocessorOpts().Macros;
  Given.insert(Given.begin(), Changes.begin(), Changes.end());
}
