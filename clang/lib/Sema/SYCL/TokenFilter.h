//===- TokenFilter.h - Changing what the parser gets ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_SEMA_SYCL_TOKENFILTER_H
#define SCYTHE_CLANG_LIB_SEMA_SYCL_TOKENFILTER_H

#include "clang/Lex/Preprocessor.h"

namespace clang::scythe {

/// Sees each token once, just before the parser does, and may change it.
using TokenFilter = llvm::unique_function<void(Token &)>;

TokenFilter makeAttributeRewriter(Preprocessor &PP);
TokenFilter makeConstantSpaceRewriter(Preprocessor &PP);
/// Hides what lies between `#pragma omp begin declare variant` and its end.
TokenFilter makeVariantRemover(Preprocessor &PP);

/// For a filter: the parser gets the punctuator \p Kind in place of \p Current.
void replaceToken(Preprocessor &PP, Token &Current, tok::TokenKind Kind);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_SEMA_SYCL_TOKENFILTER_H
