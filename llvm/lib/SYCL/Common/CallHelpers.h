//===- CallHelpers.h - Functions that stand in for calls --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_CALLHELPERS_H
#define SCYTHE_SYCL_COMMON_CALLHELPERS_H

#include "llvm/IR/IRBuilder.h"

namespace llvm::scythe {

enum class HelperKind {
  /// Takes an address, and calls the function there as its last step.
  Dispatcher,
  /// Runs functions that call each other, with a stack of its own.
  Recursion
};

/// Creates a function that is compiled as \p Like is, and puts \p B into its
/// first block. Stack traces leave it out.
Function &createHelper(HelperKind Kind, FunctionType *Signature, Function &Like,
                       IRBuilderBase &B);
std::optional<HelperKind> helperKindOf(const Function &F);

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_CALLHELPERS_H
