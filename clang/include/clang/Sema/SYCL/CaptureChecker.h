//===- CaptureChecker.h - Which captures are legal --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_CAPTURECHECKER_H
#define SCYTHE_CLANG_SEMA_SYCL_CAPTURECHECKER_H

#include "clang/Sema/SYCL/Kernel.h"
#include "clang/Sema/SYCL/TypeContents.h"

namespace clang::scythe {

/// Diagnoses each illegal capture of \p K, and returns whether there was none.
bool checkCaptures(Sema &S, const Kernel &K, TypeContents &Types,
                   const Diagnoser &Report);

/// Warns if \p K follows a captured pointer that plainly leads to host memory.
void checkHostPointers(const Kernel &K, const Diagnoser &Report);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_CAPTURECHECKER_H
