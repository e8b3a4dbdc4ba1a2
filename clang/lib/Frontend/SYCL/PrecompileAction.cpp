//===- PrecompileAction.cpp - Precompiling into memory --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PrecompileAction.h"
#include "ClangVersions.h"
#include "HostOnlyBodies.h"
#include "SYCLFirst.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/DeviceSymbols.h"
#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/Preprocessing.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace clang::scythe;

/// Room that is not touched costs nothing, but growing copies.
static constexpr size_t ExpectedSize = 100 << 20;

class PrecompileAction::Writer : public MemoryPCHGenerator {
public:
  // The cache has its own ways to tell that a file has changed, and a file that
  // was only touched must keep its include guard.
  Writer(CompilerInstance &Clang, PrecompileAction &Action)
      : MemoryPCHGenerator(Clang, Action.Output), Action(Action),
        IsForDevice(Clang.getLangOpts().SYCLIsDevice),
        Warnings(Clang.getDiagnostics(), {}) {}

private:
  bool shouldSkipFunctionBody(Decl *D) override { return isHostOnlyBody(*D); }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    if (IsForDevice)
      for (Decl *Declared : Group)
        Symbols.note(*Declared);
    instantiateIfAsked(Action.getCompilerInstance().getSema(), Group);
    return Action.isWanted(/*IsAtEnd=*/false);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override {
    Symbols.noteIfDeviceGlobal(*Variable);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    if (!Action.isWanted(/*IsAtEnd=*/true))
      return;
    if (IsForDevice)
      Symbols.save(Context);
    PCHGenerator::HandleTranslationUnit(Context);
  }

  PrecompileAction &Action;
  bool IsForDevice;
  /// Numbers our warnings as every compilation does, for the pragmas that name
  /// them.
  Diagnoser Warnings;
  DeviceSymbols Symbols;
};

std::unique_ptr<ASTConsumer>
PrecompileAction::CreateASTConsumer(CompilerInstance &Clang, StringRef) {
  filterTokens(Clang.getPreprocessor());
  handleWarningPragmas(Clang.getPreprocessor());
  Clang.getFrontendOpts().SkipFunctionBodies = Clang.getLangOpts().SYCLIsDevice;
  return std::make_unique<Writer>(Clang, *this);
}

void PrecompileAction::EndSourceFileAction() {
  for (const auto &Entry :
       getCompilerInstance().getPreprocessor().getIdentifierTable())
    Result.Identifiers.append(Entry.getKeyData(), Entry.getKeyLength() + 1);
}

bool PrecompileAction::precompile(CompilerInvocation Settings, StringRef Text) {
  llvm::TimeTraceScope Timed("SYCL header cache");
  Settings.getFrontendOpts().Inputs = {FrontendInputFile(
      llvm::MemoryBufferRef(Text, "<built-in>"), Language::CXX)};
  Settings.getLangOpts().CompilingPCH = true;
  Output->Data.reserve(ExpectedSize);
  clock_gettime(CLOCK_REALTIME_COARSE, &Result.Start);
  if (!FrontendRunner().runQuietly({Settings, {}}, *this) ||
      !Output->IsComplete)
    return false;
  Result.SyntaxTree = std::move(Output->Data);
  return true;
}
