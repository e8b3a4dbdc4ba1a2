//===- TypeDigest.cpp - Naming a type alike in every compilation ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/TypeDigest.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::scythe;

uint64_t TypeDigester::digest(QualType Type) {
  Type = Type.getCanonicalType();
  Digest Result;
  Result << Type.getCVRQualifiers();
  if (!Blank.isNull() && Context.hasSameUnqualifiedType(Type, Blank))
    return Result.value();

  Result << Type->getTypeClassName();
  if (const TagDecl *Tag = Type->getAsTagDecl()) {
    Result << digest(*Tag);
  } else if (const ArrayType *Array = Context.getAsArrayType(Type)) {
    Result << digest(Array->getElementType());
    if (const auto *Sized = dyn_cast<ConstantArrayType>(Array))
      Result << Sized->getZExtSize();
  } else if (const auto *Function = dyn_cast<FunctionProtoType>(Type)) {
    Result << digest(Function->getReturnType()) << Function->isVariadic()
           << Function->isNothrow() << Function->getRefQualifier()
           << Function->getMethodQuals().getCVRQualifiers();
    for (QualType Parameter : Function->param_types())
      Result << digest(Parameter);
  } else if (QualType Pointee = Type->getPointeeType(); !Pointee.isNull()) {
    Result << digest(Pointee);
    if (const auto *Member = dyn_cast<MemberPointerType>(Type))
      Result << digest(*Member->getMostRecentCXXRecordDecl());
  } else {
    Result << Type.getUnqualifiedType().getAsString();
  }
  return Result.value();
}

/// Two C++20 modules may each have their own entity of one name.
static const Module *owningModuleOf(const NamedDecl &D) {
  const Decl *Written = D.getCanonicalDecl();
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    Written = Class->getSpecializedTemplate();
  else if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    Written = Variable->getSpecializedTemplate();
  else if (const auto *Function = dyn_cast<FunctionDecl>(&D);
           Function && Function->getPrimaryTemplate())
    Written = Function->getPrimaryTemplate();
  return !isa<NamespaceDecl>(D) &&
                 D.getDeclContext()->getRedeclContext()->isFileContext() &&
                 Written->isInNamedModule()
             ? Written->getOwningModule()->getTopLevelModule()
             : nullptr;
}

uint64_t TypeDigester::digest(const NamedDecl &D) {
  if (auto Found = Known.find(D.getCanonicalDecl()); Found != Known.end())
    return Found->second;

  Digest Result;
  const DeclContext *Scope = D.getDeclContext();
  while (Scope && !isa<NamedDecl>(Scope))
    Scope = Scope->getParent();
  if (Scope)
    Result << digest(*cast<NamedDecl>(Scope));
  if (const Module *Owner = owningModuleOf(D))
    Result << Owner->getPrimaryModuleInterfaceName();
  if (const IdentifierInfo *Name = D.getIdentifier())
    Result << Name->getName();
  else if (const auto *Operator = dyn_cast<FunctionDecl>(&D))
    Result << Operator->getOverloadedOperator();

  bool IsEntity = isa<TagDecl, VarDecl, FunctionDecl>(D);
  if (IsEntity && !D.isExternallyVisible())
    Private.push_back(&D);
  if (isa<TagDecl, VarDecl>(D) &&
      (!D.getIdentifier() || D.getParentFunctionOrMethod())) {
    SourceLocation At = D.getCanonicalDecl()->getLocation();
    Result << Context.getSourceManager().getPresumedLineNumber(At);
    Places.push_back(At);
  }
  if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(&D))
    add(Result, Class->getTemplateArgs().asArray());
  if (const auto *Variable = dyn_cast<VarTemplateSpecializationDecl>(&D))
    add(Result, Variable->getTemplateArgs().asArray());
  if (const auto *Function = dyn_cast<FunctionDecl>(&D))
    if (const auto *Arguments = Function->getTemplateSpecializationArgs())
      add(Result, Arguments->asArray());
  // A lambda in the initializer of a variable template is one per instance.
  if (const auto *Closure = dyn_cast<CXXRecordDecl>(&D))
    if (Closure->isLambda())
      if (const auto *Owner = dyn_cast_or_null<VarTemplateSpecializationDecl>(
              Closure->getLambdaContextDecl()))
        Result << digest(*Owner);
  return Known[D.getCanonicalDecl()] = Result.value();
}

/// A value is printed with its floating-point numbers rounded.
static void addFloatBits(Digest &Result, const APValue &Value) {
  if (Value.isFloat()) {
    Result << llvm::toString(Value.getFloat().bitcastToAPInt(), 16, false);
  } else if (Value.isUnion()) {
    addFloatBits(Result, Value.getUnionValue());
  } else if (Value.isArray()) {
    for (unsigned I = 0; I < Value.getArrayInitializedElts(); ++I)
      addFloatBits(Result, Value.getArrayInitializedElt(I));
  } else if (Value.isStruct()) {
    for (unsigned I = 0; I < Value.getStructNumBases(); ++I)
      addFloatBits(Result, Value.getStructBase(I));
    for (unsigned I = 0; I < Value.getStructNumFields(); ++I)
      addFloatBits(Result, Value.getStructField(I));
  }
}

void TypeDigester::add(Digest &Result, const APValue &Value, QualType Type) {
  Result << digest(Type) << Value.getAsString(Context, Type);
  addFloatBits(Result, Value);
}

void TypeDigester::add(Digest &Result, ArrayRef<TemplateArgument> Arguments) {
  Result << Arguments.size();
  for (const TemplateArgument &Argument : Arguments) {
    switch (Argument.getKind()) {
    case TemplateArgument::Type:
      Result << digest(Argument.getAsType());
      break;
    case TemplateArgument::Integral:
      Result << digest(Argument.getIntegralType())
             << llvm::toString(Argument.getAsIntegral(), 10);
      break;
    case TemplateArgument::Declaration:
      Result << digest(*Argument.getAsDecl());
      if (auto *Object =
              dyn_cast<TemplateParamObjectDecl>(Argument.getAsDecl()))
        add(Result, Object->getValue(), Object->getType());
      else if (isa<FunctionDecl>(Argument.getAsDecl())) // One of its overloads.
        Result << digest(Argument.getParamTypeForDecl());
      break;
    case TemplateArgument::StructuralValue:
      add(Result, Argument.getAsStructuralValue(),
          Argument.getStructuralValueType());
      break;
    case TemplateArgument::NullPtr:
      Result << digest(Argument.getNullPtrType());
      break;
    case TemplateArgument::Template:
      if (const TemplateDecl *D = Argument.getAsTemplate().getAsTemplateDecl())
        Result << digest(*D);
      break;
    case TemplateArgument::Pack:
      add(Result, Argument.pack_elements());
      break;
    default: // The other kinds are dependent.
      break;
    }
  }
}
