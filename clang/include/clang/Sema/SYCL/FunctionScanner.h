//===- FunctionScanner.h - What one function does at run time ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Only what a device would execute counts: unevaluated operands, constant
/// expressions and branches on a constant are passed over.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_FUNCTIONSCANNER_H
#define SCYTHE_CLANG_SEMA_SYCL_FUNCTIONSCANNER_H

#include "clang/AST/ExprCXX.h"
#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/TypeContents.h"
#include "llvm/ADT/SetVector.h"

namespace clang::scythe {

struct Call {
  FunctionDecl *Callee;
  SourceLocation At;
  /// Only its address is taken there.
  bool IsNamedOnly = false;
};

/// Something that device code may not do, or that SYCL 2020 does not let it.
struct Offence {
  Diag Id;
  SourceLocation At;
  std::string Subject;
  const NamedDecl *Declared = nullptr;
};

/// Legal C++ that Clang would turn into code which no device can run.
struct Adjustments {
  std::vector<CXXThrowExpr *> Throws;
  /// Callees that end a failed check of _GLIBCXX_DEBUG. Their object, which
  /// gathers the message, is host code.
  std::vector<MemberExpr *> DebugFailures;
  /// Slots of statements, and what to put there: for a try its block, and for
  /// the host's assembly plain C++.
  std::vector<std::pair<Stmt **, Stmt *>> Replaced;
  /// Constants that must not be computed again at run time.
  std::vector<VarDecl *> Constants;
  /// Local variables that are static without saying so.
  std::vector<VarDecl *> WorkGroupStatics;
  /// Between pointers to functions and to data, whose address spaces may
  /// differ.
  std::vector<CastExpr *> FunctionPointerCasts;
  /// Calls that Clang compiles only for x86.
  llvm::SetVector<CallExpr *> X86Builtins;
  /// Classes whose vtables device code may meet.
  llvm::SetVector<const CXXRecordDecl *> DynamicClasses;
  /// Whether a function's address or a vtable is used at all.
  bool UsesAddresses = false;
  bool DeletesVirtually = false;
};

struct FunctionScan {
  std::vector<Call> Calls, AddressesTaken, VirtualCalls;
  /// The function type of each call through a pointer.
  std::vector<QualType> IndirectCalls;
  /// Those that read their pointer from the object that the function runs on.
  std::vector<Offence> CallsThroughMembers;
  /// The dynamic classes of the whole objects that it makes.
  std::vector<const CXXRecordDecl *> ObjectsMade;
  std::vector<VarDecl *> Globals;
  std::vector<Offence> Offences;
  /// The value of each sycl::aspect that it uses, and the first place.
  std::vector<std::pair<unsigned, SourceLocation>> Aspects;
};

/// \p Function must be a definition.
FunctionScan scanFunction(FunctionDecl &Function, bool AllowThrow,
                          TypeContents &Types, Adjustments &ToAdjust);

/// Whether it is a work_group_static, or an array of them.
bool isWorkGroupStatic(QualType Type);

/// What keeps device code from using a variable with static storage, if any.
std::optional<Diag> offenceOfGlobal(const VarDecl &Variable);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_FUNCTIONSCANNER_H
