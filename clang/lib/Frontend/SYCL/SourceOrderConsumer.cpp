//===- SourceOrderConsumer.cpp - Precompiled code, in order ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "SourceOrderConsumer.h"
#include "PrefixTracing.h"
#include "SYCLFirst.h"
#include "clang/AST/Decl.h"
#include <map>

using namespace clang;
using namespace clang::scythe;

void SourceOrderConsumer::HandleInterestingDecl(DeclGroupRef Group) {
  for (Decl *Next : Group)
    if (IsHolding && Next->getLocation().isValid())
      Held.push_back(Next);
    else
      MultiplexConsumer::HandleInterestingDecl(DeclGroupRef(Next));
}

bool SourceOrderConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  if (!IsHolding || Group.isNull())
    return MultiplexConsumer::HandleTopLevelDecl(Group);
  const Decl *First = *Group.begin();
  if (!isPredefined(Clang.getPreprocessor(), First->getLocation())) {
    Parsed.emplace_back([this, Group] { HandleTopLevelDecl(Group); });
    instantiateIfAsked(Clang.getSema(), Group);
    return true;
  }
  // The integration header goes before all, and ends with a namespace.
  bool GoesOn = MultiplexConsumer::HandleTopLevelDecl(Group);
  if (isa<NamespaceDecl>(First))
    release();
  return GoesOn;
}

void SourceOrderConsumer::HandleCXXStaticMemberVarInstantiation(
    VarDecl *Variable) {
  if (IsHolding)
    Parsed.emplace_back(
        [this, Variable] { HandleCXXStaticMemberVarInstantiation(Variable); });
  else
    MultiplexConsumer::HandleCXXStaticMemberVarInstantiation(Variable);
}

void SourceOrderConsumer::HandleTranslationUnit(ASTContext &Context) {
  release();
  MultiplexConsumer::HandleTranslationUnit(Context);
}

/// Where the parser was when it had \p D whole.
static SourceLocation placeOf(const Decl &D) {
  SourceLocation At;
  if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (isTemplateInstantiation(Variable->getTemplateSpecializationKind()))
      At = Variable->getPointOfInstantiation();
  } else if (const auto *Function = dyn_cast<FunctionDecl>(&D)) {
    if (Function->isTemplateInstantiation())
      At = Function->getPointOfInstantiation();
  }
  return At.isValid() ? At : D.getLocation();
}

void SourceOrderConsumer::release() {
  if (!std::exchange(IsHolding, false))
    return;
  // An explicit instantiation defines the members in the order of their class.
  BeforeThanCompare<SourceLocation> IsBefore(Clang.getSourceManager());
  using Place = std::pair<SourceLocation, SourceLocation>;
  auto Compare = [&](const Place &A, const Place &B) {
    return A.first == B.first ? IsBefore(A.second, B.second)
                              : IsBefore(A.first, B.first);
  };
  std::multimap<Place, Decl *, decltype(Compare)> Sorted(Compare);
  for (Decl *Next : Held) {
    SourceLocation First = Next->getCanonicalDecl()->getLocation();
    Sorted.emplace(
        Place(placeOf(*Next), First.isValid() ? First : Next->getLocation()),
        Next);
  }
  for (Decl *Next : llvm::make_second_range(Sorted))
    MultiplexConsumer::HandleInterestingDecl(DeclGroupRef(Next));
  for (const auto &HandOver : Parsed)
    HandOver();
}
