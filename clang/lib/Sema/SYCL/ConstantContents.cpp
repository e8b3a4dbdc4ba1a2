//===- ConstantContents.cpp - Code that constants lead to -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/ConstantContents.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;
using namespace clang::scythe;

bool ConstantContents::mayLeadToCode(QualType Type) {
  if (Type->isIncompleteType())
    return false;
  const Contents Held = Types.of(Type);
  return Held.Code || Held.Pointer;
}

void ConstantContents::add(const ValueDecl &Named) {
  if (const auto *Function = dyn_cast<FunctionDecl>(&Named)) {
    Functions.insert(const_cast<FunctionDecl *>(Function));
    return;
  }
  const QualType Type = Named.getType();
  if (!mayLeadToCode(Type) || !Seen.insert(&Named).second)
    return;
  if (const auto *Parameter = dyn_cast<TemplateParamObjectDecl>(&Named))
    return add(Parameter->getValue(), Type);
  const auto *Variable = dyn_cast<VarDecl>(&Named);
  const VarDecl *Set =
      Variable ? Variable->getInitializingDeclaration() : nullptr;
  if (Set && Set->hasInit() && !Set->getInit()->isValueDependent())
    if (const APValue *Value = Set->evaluateValue())
      add(*Value, Type);
}

void ConstantContents::addPointee(APValue::LValueBase Pointee) {
  if (const auto *Named = Pointee.dyn_cast<const ValueDecl *>())
    return add(*Named);
  const auto *Temporary = dyn_cast_or_null<MaterializeTemporaryExpr>(
      Pointee.dyn_cast<const Expr *>());
  if (Temporary && Temporary->getStorageDuration() == SD_Static &&
      Seen.insert(Temporary).second)
    if (const APValue *Value = Temporary->getOrCreateValue(false))
      add(*Value, Pointee.getType());
}

void ConstantContents::addParts(const APValue &Value,
                                const CXXRecordDecl &Class) {
  for (auto [Index, Base] : llvm::enumerate(Class.bases()))
    if (Index < Value.getStructNumBases() &&
        Value.getStructBase(Index).isStruct())
      addParts(Value.getStructBase(Index),
               *Base.getType()->getAsCXXRecordDecl());
  for (const FieldDecl *Field : Class.fields())
    add(Value.getStructField(Field->getFieldIndex()), Field->getType());
}

void ConstantContents::add(const APValue &Value, QualType Type) {
  if (Value.isLValue())
    return addPointee(Value.getLValueBase());
  if (!mayLeadToCode(Type))
    return;
  if (Value.isMemberPointer() && Value.getMemberPointerDecl()) {
    add(*Value.getMemberPointerDecl());
  } else if (Value.isUnion() && Value.getUnionField()) {
    add(Value.getUnionValue(), Value.getUnionField()->getType());
  } else if (Value.isArray()) {
    const QualType Element = Type->getAsArrayTypeUnsafe()->getElementType();
    for (const unsigned Index : llvm::seq(Value.getArrayInitializedElts()))
      add(Value.getArrayInitializedElt(Index), Element);
    if (Value.hasArrayFiller())
      add(Value.getArrayFiller(), Element);
  } else if (const auto *Class = Type->getAsCXXRecordDecl();
             Class && Value.isStruct()) {
    if (Class->isDynamicClass())
      Classes.insert(Class);
    addParts(Value, *Class);
  }
}
