//===- ConstantContents.h - Code that constants lead to ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_CONSTANTCONTENTS_H
#define SCYTHE_CLANG_SEMA_SYCL_CONSTANTCONTENTS_H

#include "clang/Sema/SYCL/TypeContents.h"
#include "llvm/ADT/SetVector.h"

namespace clang::scythe {

/// The functions and polymorphic objects in some constants, and in those that
/// they point to.
class ConstantContents {
public:
  explicit ConstantContents(TypeContents &Types) : Types(Types) {}

  void add(const APValue &Value, QualType Type);
  /// Passes over what is no constant.
  void add(const ValueDecl &Named);

  llvm::SetVector<FunctionDecl *> Functions;
  llvm::SetVector<const CXXRecordDecl *> Classes;

private:
  bool mayLeadToCode(QualType Type);
  void addParts(const APValue &Value, const CXXRecordDecl &Class);
  void addPointee(APValue::LValueBase Pointee);

  TypeContents &Types;
  llvm::SmallPtrSet<const void *, 4> Seen;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_CONSTANTCONTENTS_H
