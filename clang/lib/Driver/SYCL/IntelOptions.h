//===- IntelOptions.h - The spellings of Intel's icx and icpx ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_INTELOPTIONS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_INTELOPTIONS_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/StringSaver.h"
#include <vector>

namespace clang::scythe {

/// Respells them as Clang's, or drops them. Builds give them to every file,
/// with or without -fsycl. \p Arguments has no program name and no response
/// files.
Expected<std::vector<const char *>>
translateIntelOptions(ArrayRef<const char *> Arguments,
                      llvm::StringSaver &Saver);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_INTELOPTIONS_H
