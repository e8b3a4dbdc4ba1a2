//===- Preprocessing.h - What SYCL adds to the preprocessor -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_PREPROCESSING_H
#define SCYTHE_CLANG_SEMA_SYCL_PREPROCESSING_H

#include "llvm/ADT/StringRef.h"
#include <array>

namespace clang {
class Preprocessor;
} // namespace clang

namespace clang::scythe {

/// From now on, `[[sycl::NAME(ARGS)]]` reaches the parser as
/// `[[clang::annotate("scythe.NAME", ARGS)]]`, or as annotate_type where it
/// belongs to a function's type. A device compilation sees no OpenMP variants.
void filterTokens(Preprocessor &PP);

/// Lets `#pragma clang diagnostic` name our warnings.
void handleWarningPragmas(Preprocessor &PP);

/// The first words of the pragma that has just been introduced.
std::array<llvm::StringRef, 4> peekPragma(Preprocessor &PP);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_PREPROCESSING_H
