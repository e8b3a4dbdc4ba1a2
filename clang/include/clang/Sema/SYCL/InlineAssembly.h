//===- InlineAssembly.h - Assembly for another machine ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_INLINEASSEMBLY_H
#define SCYTHE_CLANG_SEMA_SYCL_INLINEASSEMBLY_H

#include "clang/AST/Stmt.h"

namespace clang::scythe {

/// Whether the device of this compilation has the registers that \p S names.
bool fitsTarget(const AsmStmt &S, const ASTContext &Context);

/// Plain C++ that does what \p S does, or null. There is some for assembly that
/// only steers the optimiser, and for one instruction of SSE or AVX that takes
/// the place of an intrinsic.
Stmt *withoutAssembly(AsmStmt &S, ASTContext &Context);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_INLINEASSEMBLY_H
