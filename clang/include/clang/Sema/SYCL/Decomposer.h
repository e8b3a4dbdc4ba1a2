//===- Decomposer.h - From a kernel object to parameters --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DECOMPOSER_H
#define SCYTHE_CLANG_SEMA_SYCL_DECOMPOSER_H

#include "clang/Sema/SYCL/Kernel.h"
#include "clang/Sema/SYCL/TypeContents.h"

namespace clang::scythe {

/// Breaks the object of \p K, whose captures must be legal, into parameters
/// that OpenCL allows. The time follows the text of the object's types.
KernelParamPlan decompose(const Kernel &K, TypeContents &Types);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DECOMPOSER_H
