//===- Installation.h - Where Scythe and Clang are --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Scythe's own files are found from its program, so the tree can be moved.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_INSTALLATION_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_INSTALLATION_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::scythe {

struct Installation {
  std::string Prefix, IncludeDir, LibraryDir;
  std::string LLVMPrefix;
  std::string StockClang, Linker; ///< The linker is empty if there is no lld.

  static Installation find();
  /// The path of llvm-spirv.
  llvm::Expected<std::string> findTranslator() const;
};

extern const StringRef Version;

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_INSTALLATION_H
