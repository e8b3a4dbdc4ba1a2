//===- WriteFile.h - Writing a whole file or none ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_WRITEFILE_H
#define SCYTHE_LLVM_SYCL_WRITEFILE_H

#include "llvm/Support/FileSystem.h"

namespace llvm::scythe {

/// Writes all of \p Contents to \p Path, which may be "-", or nothing at all.
/// On a full disk, writeToOutput would keep the part and end the process.
Error writeFile(StringRef Path, StringRef Contents,
                sys::fs::perms Mode = sys::fs::all_read | sys::fs::all_write);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_WRITEFILE_H
