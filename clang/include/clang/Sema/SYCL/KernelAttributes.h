//===- KernelAttributes.h - Attributes of SYCL kernels ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang's parser cannot be taught an attribute that follows a lambda's
/// parameters, where SYCL puts them. So their tokens are rewritten to
/// annotations, which it keeps in any position.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_KERNELATTRIBUTES_H
#define SCYTHE_CLANG_SEMA_SYCL_KERNELATTRIBUTES_H

#include "clang/Sema/SYCL/Kernel.h"

namespace clang::scythe {

/// The sizes that the attributes on the call operator of \p K demand.
KernelRequirements readRequirements(Sema &S, const Kernel &K,
                                    FunctionDecl &CallOperator,
                                    const Diagnoser &Report);

/// What a function's device_has lists.
struct DeclaredAspects {
  uint64_t Aspects; ///< Bit N is the sycl::aspect of value N.
  SourceLocation At;
};

std::optional<DeclaredAspects>
readDeclaredAspects(Sema &S, FunctionDecl &Function, const Diagnoser &Report);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_KERNELATTRIBUTES_H
