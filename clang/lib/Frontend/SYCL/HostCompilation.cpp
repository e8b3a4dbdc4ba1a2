//===- HostCompilation.cpp - Compiling a file for the host ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/HostCompilation.h"
#include "SourceOrderConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "clang/Frontend/SYCL/PrefixReplay.h"
#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/FrontendTool/Utils.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/Preprocessing.h"

using namespace clang;
using namespace clang::scythe;

/// Preprocessed text has lost its include guards, so the header goes after it
/// and uses the declarations that it has.
void HostAction::appendHeaderTo(FrontendInputFile &Input) {
  const StringRef Header = std::exchange(PredefinedHeader, "");
  auto File = Input.isBuffer()
                  ? llvm::MemoryBuffer::getMemBuffer(Input.getBuffer())
                  : llvm::MemoryBuffer::getFile(Input.getFile());
  if (!File || !(*File)->getBuffer().contains("__this_module"))
    return;
  ExtendedInput = llvm::MemoryBuffer::getMemBufferCopy(
      ((*File)->getBuffer() + HeaderMarker +
       "#define __SCYTHE_SYCL_DETAIL_KERNEL_ENTRY_HPP\n" + Header)
          .str(),
      (*File)->getBufferIdentifier());
  Input = FrontendInputFile(*ExtendedInput, Input.getKind());
}

void HostAction::prepare(CompilerInstance &Clang) {
  FrontendInputFile &Input = Clang.getFrontendOpts().Inputs.front();
  if (Input.isPreprocessed())
    appendHeaderTo(Input);
  Clang.LoadRequestedPlugins();
  WrappedAction = CreateFrontendAction(Clang);
  // Clang has then reported an error, and nothing will run.
  if (!WrappedAction)
    WrappedAction = std::make_unique<SyntaxOnlyAction>();
}

bool HostAction::BeginInvocation(CompilerInstance &Clang) {
  // This action also preprocesses a file for a device.
  HostLayoutAction::adoptHostLayout(Clang);
  return WrapperFrontendAction::BeginInvocation(Clang);
}

bool HostAction::BeginSourceFileAction(CompilerInstance &Clang) {
  // Clang's wrapper would free a module file that is the input.
  std::unique_ptr<ASTUnit> Loaded = takeCurrentASTUnit();
  const bool HasBegun = WrapperFrontendAction::BeginSourceFileAction(Clang);
  setCurrentInput(getCurrentInput(), std::move(Loaded));
  return HasBegun;
}

std::unique_ptr<ASTConsumer>
HostAction::CreateASTConsumer(CompilerInstance &Clang, StringRef File) {
  // Its kernels were bound when it was written.
  if (isCurrentFileAST())
    return WrapperFrontendAction::CreateASTConsumer(Clang, File);
  std::vector<std::unique_ptr<ASTConsumer>> Consumers;
  Consumers.push_back(std::make_unique<HostConsumer>(
      Clang.getDiagnostics(), Options, &Claims, Device.Table,
      /*IsHeaderApart=*/Device.Table && Device.IntegrationHeader.empty()));
  Consumers.push_back(WrapperFrontendAction::CreateASTConsumer(Clang, File));
  if (!Consumers.back())
    return nullptr;
  if (!PredefinedHeader.empty())
    Consumers.back() = std::make_unique<SourceOrderConsumer>(
        std::move(Consumers.back()), Clang);
  return std::make_unique<MultiplexConsumer>(std::move(Consumers));
}

/// Clang has one level for its IR, its target machine and its passes, and reads
/// it for each in that order. The host's functions are marked optnone, so only
/// kernels gain from a higher one for the machine.
static void raiseLevelOfBackEnd(CompilerInstance &Clang) {
  CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  auto Raise = [](void *Options) {
    static_cast<CodeGenOptions *>(Options)->OptimizationLevel = 2;
  };
  // The syntax tree is cleared between the first two, unless a plugin needs it.
  if (Clang.hasASTContext())
    Clang.getASTContext().AddDeallocation(Raise, &CodeGen);
  else
    Raise(&CodeGen);
  CodeGen.PassBuilderCallbacks.emplace_back(
      [&CodeGen](llvm::PassBuilder &) { CodeGen.OptimizationLevel = 0; });
}

void HostAction::ExecuteAction() {
  CompilerInstance &Clang = getCompilerInstance();
  if (Device.HasOptimizedKernels &&
      Clang.getCodeGenOpts().OptimizationLevel == 0)
    raiseLevelOfBackEnd(Clang);
  // As part of the predefined text it is no file, so it is in no dependency
  // list and its path in no object.
  if (!PredefinedHeader.empty() && Clang.hasPreprocessor()) {
    Preprocessor &PP = Clang.getPreprocessor();
    PP.setPredefines(PP.getPredefines() + HeaderMarker +
                     PredefinedHeader.str());
  }
  if (usesPreprocessorOnly() && Clang.hasPreprocessor())
    handleWarningPragmas(Clang.getPreprocessor());
  WrapperFrontendAction::ExecuteAction();
}

namespace {

class IncludeCollector : public DependencyCollector {
public:
  explicit IncludeCollector(bool WithSystem) : WithSystem(WithSystem) {}

  bool needSystemDependencies() override { return WithSystem; }
  bool sawDependency(StringRef File, bool FromModule, bool IsSystem,
                     bool IsModuleFile, bool IsMissing) override {
    return !IsModuleFile && DependencyCollector::sawDependency(
                                File, FromModule, IsSystem, false, IsMissing);
  }

private:
  bool WithSystem;
};

class MergingGenerator : public DependencyFileGenerator {
public:
  MergingGenerator(const DependencyOutputOptions &Options,
                   const DependencyCollector &Others)
      : DependencyFileGenerator(Options), Others(Others) {}

  /// The source file must come first, also when a precompiled header is read
  /// before it.
  void startWith(StringRef File) { addDependency(File); }

  void finishedMainFile(DiagnosticsEngine &Diagnostics) override {
    for (const std::string &File : Others.getDependencies())
      addDependency(File);
    DependencyFileGenerator::finishedMainFile(Diagnostics);
  }

private:
  const DependencyCollector &Others;
};

} // namespace

std::shared_ptr<DependencyCollector>
scythe::makeIncludeCollector(const DependencyOutputOptions &HostOptions) {
  return std::make_shared<IncludeCollector>(HostOptions.IncludeSystemHeaders);
}

void scythe::addDependencies(CompilerInstance &Clang, const FrontendJob &ToRun,
                             const DependencyCollector &Others) {
  DependencyOutputOptions &Options = Clang.getDependencyOutputOpts();
  if (Options.OutputFile.empty())
    return;
  auto Generator = std::make_shared<MergingGenerator>(Options, Others);
  if (const auto &Input = Clang.getFrontendOpts().Inputs.front();
      Input.isFile())
    Generator->startWith(
        llvm::sys::path::remove_leading_dotslash(Input.getFile()));
  collectDependencies(Clang, ToRun, Generator);
  Options.OutputFile.clear();
}
