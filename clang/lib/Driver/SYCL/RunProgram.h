//===- RunProgram.h - Running another program -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_RUNPROGRAM_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_RUNPROGRAM_H

#include "clang/Basic/LLVM.h"
#include "llvm/Support/Error.h"
#include <string>

namespace clang::scythe {

/// Runs a program to its end; it fails unless the status is 0. Unlike
/// runTool(), it leaves the program's messages and files to the user.
llvm::Error runProgram(ArrayRef<std::string> Command, bool Verbose);

/// An error that has been printed already, by Clang or by another program.
class ReportedError : public llvm::ErrorInfo<ReportedError> {
public:
  void log(raw_ostream &) const override {}
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }
  static char ID;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_RUNPROGRAM_H
