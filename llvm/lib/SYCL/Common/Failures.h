//===- Failures.h - The functions that end a program ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_FAILURES_H
#define SCYTHE_SYCL_COMMON_FAILURES_H

#include "llvm/IR/Instructions.h"

namespace llvm::scythe {

/// Whether a call of \p F is a fault: abort, a failed assertion and the like.
bool isFailureFunction(const Function &F);

/// Makes each function that calls Builtin::FaultAt return in its place, and its
/// callers too, up to the kernel. If \p KeepsCallers, each call that \p
/// NumberOf has a number for joins the fault's image::FaultCallers.
void returnFaults(
    Module &M, bool KeepsCallers,
    function_ref<std::optional<uint32_t>(const CallInst &)> NumberOf);

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_FAILURES_H
