//===- Failures.h - The functions that end a program ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_FAILURES_H
#define SCYTHE_SYCL_COMMON_FAILURES_H

namespace llvm {
class Function;
} // namespace llvm

namespace llvm::scythe {

/// Whether a call of \p F is a fault: abort, a failed assertion and the like.
bool isFailureFunction(const Function &F);

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_FAILURES_H
