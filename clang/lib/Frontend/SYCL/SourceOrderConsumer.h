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

#include "PrefixTracing.h"
#include "clang/AST/Decl.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include <map>

namespace clang::scythe {

class SourceOrderConsumer : public MultiplexConsumer {
public:
  SourceOrderConsumer(std::vector<std::unique_ptr<ASTConsumer>> Consumers,
                      const Preprocessor &PP)
      : MultiplexConsumer(std::move(Consumers)), PP(PP) {}

private:
  void HandleInterestingDecl(DeclGroupRef Group) override {
    for (Decl *Next : Group)
      if (IsHolding && Next->getLocation().isValid())
        Held.push_back(Next);
      else
        MultiplexConsumer::HandleInterestingDecl(DeclGroupRef(Next));
  }
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    // The integration header comes before all, and ends with a namespace.
    const Decl *First = Group.isNull() ? nullptr : *Group.begin();
    if (IsHolding && First && !isPredefined(PP, First->getLocation()))
      release();
    bool GoesOn = MultiplexConsumer::HandleTopLevelDecl(Group);
    if (isa_and_nonnull<NamespaceDecl>(First))
      release();
    return GoesOn;
  }
  void HandleTranslationUnit(ASTContext &Context) override {
    release();
    MultiplexConsumer::HandleTranslationUnit(Context);
  }

  void release() {
    if (!std::exchange(IsHolding, false))
      return;
    BeforeThanCompare<SourceLocation> IsBefore(PP.getSourceManager());
    std::multimap<SourceLocation, Decl *, decltype(IsBefore)> Sorted(IsBefore);
    for (Decl *Next : Held)
      Sorted.emplace(Next->getLocation(), Next);
    for (Decl *Next : llvm::make_second_range(Sorted))
      MultiplexConsumer::HandleInterestingDecl(DeclGroupRef(Next));
  }

  const Preprocessor &PP;
  std::vector<Decl *> Held;
  bool IsHolding = true;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_SOURCEORDERCONSUMER_H
