//===- LibraryScratch.h - Code for libraries that call alloca ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_LIBRARYSCRATCH_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_LIBRARYSCRATCH_H

#include "llvm/IR/Function.h"

namespace clang::scythe {

/// Makes \p F fault. \p Name is for people.
void replaceByFault(llvm::Function &F, llvm::StringRef Name);
/// Serves the calls of alloca in \p F from an array of fixed size.
void lowerAllocaCalls(llvm::Function &F);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_LIBRARYSCRATCH_H
