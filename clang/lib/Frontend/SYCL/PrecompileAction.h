//===- PrecompileAction.h - Precompiling into memory ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PRECOMPILEACTION_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PRECOMPILEACTION_H

#include "clang/Frontend/SYCL/PrecompiledHeader.h"
#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/Serialization/PCHContainerOperations.h"

namespace clang::scythe {

class PrecompileAction : public HostLayoutAction {
public:
  /// Returns false if \p Text has an error, or the action turned it down.
  bool precompile(CompilerInvocation Settings, StringRef Text);

  PrecompiledHeader::Parts Result;

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override;
  /// Whether parsing should go on, and at its end the result be written.
  virtual bool isWanted(bool /*IsAtEnd*/) { return true; }

private:
  class Writer;

  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }
  void EndSourceFileAction() override;

  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PRECOMPILEACTION_H
