//===- PreprocessorHook.h - Waiting for the preprocessor --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREPROCESSORHOOK_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREPROCESSORHOOK_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/Utils.h"

namespace clang::scythe {

/// Calls \p OnPreprocessor once \p Clang has made its preprocessor, and
/// \p OnReader for each reader of precompiled files.
inline void hookPreprocessor(
    CompilerInstance &Clang, std::function<void(Preprocessor &)> OnPreprocessor,
    std::function<void(ASTReader &)> OnReader = [](ASTReader &) {}) {
  // Only a dependency collector is told.
  struct Hook : DependencyCollector {
    void attachToPreprocessor(Preprocessor &PP) override { OnPreprocessor(PP); }
    void attachToASTReader(ASTReader &Reader) override { OnReader(Reader); }

    std::function<void(Preprocessor &)> OnPreprocessor;
    std::function<void(ASTReader &)> OnReader;
  };
  auto Added = std::make_shared<Hook>();
  Added->OnPreprocessor = std::move(OnPreprocessor);
  Added->OnReader = std::move(OnReader);
  Clang.addDependencyCollector(std::move(Added));
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREPROCESSORHOOK_H
