//===- TypeContents.cpp - What a type holds, at any depth -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/TypeContents.h"
#include "clang/AST/ASTContext.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/Marks.h"

using namespace clang;
using namespace clang::scythe;

Contents &Contents::operator|=(const Contents &Other) {
  Special |= Other.Special;
  Pointer |= Other.Pointer;
  Mutable |= Other.Mutable;
  Closure |= Other.Closure;
  VaList |= Other.VaList;
  Code |= Other.Code;
  return *this;
}

std::optional<__scythe::__site_kind>
scythe::specialKindOf(const CXXRecordDecl &Class) {
  if (hasMark(Class, mark::Accessor))
    return __scythe::__site_kind::__accessor;
  if (hasMark(Class, mark::LocalAccessor))
    return __scythe::__site_kind::__local_accessor;
  if (hasMark(Class, mark::ImageAccessor))
    return __scythe::__site_kind::__image_accessor;
  if (hasMark(Class, mark::Sampler))
    return __scythe::__site_kind::__sampler;
  return std::nullopt;
}

bool scythe::startsWithPointer(__scythe::__site_kind Kind) {
  return Kind == __scythe::__site_kind::__accessor ||
         Kind == __scythe::__site_kind::__image_accessor;
}

bool scythe::isDataPointer(QualType Type) {
  return Type->isReferenceType() ||
         (Type->isPointerType() && !Type->isFunctionPointerType());
}

/// On a device only the name tells it from a pointer.
static bool isVaList(const FieldDecl &Field) {
  const TypedefDecl *Builtin = Field.getASTContext().getBuiltinVaListDecl();
  const Type *Element = Field.getType()->getBaseElementTypeUnsafe();
  for (const auto *Name = Element->getAs<TypedefType>(); Name;
       Name = Name->desugar()->getAs<TypedefType>())
    if (declaresSameEntity(Name->getDecl(), Builtin))
      return true;
  return false;
}

Contents TypeContents::of(QualType Type) {
  Type = QualType(Type->getBaseElementTypeUnsafe(), 0);
  Contents Result;
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class) {
    Result.Pointer = isDataPointer(Type);
    Result.Code =
        Type->isFunctionPointerType() || Type->isMemberFunctionPointerType();
    return Result;
  }
  if (auto Found = Known.find(Class); Found != Known.end())
    return Found->second;

  if (auto Kind = specialKindOf(*Class)) {
    Result.Special = true;
    Result.Pointer = startsWithPointer(*Kind);
    return Known[Class] = Result;
  }
  Result.Closure = Class->isLambda();
  Result.Code = Class->isDynamicClass();
  for (const CXXBaseSpecifier &Base : Class->bases())
    Result |= of(Base.getType());
  for (const FieldDecl *Field : Class->fields()) {
    Result |= of(Field->getType());
    Result.Mutable |= Field->isMutable();
    Result.VaList |= isVaList(*Field);
  }
  return Known[Class] = Result;
}

std::string scythe::pathStepOf(const FieldDecl &Field) {
  std::string Name = sourceNameOf(Field);
  bool IsPrivateToLibrary =
      StringRef(Name).starts_with("_") && isLibraryCode(*Field.getParent());
  return IsPrivateToLibrary ? "" : Name;
}
