//===- LocalStandIns.cpp - Locals of a finished instantiation -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "LocalStandIns.h"
#include "ClangVersions.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class StandInBuilder : public DynamicRecursiveASTVisitor {
public:
  StandInBuilder(Sema &S, const MultiLevelTemplateArgumentList &Arguments)
      : S(S), Arguments(Arguments) {}

  bool VisitDeclRefExpr(DeclRefExpr *E) override {
    return add(*E->getDecl()) && add(*E->getFoundDecl());
  }
  bool VisitSizeOfPackExpr(SizeOfPackExpr *E) override {
    return add(*E->getPack());
  }
  bool VisitTypedefType(TypedefType *T) override { return add(*T->getDecl()); }
  bool VisitUsingType(UsingType *T) override { return add(*shadowOf(*T)); }

private:
  bool add(NamedDecl &Local);
  bool addParameter(ParmVarDecl &Parameter);
  Decl *copyVariable(VarDecl &Variable);
  Decl *copyAlias(TypedefNameDecl &Alias);

  Sema &S;
  const MultiLevelTemplateArgumentList &Arguments;
  llvm::SmallPtrSet<const Decl *, 4> Seen;
};

} // namespace

bool StandInBuilder::add(NamedDecl &Local) {
  const DeclContext *Owner = Local.getDeclContext();
  if (Local.isTemplateParameter() || !Owner->isFunctionOrMethod() ||
      !Owner->isDependentContext() || !Seen.insert(&Local).second)
    return true;
  if (auto *Parameter = dyn_cast<ParmVarDecl>(&Local))
    return addParameter(*Parameter);
  Decl *StandIn = nullptr;
  if (auto *Variable = dyn_cast<VarDecl>(&Local))
    StandIn = copyVariable(*Variable);
  else if (auto *Alias = dyn_cast<TypedefNameDecl>(&Local))
    StandIn = copyAlias(*Alias);
  else if (isa<UsingShadowDecl>(Local))
    StandIn = &Local;
  if (StandIn)
    S.CurrentInstantiationScope->InstantiatedLocal(&Local, StandIn);
  return StandIn;
}

/// Sema enters the result in the scope by itself, and expands a pack.
bool StandInBuilder::addParameter(ParmVarDecl &Parameter) {
  SmallVector<QualType> Types;
  SmallVector<ParmVarDecl *> Instances;
  Sema::ExtParameterInfoBuilder Unused;
  if (!TraverseType(Parameter.getType()))
    return false;
  // Sema asserts that a parameter's index is its place in the list.
  const unsigned Depth = Parameter.getFunctionScopeDepth();
  const unsigned Index = Parameter.getFunctionScopeIndex();
  Parameter.setScopeInfo(Depth, 0);
  const bool Failed =
      S.SubstParmTypes(Parameter.getLocation(), &Parameter, nullptr, Arguments,
                       Types, &Instances, Unused);
  Parameter.setScopeInfo(Depth, Index);
  return !Failed;
}

Decl *StandInBuilder::copyVariable(VarDecl &Variable) {
  const SourceLocation At = Variable.getLocation();
  QualType Type = Variable.getType();
  if (Variable.isParameterPack() || !TraverseType(Type))
    return nullptr;
  const bool IsDeduced = Type->getContainedDeducedType();
  const bool MayBeConstant = Type.getNonReferenceType().isConstQualified();
  Expr *Value = nullptr;
  if (Variable.hasInit() && (IsDeduced || MayBeConstant)) {
    if (!TraverseStmt(Variable.getInit()))
      return nullptr;
    Value = S.SubstInitializer(Variable.getInit(), Arguments,
                               Variable.isDirectInit())
                .get();
    if (!Value)
      return nullptr;
  }
  TypeSourceInfo *Written =
      S.SubstType(Variable.getTypeSourceInfo(), Arguments, At,
                  Variable.getDeclName(), /*AllowDeducedTST=*/true);
  if (!Written)
    return nullptr;
  auto *Copy =
      VarDecl::Create(S.Context, S.Context.getTranslationUnitDecl(), At, At,
                      Variable.getIdentifier(), Written->getType(), Written,
                      Value ? SC_Static : SC_Extern);
  Copy->setConstexpr(Variable.isConstexpr());
  if (Variable.isConstexpr())
    Copy->setType(Copy->getType().withConst());
  if (Value)
    S.AddInitializerToDecl(Copy, Value, Variable.isDirectInit());
  return Copy->isInvalidDecl() ? nullptr : Copy;
}

Decl *StandInBuilder::copyAlias(TypedefNameDecl &Alias) {
  const SourceLocation At = Alias.getLocation();
  if (!TraverseType(Alias.getUnderlyingType()))
    return nullptr;
  TypeSourceInfo *Type = S.SubstType(Alias.getTypeSourceInfo(), Arguments, At,
                                     Alias.getDeclName());
  return Type ? TypedefDecl::Create(S.Context,
                                    S.Context.getTranslationUnitDecl(), At, At,
                                    Alias.getIdentifier(), Type)
              : nullptr;
}

bool scythe::addLocalStandIns(Sema &S, ArrayRef<Expr *> Expressions,
                              const MultiLevelTemplateArgumentList &Arguments) {
  StandInBuilder Builder(S, Arguments);
  return llvm::all_of(Expressions,
                      [&](Expr *E) { return Builder.TraverseStmt(E); });
}
