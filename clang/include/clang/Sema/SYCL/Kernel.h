//===- Kernel.h - Finding the kernels of a file -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A kernel is an instance of __scythe::__kernel_entry, which the headers make
/// for each launch.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_KERNEL_H
#define SCYTHE_CLANG_SEMA_SYCL_KERNEL_H

#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/KernelTable.h"

namespace clang {
class Sema;
} // namespace clang

namespace clang::scythe {

struct Kernel {
  const ClassTemplateSpecializationDecl *Entry;
  /// The entry's __body in a device compilation, and its __binding on the host.
  CXXMethodDecl *Function;
  QualType Name;   ///< Null if the user gave none.
  QualType User;   ///< The user's lambda or functor.
  QualType Object; ///< What travels: User, or a struct of ours that holds it.
  LaunchKind Kind;
  unsigned Dimensions;
  SourceLocation Launch; ///< The user's call that led to the kernel.
  /// The same in every compilation and unique in the file.
  std::string Key;

  /// The type by which the program asks for the kernel.
  QualType identity() const { return Name.isNull() ? User : Name; }
  /// One work-item runs each group of such a kernel.
  bool isHierarchical() const;
  /// Of the lambda if the user wrote one, and else of the launch.
  SourceLocation location() const;
  /// For people: the name, the functor's type or "lambda in FUNCTION".
  std::string displayName() const;
  /// Ends a diagnostic by saying which kernel it concerns.
  void noteLaunch(const Diagnoser &Report) const;
};

/// What the key of each kernel with this name, or functor type, starts with.
std::string keyPrefixOf(QualType Name, const ASTContext &Context);

class KernelFinder {
public:
  /// Must see each function as it is instantiated, since only then is it known
  /// which call asked for it.
  void noteInstantiation(const Sema &S, const FunctionDecl &Function);

  /// Returns the kernels in source order, and diagnoses reused names.
  std::vector<Kernel> find(ASTContext &Context, const Diagnoser &Report) const;

private:
  llvm::DenseMap<const Decl *, SourceLocation> Launches;
};

/// Makes a function of the headers return \p Text in place of null.
void setReturnedText(FunctionDecl &Function, StringRef Text);
void setReturnedNumber(FunctionDecl &Function, uint64_t Number);
/// Defines each __kernel_named<Name>::__key as returning its key prefix.
void defineNameQueries(ASTContext &Context);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_KERNEL_H
