//===- ProbeAction.h - A trial run of the preprocessor ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PROBEACTION_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PROBEACTION_H

#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/Diagnostics.h"

namespace clang::scythe {

/// Not a preprocessor action, since those do not load a precompiled header.
class ProbeAction : public HostLayoutAction {
public:
  using Body = llvm::function_ref<void(Preprocessor &)>;

  /// \p Run enters the source file, and reads as much as it needs.
  explicit ProbeAction(Body Run, StringRef IntegrationHeader = "")
      : Run(Run), IntegrationHeader(IntegrationHeader) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    // A precompiled header may refer to the warnings that this declares.
    Diagnoser Warnings(Clang.getDiagnostics(), {});
    return std::make_unique<ASTConsumer>();
  }

  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    if (!IntegrationHeader.empty())
      PP.setPredefines(
          (PP.getPredefines() + HeaderMarker + IntegrationHeader).str());
    PP.IgnorePragmas();
    Run(PP);
  }

  Body Run;
  StringRef IntegrationHeader;
};

/// Gives \p PP callbacks of type \p T, which live as long as it does.
template <class T, class... Args>
T &addCallbacks(Preprocessor &PP, Args &&...Arguments) {
  auto Owned = std::make_unique<T>(PP, std::forward<Args>(Arguments)...);
  T &Result = *Owned;
  PP.addPPCallbacks(std::move(Owned));
  return Result;
}

/// Gives \p Watcher each token until it is done.
template <class T> void feedTokens(Preprocessor &PP, T &Watcher) {
  PP.EnterMainSourceFile();
  Token Next;
  for (PP.Lex(Next); Next.isNot(tok::eof) && !Watcher.isDone(); PP.Lex(Next))
    Watcher.sawToken(Next);
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PROBEACTION_H
