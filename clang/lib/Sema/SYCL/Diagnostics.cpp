//===- Diagnostics.cpp - Reporting SYCL problems --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;
using namespace clang::scythe;

namespace {
struct Description {
  DiagnosticIDs::Class Class;
  StringRef Text, WarningName;
  bool OnByDefault;
};
} // namespace

static constexpr StringRef AllWarnings = "sycl", Extensions = "sycl-extensions";

static constexpr Description Descriptions[] = {
#define SCYTHE_ERROR(Id, Text) {DiagnosticIDs::CLASS_ERROR, Text, "", true},
#define SCYTHE_WARNING(Id, Name, OnByDefault, Text)                            \
  {DiagnosticIDs::CLASS_WARNING, Text " [-W" Name "]", Name, OnByDefault},
#define SCYTHE_NOTE(Id, Text) {DiagnosticIDs::CLASS_NOTE, Text, "", true},
#include "clang/Sema/SYCL/Diagnostics.def"
};

bool scythe::isError(Diag Id) {
  return Descriptions[size_t(Id)].Class == DiagnosticIDs::CLASS_ERROR;
}

bool scythe::isWarningFlag(StringRef Flag) {
  Flag.consume_front("no-");
  Flag.consume_front("error=");
  return Flag == AllWarnings ||
         (!Flag.empty() && llvm::any_of(Descriptions, [&](const auto &Entry) {
           return Entry.WarningName == Flag;
         }));
}

/// A diagnostic that is never reported. Clang keeps its severity from place to
/// place, with push and pop, and it stays a remark until a pragma maps it.
static unsigned pragmaProbeOf(DiagnosticsEngine &Engine, StringRef Name) {
  return Engine.getDiagnosticIDs()->getCustomDiagID(
      {diag::Severity::Remark, Name.str(), DiagnosticIDs::CLASS_WARNING,
       /*ShowInSystemHeader=*/true, /*ShowInSystemMacro=*/true});
}

void scythe::mapWarnings(DiagnosticsEngine &Engine, StringRef Name,
                         diag::Severity Severity, SourceLocation At) {
  for (const Description &Entry : Descriptions)
    if (!Entry.WarningName.empty() &&
        llvm::is_contained<StringRef>(
            {Entry.WarningName, AllWarnings, "everything"}, Name))
      Engine.setSeverity(pragmaProbeOf(Engine, Entry.WarningName), Severity,
                         At);
}

Diagnoser::Diagnoser(DiagnosticsEngine &Engine,
                     std::vector<std::string> WarningFlags)
    : Engine(Engine), WarningFlags(std::move(WarningFlags)) {
  // A precompiled header refers to the probes by number.
  for (const Description &Entry : Descriptions)
    if (!Entry.WarningName.empty())
      pragmaProbeOf(Engine, Entry.WarningName);
}

diag::Severity Diagnoser::severityOf(StringRef Name, bool OnByDefault,
                                     SourceLocation At) const {
  switch (Engine.getDiagnosticLevel(pragmaProbeOf(Engine, Name), At)) {
  case DiagnosticsEngine::Ignored:
    return diag::Severity::Ignored;
  case DiagnosticsEngine::Warning:
    return diag::Severity::Warning;
  case DiagnosticsEngine::Error:
  case DiagnosticsEngine::Fatal:
    return diag::Severity::Error;
  default:
    break;
  }
  bool On = OnByDefault, IsError = Engine.getWarningsAsErrors();
  if (Name == Extensions) {
    // One of Clang's, which is in no group but -Wpedantic.
    const auto Level =
        Engine.getDiagnosticLevel(diag::ext_forward_ref_enum, At);
    On = Level != DiagnosticsEngine::Ignored;
    if (On)
      IsError = Level >= DiagnosticsEngine::Error;
  }
  for (StringRef Flag : WarningFlags) {
    bool Positive = !Flag.consume_front("no-");
    bool SetsError = Flag.consume_front("error=");
    if (Flag != Name && Flag != AllWarnings)
      continue;
    if (SetsError)
      IsError = Positive;
    if (Positive || !SetsError)
      On = Positive;
  }
  if (!On || Engine.getIgnoreAllWarnings())
    return diag::Severity::Ignored;
  return IsError ? diag::Severity::Error : diag::Severity::Warning;
}

DiagnosticBuilder Diagnoser::operator()(SourceLocation At, Diag Id) const {
  const Description &Entry = Descriptions[static_cast<size_t>(Id)];
  bool IsWarning = Entry.Class == DiagnosticIDs::CLASS_WARNING;
  diag::Severity Severity =
      IsWarning ? severityOf(Entry.WarningName, Entry.OnByDefault, At)
                : diag::Severity::Error;
  return Engine.Report(At, Engine.getDiagnosticIDs()->getCustomDiagID(
                               {Severity, Entry.Text.str(), Entry.Class,
                                /*ShowInSystemHeader=*/!IsWarning,
                                /*ShowInSystemMacro=*/true}));
}

void Diagnoser::advise(SourceLocation At, const Twine &Text) const {
  (*this)(At, Diag::Advice) << Text.str();
}
