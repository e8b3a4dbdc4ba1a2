//===- TypeLayouts.cpp - Layouts as plain data ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/TypeLayouts.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/SYCL/ASTQueries.h"

using namespace clang;
using namespace clang::scythe;

unsigned TypeLayoutTable::add(QualType Type) {
  if (Type.isNull() || Type->isIncompleteType() || Type->isFunctionType())
    return 0;
  Type = Type.getCanonicalType().getUnqualifiedType();
  const unsigned Index = Layouts.size();
  if (auto [Known, IsNew] = Indices.try_emplace(Type, Index); !IsNew)
    return Known->second;
  Layouts.emplace_back();
  TypeLayout Layout = describe(Type);
  Layouts[Index] = std::move(Layout);
  return Index;
}

static QualType firstTypeArgumentOf(const CXXRecordDecl &Class) {
  if (const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class))
    for (const TemplateArgument &Argument :
         Instance->getTemplateArgs().asArray())
      if (Argument.getKind() == TemplateArgument::Type)
        return Argument.getAsType();
  return {};
}

/// Each compiler's own <stddef.h> gives the members other names.
static bool isMaxAlign(const CXXRecordDecl &Class) {
  const TypedefNameDecl *Name = Class.getTypedefNameForAnonDecl();
  return Name && Name->getName() == "max_align_t" && isLibraryCode(Class);
}

TypeLayout TypeLayoutTable::describe(QualType Type) {
  TypeLayout Layout;
  Layout.Name = readableName(Type, Context);
  if (Type->isReferenceType())
    Type = Context.getPointerType(Type->getPointeeType());
  Layout.Size = Context.getTypeSizeInChars(Type).getQuantity();
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (Type->isPointerType()) {
    Layout.Kind = TypeLayout::Pointer;
    Layout.Element = add(Type->getPointeeType());
  } else if (Type->isConstantArrayType()) {
    Layout.Kind = TypeLayout::Array;
    Layout.Element = add(Context.getBaseElementType(Type));
  } else if (Type->isRealFloatingType()) {
    Layout.Kind = TypeLayout::Real;
  } else if (Type->isIntegralOrEnumerationType()) {
    Layout.Kind = TypeLayout::Integer;
  } else if (Class && isSYCLLibraryClass(*Class)) {
    Layout.Element = add(firstTypeArgumentOf(*Class));
  } else if (Class && !Class->isDynamicClass() && !isMaxAlign(*Class)) {
    Layout.Kind = Class->isUnion() ? TypeLayout::Union : TypeLayout::Class;
    addMembers(*Class, Layout);
  }
  return Layout;
}

void TypeLayoutTable::addMembers(const CXXRecordDecl &Class,
                                 TypeLayout &Layout) {
  auto Add = [&](StringRef Name, uint64_t FirstBit, QualType Type,
                 bool MayShareTail) {
    if (holdsNoData(Type) || Type->isIncompleteArrayType())
      return;
    const unsigned Index = add(Type);
    const uint64_t Size =
        MayShareTail && Type->isRecordType()
            ? Context.getTypeInfoDataSizeInChars(Type).Width.getQuantity()
            : Layouts[Index].Size;
    Layout.Members.push_back({Name.str(), FirstBit, Size * 8, false, Index});
  };
  forEachBase(Class, [&](const CXXBaseSpecifier &Base, uint64_t Offset) {
    Add(TypeLayout::BaseName, Offset * 8, Base.getType(),
        /*MayShareTail=*/true);
  });
  for (const FieldDecl *Field : Class.fields()) {
    const uint64_t FirstBit = Context.getFieldOffset(Field);
    if (!Field->isBitField())
      Add(sourceNameOf(*Field), FirstBit, Field->getType(),
          Field->isPotentiallyOverlapping());
    else if (!Field->isUnnamedBitField())
      Layout.Members.push_back(
          {sourceNameOf(*Field), FirstBit, Field->getBitWidthValue(), true, 0});
  }
}
