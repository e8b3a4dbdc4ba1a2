//===- FrontendRunner.cpp - Running Clang over one source file ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/FrontendRunner.h"
#include "ClangVersions.h"
#include "PreprocessorHook.h"
#include "ProbeAction.h"
#include "clang/CodeGen/ObjectFilePCHContainerWriter.h"
#include "clang/Frontend/SYCL/ModuleFile.h"
#include "clang/Frontend/SYCL/PrefixReplay.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ObjectFilePCHContainerReader.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Timer.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
using namespace clang::scythe;

namespace {

/// Leaves out a warning, and its notes, if an earlier compilation has printed
/// it.
class FirstTimePrinter : public TextDiagnosticPrinter {
public:
  FirstTimePrinter(DiagnosticOptions &Options, const llvm::StringSet<> &Earlier,
                   llvm::StringSet<> &Current)
      : TextDiagnosticPrinter(llvm::errs(), Options), Earlier(Earlier),
        Current(Current) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level >= DiagnosticsEngine::Error) {
      IsRepeat = false;
    } else if (Level != DiagnosticsEngine::Note) {
      std::string Identity = identityOf(Info);
      IsRepeat = Earlier.contains(Identity);
      Current.insert(Identity);
    }
    if (!IsRepeat)
      TextDiagnosticPrinter::HandleDiagnostic(Level, Info);
  }

private:
  static std::string identityOf(const Diagnostic &Info) {
    SmallString<128> Text;
    Info.FormatDiagnostic(Text);
    if (Info.getLocation().isInvalid())
      return std::string(Text);
    PresumedLoc At = Info.getSourceManager().getPresumedLoc(Info.getLocation());
    return llvm::formatv("{0}:{1}:{2}", At.getFilename(), At.getLine(), Text);
  }

  const llvm::StringSet<> &Earlier;
  llvm::StringSet<> &Current;
  bool IsRepeat = false;
};

/// Clang reads the vtables that a precompiled header uses when it first defines
/// any. If that is from within a template, their members stay undefined.
class VTableLoader : public PPCallbacks {
public:
  VTableLoader(Preprocessor &, CompilerInstance &Clang) : Clang(Clang) {}

private:
  void LexedFileChanged(FileID, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::ExitFile && Clang.hasSema())
      Clang.getSema().LoadExternalVTableUses();
  }

  CompilerInstance &Clang;
};

} // namespace

/// Serves the header from memory, where no other process can replace it.
static IntrusiveRefCntPtr<llvm::vfs::FileSystem>
mountPrecompiledHeader(StringRef Bytes, PreprocessorOptions &Options) {
  constexpr StringRef Path = "/__scythe/sycl.hpp.pch";
  Options.ImplicitPCHInclude = Path;
  // The cache has checked all that Clang would, and knows what doesn't matter.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Memory->addFile(Path, 0,
                  llvm::MemoryBuffer::getMemBuffer(
                      Bytes, Path, /*RequiresNullTerminator=*/false));
  auto Overlay = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(
      llvm::vfs::getRealFileSystem());
  Overlay->pushOverlay(Memory);
  return Overlay;
}

FrontendJob scythe::sideJob(const FrontendJob &Like,
                            const FrontendInputFile &Input) {
  FrontendJob Result = {Like.Invocation, {}};
  Result.Invocation.getPreprocessorOpts() = PreprocessorOptions();
  Result.Invocation.getPreprocessorOpts().addMacroDef("__SCYTHE__");
  FrontendOptions &Frontend = Result.Invocation.getFrontendOpts();
  Frontend.Inputs = {Input};
  Frontend.ProgramAction = frontend::EmitLLVMOnly;
  Frontend.ModuleOutputPath.clear();
  Frontend.GenReducedBMI = false;
  return Result;
}

void FrontendRunner::bufferInput(FrontendOptions &Options) {
  FrontendInputFile &Input = Options.Inputs.front();
  if (Input.isBuffer() || (Input.getFile() != "-" &&
                           llvm::sys::fs::is_regular_file(Input.getFile())))
    return;
  if (!BufferedInput)
    if (auto Read = llvm::MemoryBuffer::getFileOrSTDIN(Input.getFile()))
      BufferedInput = std::move(*Read);
  if (BufferedInput)
    Input = FrontendInputFile(*BufferedInput, Input.getKind());
}

/// Clang's sanitizers and modules crash on a main file that is only a buffer.
static void presentInputAsFile(CompilerInstance &Clang) {
  FrontendInputFile &Input = Clang.getFrontendOpts().Inputs.front();
  if (!Input.isBuffer())
    return;
  const llvm::MemoryBufferRef Text = Input.getBuffer();
  Clang.getPreprocessorOpts().addRemappedFile(
      Text.getBufferIdentifier(),
      llvm::MemoryBuffer::getMemBuffer(Text).release());
  Input = FrontendInputFile(Text.getBufferIdentifier(), Input.getKind());
}

bool FrontendRunner::execute(const FrontendJob &ToRun, FrontendAction &Action,
                             bool Quiet, Preparation Prepare) {
  llvm::StringSet<> Current;
  CompilerInstance Clang(
      std::make_shared<CompilerInvocation>(ToRun.Invocation));
  // The format of -gmodules.
  PCHContainerOperations &Formats = *Clang.getPCHContainerOperations();
  Formats.registerReader(std::make_unique<ObjectFilePCHContainerReader>());
  Formats.registerWriter(std::make_unique<ObjectFilePCHContainerWriter>());
  if (Clang.getLangOpts().SYCLIsDevice && mayImportModules(ToRun.Invocation))
    importDeviceParts(Clang);
  bufferInput(Clang.getFrontendOpts());
  auto Files = llvm::vfs::getRealFileSystem();
  if (!ToRun.PrecompiledHeader.empty()) {
    Files = mountPrecompiledHeader(ToRun.PrecompiledHeader,
                                   Clang.getPreprocessorOpts());
    hookPreprocessor(Clang, [&Clang](Preprocessor &PP) {
      addCallbacks<VTableLoader>(PP, Clang);
    });
  }
  if (ToRun.Prefix)
    replayPrefix(Clang, *ToRun.Prefix);

  if (Quiet) {
    Clang.getDiagnosticOpts() = DiagnosticOptions();
    Clang.getDiagnosticOpts().IgnoreWarnings = true;
    Clang.getDiagnosticOpts().ShowCarets = false;
    Clang.getDependencyOutputOpts() = DependencyOutputOptions();
    Clang.getFrontendOpts().DisableFree = false;
    createFilesAndDiagnostics(Clang, Files, new DiagnosticConsumer);
  } else {
    createFilesAndDiagnostics(
        Clang, Files,
        new FirstTimePrinter(Clang.getDiagnosticOpts(), Printed, Current));
  }
  if (Prepare)
    Prepare(Clang);
  if (!Quiet && (!Clang.getLangOpts().Sanitize.empty() ||
                 Clang.getLangOpts().CPlusPlusModules))
    presentInputAsFile(Clang);
  // Clang's code generator counts on this timer under -ftime-report.
  bool IsTimed = !Quiet && Clang.getCodeGenOpts().TimePasses;
  if (IsTimed)
    Clang.createFrontendTimer();
  llvm::TimeRegion Timed(IsTimed ? &Clang.getFrontendTimer() : nullptr);
  bool Succeeded = Clang.ExecuteAction(Action);
  Printed.insert_range(Current.keys());
  return Succeeded;
}

bool FrontendRunner::run(const FrontendJob &ToRun, FrontendAction &Action,
                         Preparation Prepare) {
  return execute(ToRun, Action, /*Quiet=*/false, Prepare);
}

bool FrontendRunner::runQuietly(const FrontendJob &ToRun,
                                FrontendAction &Action) {
  return execute(ToRun, Action, /*Quiet=*/true, {});
}
