//===- TypeLayouts.h - Layouts as plain data --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_TYPELAYOUTS_H
#define SCYTHE_CLANG_SEMA_SYCL_TYPELAYOUTS_H

#include "clang/AST/Type.h"
#include "clang/AST/TypeOrdering.h"
#include "clang/Sema/SYCL/KernelTable.h"
#include "llvm/ADT/DenseMap.h"

namespace clang::scythe {

class TypeLayoutTable {
public:
  explicit TypeLayoutTable(ASTContext &Context) : Context(Context) {}

  /// Adds \p Type and all that it holds or points to, and returns its index.
  unsigned add(QualType Type);

  std::vector<TypeLayout> Layouts = {TypeLayout()};

private:
  TypeLayout describe(QualType Type);
  void addMembers(const CXXRecordDecl &Class, TypeLayout &Layout);

  ASTContext &Context;
  llvm::DenseMap<QualType, unsigned> Indices;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_TYPELAYOUTS_H
