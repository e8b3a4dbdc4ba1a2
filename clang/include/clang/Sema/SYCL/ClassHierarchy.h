//===- ClassHierarchy.h - What a virtual call may reach ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_CLASSHIERARCHY_H
#define SCYTHE_CLANG_SEMA_SYCL_CLASSHIERARCHY_H

#include "clang/AST/DeclCXX.h"
#include "llvm/ADT/SetVector.h"

namespace clang::scythe {

using MethodSet = llvm::SmallSetVector<const CXXMethodDecl *, 2>;

/// Of \p Method and all that it overrides, those that override nothing.
MethodSet rootsOf(const CXXMethodDecl &Method);

/// The functions in the vtables of \p Class, but for pure ones.
MethodSet finalOverridersOf(const CXXRecordDecl &Class);
/// Those of them that a virtual call of \p Called may reach.
MethodSet overridersOf(const CXXMethodDecl &Called, const CXXRecordDecl &Class);

/// The polymorphic classes of which another file could make objects.
std::vector<const CXXRecordDecl *>
sharedPolymorphicClasses(ASTContext &Context);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_CLASSHIERARCHY_H
