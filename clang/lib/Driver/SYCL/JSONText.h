//===- JSONText.h - Bytes as a JSON string ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_JSONTEXT_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_JSONTEXT_H

#include "llvm/Support/JSON.h"

namespace clang::scythe {

/// JSON holds only UTF-8, and a path may be any bytes.
inline std::string toUTF8(llvm::StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_JSONTEXT_H
