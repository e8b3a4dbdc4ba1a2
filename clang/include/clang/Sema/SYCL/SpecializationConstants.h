//===- SpecializationConstants.h - Keys of constants ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A kernel finds the value of a specialization constant by a key, which every
/// compilation and every file that names the constant works out alike.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_SPECIALIZATIONCONSTANTS_H
#define SCYTHE_CLANG_SEMA_SYCL_SPECIALIZATIONCONSTANTS_H

#include "clang/AST/ASTContext.h"
#include "clang/Sema/SYCL/KernelTable.h"

namespace clang::scythe {

/// Makes the functions of each __constant_named return its key.
std::vector<ConstantRecord> defineConstantKeys(ASTContext &Context);

/// The key, if \p Function is the one by which kernels read a constant.
std::optional<uint64_t> keyReadBy(const FunctionDecl &Function);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_SPECIALIZATIONCONSTANTS_H
