//===- BackEndPassManager.h - Passes that a back end gains ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_BACKENDPASSMANAGER_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_BACKENDPASSMANAGER_H

#include "BackEndPassGate.h"
#include "llvm/IR/LegacyPassManager.h"

namespace llvm::scythe {

/// Puts a workaround just before the faulty pass that needs it, where the back
/// end's earlier passes cannot undo it.
class BackEndPassManager : public legacy::PassManager {
public:
  /// Runs on \p M without the \p Omitted passes.
  BackEndPassManager(const Module &M, ArrayRef<StringRef> Omitted)
      : Gate(M, Omitted) {}

  void add(Pass *Next) override;

private:
  BackEndPassGate Gate;
};

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_BACKENDPASSMANAGER_H
