//===- Pragmas.cpp - Pragmas that Clang would mishandle -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TokenFilter.h"
#include "clang/Lex/Pragma.h"
#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/Preprocessing.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::scythe;

/// Clang's handlers expect the lexer as it is, so a second one reads ahead.
std::array<StringRef, 4> scythe::peekPragma(Preprocessor &PP) {
  std::array<StringRef, 4> Words;
  auto *Source = static_cast<Lexer *>(PP.getCurrentLexer());
  if (!Source)
    return Words;
  StringRef Text = Source->getBuffer();
  // A raw lexer cannot make locations inside a _Pragma, and none is needed.
  Lexer Ahead(SourceLocation(), PP.getLangOpts(), Text.begin(),
              Source->getBufferLocation(), Text.end());
  Ahead.setParsingPreprocessorDirective(true);
  for (StringRef &Word : Words) {
    Token Next;
    Ahead.LexFromRawLexer(Next);
    if (Next.is(tok::raw_identifier))
      Word = Next.getRawIdentifier();
    else if (Next.is(tok::string_literal))
      Word = {Next.getLiteralData(), Next.getLength()};
    else
      break;
  }
  return Words;
}

static std::optional<diag::Severity> severityNamed(StringRef Word) {
  return llvm::StringSwitch<std::optional<diag::Severity>>(Word)
      .Case("ignored", diag::Severity::Ignored)
      .Case("warning", diag::Severity::Warning)
      .Case("error", diag::Severity::Error)
      .Case("fatal", diag::Severity::Fatal)
      .Default(std::nullopt);
}

static constexpr StringRef DetourName = "__scythe_diagnostic";

namespace {

/// Clang's handler refuses a warning that is not in its table, and cannot be
/// replaced. So a pragma about ours is sent to a handler that discards it.
class WarningPragmas : public PPCallbacks {
public:
  explicit WarningPragmas(Preprocessor &PP) : PP(PP) {}

private:
  void PragmaDirective(SourceLocation At, PragmaIntroducerKind) override {
    auto [Namespace, Name, Action, Option] = peekPragma(PP);
    std::optional<diag::Severity> Severity = severityNamed(Action);
    if ((Namespace != "clang" && Namespace != "GCC") || Name != "diagnostic" ||
        !Severity || !Option.consume_front("\"") ||
        !Option.consume_back("\"") || !Option.starts_with("-Wsycl") ||
        !isWarningFlag(Option.substr(2)))
      return;
    Token Detour;
    Detour.startToken();
    Detour.setKind(tok::identifier);
    Detour.setIdentifierInfo(PP.getIdentifierInfo(DetourName));
    Detour.setLocation(At);
    PP.EnterToken(Detour, /*IsReinject=*/false);
    // As Clang would. This also puts the pragma into preprocessed text.
    PP.getPPCallbacks()->PragmaDiagnostic(At, Namespace, *Severity, Option);
  }

  void PragmaDiagnostic(SourceLocation At, StringRef, diag::Severity Severity,
                        StringRef Option) override {
    if (Option.consume_front("-W"))
      mapWarnings(PP.getDiagnostics(), Option, Severity, At);
  }

  Preprocessor &PP;
};

struct Discard : PragmaHandler {
  Discard() : PragmaHandler(DetourName) {}
  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &) override {
    PP.DiscardUntilEndOfDirective();
  }
};

class VariantTracker : public PPCallbacks {
public:
  explicit VariantTracker(Preprocessor &PP) : PP(PP) {}
  unsigned Depth = 0;

private:
  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    auto [Namespace, Edge, Declare, Variant] = peekPragma(PP);
    if (Namespace != "omp" || Declare != "declare" || Variant != "variant")
      return;
    if (Edge == "begin")
      ++Depth;
    else if (Edge == "end" && Depth)
      --Depth;
  }

  Preprocessor &PP;
};

} // namespace

void scythe::handleWarningPragmas(Preprocessor &PP) {
  PP.AddPragmaHandler(new Discard);
  PP.addPPCallbacks(std::make_unique<WarningPragmas>(PP));
}

/// A device compilation has the host's _OPENMP but ignores the directives, so
/// variants such as those in <omp.h> would be redefinitions.
TokenFilter scythe::makeVariantRemover(Preprocessor &PP) {
  auto Owned = std::make_unique<VariantTracker>(PP);
  const unsigned &Depth = Owned->Depth;
  PP.addPPCallbacks(std::move(Owned));
  return [&PP, &Depth](Token &Current) {
    if (Depth && PP.getLangOpts().SYCLIsDevice && Current.isNot(tok::eof) &&
        PP.isMacroDefined("_OPENMP"))
      replaceToken(PP, Current, tok::semi);
  };
}
