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
#include "llvm/ADT/SetVector.h"

namespace clang::scythe {

class DeviceCodeChecker {
public:
  DeviceCodeChecker(const Diagnoser &Report, bool AllowThrow)
      : Report(Report), AllowThrow(AllowThrow) {}

  void checkKernel(const Kernel &K);
  /// Checks a function that is device code though no kernel here may call it.
  void checkExport(FunctionDecl &Function);

  /// The user's operator() that the launcher of \p K calls, if any.
  FunctionDecl *callOperatorOf(const Kernel &K) const;

  /// Every function and variable that the device needs from this file.
  const llvm::SetVector<Decl *> &reached() const { return Reached; }
  /// Null if \p Definition has not been reached.
  const FunctionScan *scanOf(const FunctionDecl &Definition) const;
  const Adjustments &adjustments() const { return ToAdjust; }

private:
  struct Visit {
    FunctionScan Scan;
    bool IsOnChain = true;
  };

  void follow(const Call &Edge);
  void enter(FunctionDecl &Definition, SourceLocation At);
  void report(const Offence &Found);

  const Diagnoser &Report;
  bool AllowThrow;
  const Kernel *CurrentKernel = nullptr;
  /// The calls from the kernel's entry to the function being checked.
  SmallVector<Call, 16> Chain;
  llvm::DenseMap<const FunctionDecl *, Visit> Visits;
  llvm::DenseSet<SourceLocation> Reported;
  llvm::SetVector<Decl *> Reached;
  TypeContents Types;
  Adjustments ToAdjust;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DEVICECODECHECKER_H
