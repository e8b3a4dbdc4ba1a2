//===- RemarkPrinter.cpp - The code generators' remarks -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RemarkPrinter.h"
#include "ClangVersions.h"
#include "clang/Basic/DiagnosticFrontend.h"
#include "clang/Driver/Driver.h"

using namespace clang;
using namespace clang::scythe;
using llvm::scythe::KernelRemark;
using llvm::scythe::RemarkPass;

std::unique_ptr<RemarkPrinter> RemarkPrinter::create(const Build &B) {
  const llvm::opt::ArgList &Given = B.Jobs.getArgs();
  llvm::opt::ArgStringList Words;
  for (const llvm::opt::Arg *Option : Given.filtered(options::OPT_R_Group))
    Option->render(Given, Words);
  for (const llvm::opt::Arg *Option : Given.filtered(options::OPT_Xclang))
    if (StringRef(Option->getValue()).starts_with("-R"))
      Words.push_back(Option->getValue());
  if (Words.empty())
    return nullptr;

  // The host's compilation reports a faulty pattern.
  DiagnosticOptions Unused;
  DiagnosticsEngine Quiet(llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Unused,
                          new IgnoringDiagConsumer);
  CompilerInvocation Parsed;
  CompilerInvocation::CreateFromArgs(Parsed, Words, Quiet);
  return std::make_unique<RemarkPrinter>(
      Parsed.getCodeGenOpts(),
      B.Jobs.getDriver().getDiags().getDiagnosticOptions());
}

RemarkPrinter::RemarkPrinter(const CodeGenOptions &Wanted,
                             const DiagnosticOptions &DriversStyle)
    : WantsPassed(Wanted.OptimizationRemark.patternMatches(RemarkPass)),
      WantsMissed(Wanted.OptimizationRemarkMissed.patternMatches(RemarkPass)),
      Style(DriversStyle), Printer(llvm::errs(), Style),
      Engine(llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Style, &Printer,
             /*ShouldOwnClient=*/false),
      Files(FileSystemOptions()), Sources(Engine, Files) {
  for (const char *Group : {"pass", "pass-missed"})
    Engine.setSeverityForGroup(diag::Flavor::Remark, Group,
                               diag::Severity::Remark);
  Printer.BeginSourceFile(Language, nullptr);
}

RemarkPrinter::~RemarkPrinter() { Printer.EndSourceFile(); }

/// Invalid if the file has gone, or has no such place.
SourceLocation RemarkPrinter::locate(const llvm::scythe::SourcePlace &Place) {
  if (!Place.Line || !llvm::sys::fs::is_regular_file(Place.File))
    return {};
  OptionalFileEntryRef File = Files.getOptionalFileRef(Place.File);
  if (!File || !Files.getBufferForFile(*File))
    return {};
  const unsigned Column = std::max(Place.Column, 1U);
  const SourceLocation At = Sources.translateLineCol(
      Sources.getOrCreateFileID(*File, SrcMgr::C_User), Place.Line, Column);
  return At.isValid() && Sources.getSpellingLineNumber(At) == Place.Line &&
                 Sources.getSpellingColumnNumber(At) == Column
             ? At
             : SourceLocation();
}

void RemarkPrinter::print(const KernelRemark &Remark) {
  if (!Printed.insert(Remark.Place.str() + Remark.Text).second)
    return;
  const SourceLocation At = locate(Remark.Place);
  Printer.setPrefix(
      At.isValid() || Remark.Place.File.empty() ? "" : Remark.Place.str());
  Engine.Report(At, Remark.Is == KernelRemark::Passed
                        ? diag::remark_fe_backend_optimization_remark
                        : diag::remark_fe_backend_optimization_remark_missed)
      << AddFlagValue(RemarkPass) << Remark.Text;
}
