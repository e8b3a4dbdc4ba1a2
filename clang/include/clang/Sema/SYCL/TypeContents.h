//===- TypeContents.h - What a type holds, at any depth ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Answers are kept per class, so a walk over a kernel object follows the text
/// of its types and not the number of their elements.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_TYPECONTENTS_H
#define SCYTHE_CLANG_SEMA_SYCL_TYPECONTENTS_H

#include "clang/AST/DeclCXX.h"
#include "clang/Sema/SYCL/KernelTable.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>

namespace clang::scythe {

struct Contents {
  bool Special = false; ///< An accessor, which the runtime has to bind.
  bool Pointer = false; ///< A pointer to data.
  bool Mutable = false; ///< A member that a kernel may write.
  bool Closure =
      false; ///< A lambda, whose layout may differ between compilations.
  bool VaList = false; ///< A va_list, whose size differs between compilations.
  bool Code = false;   ///< A pointer to a function, or to a vtable.

  Contents &operator|=(const Contents &Other);
};

/// The kind of a class that the headers mark with __SCYTHE_MARK.
std::optional<__scythe::__site_kind> specialKindOf(const CXXRecordDecl &Class);
/// Whether the runtime puts a global pointer at such a site.
bool startsWithPointer(__scythe::__site_kind Kind);
bool isDataPointer(QualType Type);

class TypeContents {
public:
  Contents of(QualType Type);

private:
  llvm::DenseMap<const CXXRecordDecl *, Contents> Known;
};

/// The step that \p Field adds to a path: nothing for the insides of library
/// classes, which the user never wrote.
std::string pathStepOf(const FieldDecl &Field);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_TYPECONTENTS_H
