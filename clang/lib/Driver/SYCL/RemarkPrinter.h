//===- RemarkPrinter.h - The code generators' remarks -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_REMARKPRINTER_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_REMARKPRINTER_H

#include "Build.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/SYCL/Remarks.h"

namespace clang::scythe {

/// Prints remarks as Clang prints its back end's. No frontend is running
/// by then, and at a device link none has run, so it reads the sources itself.
class RemarkPrinter {
public:
  /// Null unless the command has an option for remarks.
  static std::unique_ptr<RemarkPrinter> create(const Build &B);
  RemarkPrinter(const CodeGenOptions &Wanted, const DiagnosticOptions &Style);
  ~RemarkPrinter();

  bool wants(llvm::scythe::KernelRemark::Outcome Is) const {
    return Is == llvm::scythe::KernelRemark::Passed ? WantsPassed : WantsMissed;
  }
  /// Once only, though -save-temps generates the code twice.
  void print(const llvm::scythe::KernelRemark &Remark);

private:
  SourceLocation locate(const llvm::scythe::SourcePlace &Place);

  bool WantsPassed, WantsMissed;
  DiagnosticOptions Style;
  LangOptions Language;
  TextDiagnosticPrinter Printer;
  DiagnosticsEngine Engine;
  FileManager Files;
  SourceManager Sources;
  llvm::StringSet<> Printed;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_REMARKPRINTER_H
