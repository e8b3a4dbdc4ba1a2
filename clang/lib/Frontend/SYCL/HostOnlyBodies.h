//===- HostOnlyBodies.h - Library code that devices skip --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_HOSTONLYBODIES_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_HOSTONLYBODIES_H

#include "clang/AST/Decl.h"

namespace clang::scythe {

/// Whether a device compilation can leave the body of \p D unparsed: it is
/// library code that no kernel can call, and through which none is launched.
bool isHostOnlyBody(const Decl &D);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_HOSTONLYBODIES_H
