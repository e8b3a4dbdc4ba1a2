//===- TypeDigest.h - Naming a type alike in every compilation --*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A mangled name will not do: it numbers lambdas, so one that only the host
/// sees shifts the rest, and it spells address spaces per target. A digest
/// tells local and unnamed types apart by their source line.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_TYPEDIGEST_H
#define SCYTHE_CLANG_SEMA_SYCL_TYPEDIGEST_H

#include "clang/AST/TemplateBase.h"
#include "clang/AST/Type.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/ADT/DenseMap.h"
#include <string>

namespace clang::scythe {

class TypeDigester {
public:
  /// Wherever \p Blank occurs, it counts as the same type whatever it is.
  explicit TypeDigester(const ASTContext &Context, QualType Blank = {})
      : Context(Context), Blank(Blank) {}

  uint64_t digest(QualType Type);
  uint64_t digest(const NamedDecl &D);
  /// Where the types that were told apart by their line stand. This orders
  /// types that one macro expansion declares, whose digests may be equal.
  ArrayRef<SourceLocation> places() const { return Places; }
  /// The declarations met that another file cannot name.
  ArrayRef<const NamedDecl *> privateDeclarations() const { return Private; }

private:
  void add(Digest &Result, ArrayRef<TemplateArgument> Arguments);
  void add(Digest &Result, const APValue &Value, QualType Type);

  const ASTContext &Context;
  QualType Blank;
  llvm::DenseMap<const Decl *, uint64_t> Known;
  SmallVector<SourceLocation> Places;
  SmallVector<const NamedDecl *> Private;
};

/// Something with the places() of its digest.
template <class T> using Placed = std::pair<SmallVector<SourceLocation>, T>;

/// Things from one line can have equal digests. This puts them in an order that
/// each compilation agrees on.
template <class T>
void sortByPlace(std::vector<Placed<T>> &Namesakes, SourceManager &Sources) {
  BeforeThanCompare<SourceLocation> IsBefore(Sources);
  llvm::stable_sort(Namesakes, [&](const Placed<T> &A, const Placed<T> &B) {
    return std::lexicographical_compare(A.first.begin(), A.first.end(),
                                        B.first.begin(), B.first.end(),
                                        IsBefore);
  });
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_TYPEDIGEST_H
