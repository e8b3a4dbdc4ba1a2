//===- DeviceCodeChecker.h - What kernels may do ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Follows calls from each kernel, and explains an offence with the chain of
/// calls that leads to it.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DEVICECODECHECKER_H
#define SCYTHE_CLANG_SEMA_SYCL_DEVICECODECHECKER_H

#include "clang/Sema/SYCL/FunctionScanner.h"
#include "clang/Sema/SYCL/Kernel.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace clang::scythe {

class DeviceCodeChecker {
public:
  DeviceCodeChecker(const Diagnoser &Report, bool AllowThrow)
      : Report(Report), AllowThrow(AllowThrow) {}

  void checkKernel(const Kernel &K);
  /// Checks a function that is device code though no kernel here may call it.
  void checkExport(FunctionDecl &Function);
  /// Checks the functions that calls through pointers and virtual calls may
  /// reach. That depends on all device code, so it follows the two above.
  void checkDynamicCallees();

  /// The user's operator() that the launcher of \p K calls, if any.
  FunctionDecl *callOperatorOf(const Kernel &K) const;

  /// Every function and variable that the device needs from this file.
  const llvm::SetVector<Decl *> &reached() const { return Reached; }
  /// Null if \p Definition has not been reached.
  const FunctionScan *scanOf(const FunctionDecl &Definition) const;
  /// Whether device code may call it, be it defined here or in another file.
  bool isCalled(const FunctionDecl &Function) const {
    return Called.contains(Function.getCanonicalDecl());
  }
  /// What the virtual and indirect calls of \p Scan may reach.
  std::vector<Call> dynamicCallsOf(const FunctionScan &Scan) const;
  /// See StackLibraries.cpp.
  bool hasStackLibraries() const { return !StackLibraries.empty(); }
  /// Their functions that fault in place of running.
  const llvm::SetVector<FunctionDecl *> &stubs() const { return Stubs; }
  const Adjustments &adjustments() const { return ToAdjust; }

private:
  struct Visit {
    FunctionScan Scan;
    bool IsOnChain = true;
  };

  /// How a function was reached.
  struct Route {
    SmallVector<Call, 16> Chain;
    const Kernel *From;
    bool IsOptional;
  };

  std::optional<Diag> offenceOfCallee(const FunctionDecl &Callee) const;
  void follow(const Call &Edge);
  void enter(const Call &Edge);
  void checkBody(const Call &Edge, const FunctionScan &Scan);
  void report(const Offence &Found);

  // In StackLibraries.cpp.
  bool needsHost(const FunctionScan &Scan) const;
  bool postpone(const Call &Edge, FunctionScan &Scan);
  void decidePostponed();

  // In DynamicCalls.cpp.
  void noteDynamicUses(const FunctionScan &Scan);
  void followLater(const Route &Taken, const FunctionDecl &Callee);
  bool followOverriders(const Route &OfCall, const CXXRecordDecl &Class);
  bool offer(const Route &Taken, const FunctionDecl &Callee);
  bool wouldBeLegal(const FunctionDecl &Function);

  const Diagnoser &Report;
  bool AllowThrow;
  const Kernel *CurrentKernel = nullptr;
  /// The calls from the kernel's entry to the function being checked.
  SmallVector<Call, 16> Chain;
  llvm::DenseMap<const FunctionDecl *, Visit> Visits;
  llvm::DenseSet<SourceLocation> Errors, Warnings;
  llvm::DenseSet<const FunctionDecl *> Called, HostOnly;
  /// The function being checked is included in case another file needs it.
  bool IsOptional = false;
  bool CrossesFiles = false;
  /// Each route ends with the use.
  llvm::MapVector<const FunctionDecl *, Route> AddressesTaken, VirtualCalls;
  llvm::MapVector<const CXXRecordDecl *, Route> ObjectsMade;
  /// For each function in VirtualCalls, those that the call may reach.
  llvm::DenseMap<const FunctionDecl *, llvm::SetVector<FunctionDecl *>>
      Overriders;
  /// The namespaces of libraries whose device code calls alloca.
  llvm::StringSet<> StackLibraries;
  /// Each route ends with a library's function that a device cannot run.
  std::vector<std::pair<Route, FunctionScan>> Postponed;
  llvm::SetVector<FunctionDecl *> Stubs;
  llvm::SetVector<Decl *> Reached;
  TypeContents Types;
  Adjustments ToAdjust;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DEVICECODECHECKER_H
