//===- ASTQueries.h - Small questions about declarations --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_ASTQUERIES_H
#define SCYTHE_CLANG_SEMA_SYCL_ASTQUERIES_H

#include "clang/AST/DeclCXX.h"
#include <optional>
#include <string>

namespace clang::scythe {

/// The specialisations of the class template __scythe::NAME.
SmallVector<ClassTemplateSpecializationDecl *, 0>
specializationsOf(ASTContext &Context, StringRef Name);

/// What the name means in a namespace at the top level, or null.
NamedDecl *lookupIn(ASTContext &Context, StringRef Namespace, StringRef Name);
/// The outermost namespace around \p D, or nothing.
StringRef topNamespaceOf(const Decl &D);

/// Library code is what lies in system headers, ours included.
bool isLibraryCode(const ASTContext &Context, SourceLocation At);
bool isLibraryCode(const Decl &D);

enum class Library { Standard, SYCL };

/// The path below the folder of \p Owner's headers of the file that holds \p
/// At, or nothing if the file is another's. Any library can be a system one.
std::string pathWithin(Library Owner, ASTContext &Context, SourceLocation At);

/// Whether \p At is in the standard library's headers, or in ours.
bool isImplementationCode(ASTContext &Context, SourceLocation At);

/// Our classes may keep the same bytes in other types on a device.
bool isSYCLLibraryClass(const CXXRecordDecl &Class);

/// Whether \p Type is a class of nothing but empty classes. Unlike
/// CXXRecordDecl::isEmpty(), this can be told from debug information too.
bool holdsNoData(QualType Type);

/// Calls \p Visit on each direct base, with its offset in bytes.
void forEachBase(
    const CXXRecordDecl &Class,
    llvm::function_ref<void(const CXXBaseSpecifier &, uint64_t)> Visit);

/// The capture that a field of a closure holds, or null for any other field.
const LambdaCapture *captureOf(const FieldDecl &Field);
/// A field's own name, or that of the variable that it captures.
std::string sourceNameOf(const FieldDecl &Field);
/// Joins two parts of a path such as "grid.rows", either of which may be empty.
std::string joinPath(StringRef Outer, StringRef Member);

/// What std::type_info::name gives.
std::string typeidOf(QualType Type, ASTContext &Context);

/// Short enough for a message, and free of machine paths.
std::string readableName(QualType Type, const ASTContext &Context);
std::string readableName(const NamedDecl &D);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_ASTQUERIES_H
