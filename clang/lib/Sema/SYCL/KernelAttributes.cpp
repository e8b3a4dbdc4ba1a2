//===- KernelAttributes.cpp - What a kernel requires ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/KernelAttributes.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/Template.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class AttributeReader {
public:
  /// Without a kernel it reads device_has alone, and else the others.
  AttributeReader(Sema &S, const Kernel *K, const Diagnoser &Report)
      : S(S), K(K), Report(Report) {}

  void readFunction(FunctionDecl &Function);
  KernelRequirements Result;
  std::optional<DeclaredAspects> Declared;

private:
  template <class Annotation>
  void readAttribute(const Annotation &Attribute, FunctionDecl &Function);
  void apply(StringRef Name, ArrayRef<Expr *> Arguments, SourceLocation At);
  SmallVector<Expr *> substitute(ArrayRef<Expr *> Arguments,
                                 FunctionDecl &Function);
  void copyLocalConstants(Stmt &Root, LocalInstantiationScope &Scope,
                          const MultiLevelTemplateArgumentList &Arguments);

  Sema &S;
  const Kernel *K;
  const Diagnoser &Report;
  llvm::SmallPtrSet<const VarDecl *, 4> Copied;
};

} // namespace

/// The instance of a template's local constant is out of reach by now, so a
/// copy stands in for it.
void AttributeReader::copyLocalConstants(
    Stmt &Root, LocalInstantiationScope &Scope,
    const MultiLevelTemplateArgumentList &Arguments) {
  for (Stmt *Child : Root.children())
    if (Child)
      copyLocalConstants(*Child, Scope, Arguments);
  auto *Named = dyn_cast<DeclRefExpr>(&Root);
  auto *Local = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  if (!Local || !Local->isLocalVarDecl() || !Local->hasInit() ||
      !Copied.insert(Local).second)
    return;
  copyLocalConstants(*Local->getInit(), Scope, Arguments);
  ExprResult Value = S.SubstInitializer(Local->getInit(), Arguments, false);
  if (!Value.isUsable())
    return;
  QualType Type = Local->getType()->getContainedDeducedType()
                      ? Value.get()->getType().withConst()
                      : S.SubstType(Local->getType(), Arguments,
                                    Local->getLocation(), Local->getDeclName());
  auto *Copy = VarDecl::Create(
      S.Context, S.Context.getTranslationUnitDecl(), Local->getLocation(),
      Local->getLocation(), Local->getIdentifier(), Type, nullptr, SC_Static);
  Copy->setConstexpr(true);
  S.AddInitializerToDecl(Copy, Value.get(), /*DirectInit=*/false);
  Scope.InstantiatedLocal(Local, Copy);
}

/// Clang instantiates no attribute of a type.
SmallVector<Expr *> AttributeReader::substitute(ArrayRef<Expr *> Arguments,
                                                FunctionDecl &Function) {
  SmallVector<Expr *> Instances;
  if (llvm::none_of(Arguments,
                    [](Expr *E) { return E->isInstantiationDependent(); }))
    return SmallVector<Expr *>(Arguments);
  Sema::InstantiatingTemplate Instantiating(
      S, K ? K->Launch : Function.getLocation(), &Function);
  Sema::ContextRAII Inside(S, &Function);
  EnterExpressionEvaluationContext Constant(
      S, Sema::ExpressionEvaluationContext::ConstantEvaluated);
  LocalInstantiationScope Scope(S);
  // Like a constraint, the attribute is still as it was written, so it needs
  // the arguments of the templates around a generic lambda too.
  auto TemplateArguments = S.getTemplateInstantiationArgs(
      &Function, /*DC=*/nullptr, /*Final=*/false, /*Innermost=*/std::nullopt,
      /*RelativeToPrimary=*/false, /*Pattern=*/nullptr,
      /*ForConstraintInstantiation=*/true);
  Copied.clear();
  for (Expr *Argument : Arguments)
    copyLocalConstants(*Argument, Scope, TemplateArguments);
  S.SubstExprs(Arguments, /*IsCall=*/false, TemplateArguments, Instances);
  return Instances;
}

void AttributeReader::apply(StringRef Name, ArrayRef<Expr *> Arguments,
                            SourceLocation At) {
  bool IsAspects = Name == "device_has";
  SmallVector<uint32_t, 3> Values;
  for (const Expr *Argument : Arguments) {
    Expr::EvalResult Value;
    bool IsConstant =
        !Argument->isValueDependent() &&
        Argument->EvaluateAsInt(Value, S.Context, Expr::SE_NoSideEffects, true);
    const EnumDecl *Enum = Argument->getType()->getAsEnumDecl();
    if (IsAspects && !(IsConstant && Enum && Enum->getName() == "aspect" &&
                       Value.Val.getInt().ult(64) &&
                       llvm::any_of(Enum->enumerators(), [&](auto *Named) {
                         return llvm::APSInt::isSameValue(Named->getInitVal(),
                                                          Value.Val.getInt());
                       }))) {
      Report(Argument->getExprLoc(), Diag::AttributeNotAspect);
      return;
    }
    if (!IsAspects &&
        !(IsConstant && Value.Val.getInt().isStrictlyPositive())) {
      Report(Argument->getExprLoc(), Diag::AttributeNotPositive) << Name;
      return;
    }
    // A size that no device has is legal until the kernel is launched.
    Values.push_back(Value.Val.getInt().getLimitedValue(UINT32_MAX));
  }
  if (IsAspects) {
    if (!Declared)
      Declared = {0, At};
    for (uint32_t Aspect : Values)
      Declared->Aspects |= uint64_t(1) << Aspect;
    return;
  }

  bool IsSubGroup = Name == "reqd_sub_group_size";
  size_t Wanted = IsSubGroup ? 1 : K->Dimensions;
  // SYCL 1.2.1 code gives three sizes, and leading ones for absent dimensions.
  while (!IsSubGroup && Values.size() > Wanted && Values.front() == 1)
    Values.erase(Values.begin());
  if (Values.size() != Wanted) {
    Report(At, Diag::AttributeArity) << Name << Wanted << Arguments.size();
    return K->noteLaunch(Report);
  }
  KernelRequirements Before = Result;
  std::reverse(Values.begin(), Values.end());
  Values.resize(3, 1);
  if (IsSubGroup)
    Result.SubGroupSize = Values[0];
  else
    llvm::copy(Values, Result.GroupSize.begin());
  if ((Before.SubGroupSize && Before.SubGroupSize != Result.SubGroupSize) ||
      (Before.GroupSize[0] && Before.GroupSize != Result.GroupSize))
    Report(At, Diag::AttributeConflict) << Name;
}

template <class Annotation>
void AttributeReader::readAttribute(const Annotation &Attribute,
                                    FunctionDecl &Function) {
  StringRef Name = Attribute.getAnnotation();
  // The other attributes are hints, which a compiler is free to pass over.
  if (Name.consume_front("scythe.") &&
      (K ? Name.starts_with("reqd_") : Name == "device_has"))
    apply(Name,
          substitute({Attribute.args_begin(), Attribute.args_end()}, Function),
          Attribute.getLocation());
}

void AttributeReader::readFunction(FunctionDecl &Function) {
  for (auto *Attribute :
       Function.getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    readAttribute(*Attribute, Function);
  // An instance's own type may have lost the attribute; its pattern has it.
  const FunctionDecl *Written = Function.getTemplateInstantiationPattern();
  for (const FunctionDecl *Declaration :
       (Written ? Written : &Function)->redecls())
    if (const TypeSourceInfo *Info = Declaration->getTypeSourceInfo())
      for (TypeLoc Layer = Info->getTypeLoc();
           Layer && !Layer.getAs<FunctionTypeLoc>();
           Layer = Layer.getNextTypeLoc())
        if (auto Attributed = Layer.getAs<AttributedTypeLoc>())
          if (auto *Attribute = Attributed.getAttrAs<AnnotateTypeAttr>())
            readAttribute(*Attribute, Function);
}

KernelRequirements scythe::readRequirements(Sema &S, const Kernel &K,
                                            FunctionDecl &CallOperator,
                                            const Diagnoser &Report) {
  AttributeReader Reader(S, &K, Report);
  Reader.readFunction(CallOperator);
  return Reader.Result;
}

std::optional<DeclaredAspects>
scythe::readDeclaredAspects(Sema &S, FunctionDecl &Function,
                            const Diagnoser &Report) {
  AttributeReader Reader(S, nullptr, Report);
  Reader.readFunction(Function);
  return Reader.Declared;
}
