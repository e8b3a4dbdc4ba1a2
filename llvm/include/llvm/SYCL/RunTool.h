//===- RunTool.h - Passing code through a program ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_RUNTOOL_H
#define SCYTHE_LLVM_SYCL_RUNTOOL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm::scythe {

/// Runs `Tool Arguments... INPUT -o OUTPUT` and returns the output. An error
/// holds what the tool printed; on success, \p Remarks gets that.
Expected<std::string> runTool(StringRef Tool, ArrayRef<StringRef> Arguments,
                              StringRef Input, StringRef InputSuffix,
                              raw_ostream &Remarks = nulls());

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_RUNTOOL_H
