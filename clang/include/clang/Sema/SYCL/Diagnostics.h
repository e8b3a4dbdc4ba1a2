//===- Diagnostics.h - Reporting SYCL problems ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang's table of diagnostics cannot be extended from outside, so ours are
/// custom ones whose warning switches we apply ourselves.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DIAGNOSTICS_H
#define SCYTHE_CLANG_SEMA_SYCL_DIAGNOSTICS_H

#include "clang/Basic/Diagnostic.h"
#include <string>
#include <vector>

namespace clang::scythe {

enum class Diag {
#define SCYTHE_ERROR(Id, Text) Id,
#define SCYTHE_WARNING(Id, Name, OnByDefault, Text) Id,
#define SCYTHE_NOTE(Id, Text) Id,
#include "clang/Sema/SYCL/Diagnostics.def"
};

bool isError(Diag Id);

/// Whether \p Flag, the text after -W, switches one of our warnings or all of
/// them ("sycl").
bool isWarningFlag(StringRef Flag);

/// Does what `#pragma clang diagnostic` at \p At asks for our warnings, if \p
/// Name, the text after -W, covers any.
void mapWarnings(DiagnosticsEngine &Engine, StringRef Name,
                 diag::Severity Severity, SourceLocation At);

class Diagnoser {
public:
  /// \p WarningFlags pass isWarningFlag, and are in command-line order.
  Diagnoser(DiagnosticsEngine &Engine, std::vector<std::string> WarningFlags);

  DiagnosticBuilder operator()(SourceLocation At, Diag Id) const;
  /// Adds a note that says how to put the last problem right.
  void advise(SourceLocation At, const Twine &Text) const;

private:
  diag::Severity severityOf(StringRef Name, bool OnByDefault,
                            SourceLocation At) const;

  DiagnosticsEngine &Engine;
  std::vector<std::string> WarningFlags;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DIAGNOSTICS_H
