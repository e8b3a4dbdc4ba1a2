//===- SYCLFirst.h - Reading <sycl/sycl.hpp> first --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_SYCLFIRST_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_SYCLFIRST_H

#include "clang/Sema/Sema.h"

namespace clang::scythe {

inline constexpr StringRef SYCLFirstHeader = "sycl/detail/sycl_first.hpp";

/// Does what the last declaration of that header asks, if \p Group is that one.
inline void instantiateIfAsked(Sema &S, DeclGroupRef Group) {
  for (const Decl *Declared : Group)
    if (const auto *Mark = dyn_cast<NamespaceDecl>(Declared);
        Mark && Mark->getName() == "__scythe_instantiate_now")
      S.PerformPendingInstantiations();
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_SYCLFIRST_H
