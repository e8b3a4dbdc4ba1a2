//===- KernelAttributes.cpp - What a kernel requires ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/KernelAttributes.h"
#include "LocalStandIns.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Sema/EnterExpressionEvaluationContext.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/Template.h"

using namespace clang;
using namespace clang::scythe;

namespace {

/// A kernel attribute, with its arguments instantiated.
struct KernelAttribute {
  StringRef Name;
  SmallVector<Expr *> Arguments;
  SourceLocation At;
};

class AttributeReader {
public:
  /// Reads the attributes whose names start with \p Prefix. An error in their
  /// arguments is shown as instantiated from \p UsedAt.
  AttributeReader(Sema &S, StringRef Prefix, SourceLocation UsedAt)
      : S(S), Prefix(Prefix), UsedAt(UsedAt) {}

  SmallVector<KernelAttribute, 2> read(FunctionDecl &Function);

private:
  SmallVector<Expr *> substitute(ArrayRef<Expr *> Arguments,
                                 FunctionDecl &Function);

  Sema &S;
  StringRef Prefix;
  SourceLocation UsedAt;
};

} // namespace

/// Clang instantiates no attribute of a type.
SmallVector<Expr *> AttributeReader::substitute(ArrayRef<Expr *> Arguments,
                                                FunctionDecl &Function) {
  SmallVector<Expr *> Instances;
  if (llvm::none_of(Arguments,
                    [](Expr *E) { return E->isInstantiationDependent(); }))
    return SmallVector<Expr *>(Arguments);
  Sema::InstantiatingTemplate Instantiating(S, UsedAt, &Function);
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
  // Arguments that stay dependent are reported as not constant.
  if (!addLocalStandIns(S, Arguments, TemplateArguments))
    return SmallVector<Expr *>(Arguments);
  S.SubstExprs(Arguments, /*IsCall=*/false, TemplateArguments, Instances);
  return Instances;
}

SmallVector<KernelAttribute, 2> AttributeReader::read(FunctionDecl &Function) {
  SmallVector<KernelAttribute, 2> Found;
  auto Add = [&](const auto &Annotation) {
    StringRef Name = Annotation.getAnnotation();
    if (Name.consume_front(MarkPrefix) && Name.starts_with(Prefix))
      Found.push_back(
          {Name,
           substitute({Annotation.args_begin(), Annotation.args_end()},
                      Function),
           Annotation.getLocation()});
  };
  for (auto *Annotation :
       Function.getMostRecentDecl()->specific_attrs<AnnotateAttr>())
    Add(*Annotation);
  // An instance's own type may have lost the attribute; its pattern has it.
  const FunctionDecl *Written = Function.getTemplateInstantiationPattern();
  for (const FunctionDecl *Declaration :
       (Written ? Written : &Function)->redecls())
    if (const TypeSourceInfo *Info = Declaration->getTypeSourceInfo())
      for (TypeLoc Layer = Info->getTypeLoc();
           Layer && !Layer.getAs<FunctionTypeLoc>();
           Layer = Layer.getNextTypeLoc())
        if (auto Attributed = Layer.getAs<AttributedTypeLoc>())
          if (auto *Annotation = Attributed.getAttrAs<AnnotateTypeAttr>())
            Add(*Annotation);
  return Found;
}

static std::optional<llvm::APSInt> valueOf(const Expr &Argument,
                                           const ASTContext &Context) {
  Expr::EvalResult Value;
  if (Argument.isValueDependent() ||
      !Argument.EvaluateAsInt(Value, Context, Expr::SE_NoSideEffects, true))
    return std::nullopt;
  return Value.Val.getInt();
}

static void addRequirement(KernelRequirements &Result, const Kernel &K,
                           const KernelAttribute &Attribute,
                           const Diagnoser &Report) {
  const auto &[Name, Arguments, At] = Attribute;
  SmallVector<uint32_t, 3> Values;
  for (const Expr *Argument : Arguments) {
    auto Value = valueOf(*Argument, K.Entry->getASTContext());
    if (!Value || !Value->isStrictlyPositive()) {
      Report(Argument->getExprLoc(), Diag::AttributeNotPositive) << Name;
      return;
    }
    // A size that no device has is legal until the kernel is launched.
    Values.push_back(Value->getLimitedValue(UINT32_MAX));
  }

  bool IsSubGroup = Name == "reqd_sub_group_size";
  size_t Wanted = IsSubGroup ? 1 : K.Dimensions;
  // SYCL 1.2.1 code gives three sizes, and leading ones for absent dimensions.
  while (!IsSubGroup && Values.size() > Wanted && Values.front() == 1)
    Values.erase(Values.begin());
  if (Values.size() != Wanted) {
    Report(At, Diag::AttributeArity) << Name << Wanted << Arguments.size();
    return K.noteLaunch(Report);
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

KernelRequirements scythe::readRequirements(Sema &S, const Kernel &K,
                                            FunctionDecl &CallOperator,
                                            const Diagnoser &Report) {
  KernelRequirements Result;
  // The other attributes are hints, which a compiler is free to ignore.
  for (const KernelAttribute &Attribute :
       AttributeReader(S, "reqd_", K.Launch).read(CallOperator))
    addRequirement(Result, K, Attribute, Report);
  return Result;
}

static bool isAspect(const Expr &Argument, const llvm::APSInt &Value) {
  const auto *Enum =
      dyn_cast_or_null<EnumDecl>(Argument.getType()->getAsTagDecl());
  return Enum && Enum->getName() == "aspect" && Value.ult(64) &&
         llvm::any_of(Enum->enumerators(), [&](const auto *Named) {
           return llvm::APSInt::isSameValue(Named->getInitVal(), Value);
         });
}

std::optional<DeclaredAspects>
scythe::readDeclaredAspects(Sema &S, FunctionDecl &Function,
                            const Diagnoser &Report) {
  std::optional<DeclaredAspects> Declared;
  for (const KernelAttribute &Attribute :
       AttributeReader(S, "device_has", Function.getLocation())
           .read(Function)) {
    if (!Declared)
      Declared = {0, Attribute.At};
    for (const Expr *Argument : Attribute.Arguments) {
      auto Value = valueOf(*Argument, S.Context);
      if (!Value || !isAspect(*Argument, *Value)) {
        Report(Argument->getExprLoc(), Diag::AttributeNotAspect);
        return std::nullopt;
      }
      Declared->Aspects |= uint64_t(1) << Value->getZExtValue();
    }
  }
  return Declared;
}
