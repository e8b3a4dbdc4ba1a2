//===- SourceOrderConsumer.h - Precompiled code, in order -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A precompiled header hands over its definitions from the outermost scope
/// inwards, and global variables would be initialised in that order. This
/// consumer puts them back as the text has them.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_SOURCEORDERCONSUMER_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_SOURCEORDERCONSUMER_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/MultiplexConsumer.h"

namespace clang::scythe {

class SourceOrderConsumer : public MultiplexConsumer {
public:
  SourceOrderConsumer(std::unique_ptr<ASTConsumer> Generator,
                      CompilerInstance &Clang)
      : MultiplexConsumer(std::move(Generator)), Clang(Clang) {}

private:
  void HandleInterestingDecl(DeclGroupRef Group) override;
  bool HandleTopLevelDecl(DeclGroupRef Group) override;
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override;
  void HandleTranslationUnit(ASTContext &Context) override;

  void release();

  CompilerInstance &Clang;
  /// What has come before the integration header: precompiled, and as text.
  std::vector<Decl *> Held;
  std::vector<std::function<void()>> Parsed;
  bool IsHolding = true;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_SOURCEORDERCONSUMER_H
