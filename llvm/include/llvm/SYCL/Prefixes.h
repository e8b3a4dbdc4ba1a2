//===- Prefixes.h - Where Scythe and LLVM are installed ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_PREFIXES_H
#define SCYTHE_LLVM_SYCL_PREFIXES_H

#include <string>

namespace llvm::scythe {

/// The folder above the running program's.
std::string scythePrefix();
std::string llvmPrefix();

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_PREFIXES_H
