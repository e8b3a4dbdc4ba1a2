//===- LocalStandIns.h - Locals of a finished instantiation -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_SEMA_SYCL_LOCALSTANDINS_H
#define SCYTHE_CLANG_LIB_SEMA_SYCL_LOCALSTANDINS_H

#include "clang/Sema/Template.h"

namespace clang::scythe {

/// The instances of a template's parameters, variables and aliases are out of
/// reach once it is instantiated. This gives the current instantiation scope a
/// stand-in for each that \p Expressions name. It fails for one that can have
/// none, such as a structured binding.
bool addLocalStandIns(Sema &S, ArrayRef<Expr *> Expressions,
                      const MultiLevelTemplateArgumentList &Arguments);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_SEMA_SYCL_LOCALSTANDINS_H
