//===- MathFunctions.h - Looks up a row of MathFunctions.def ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_MATHFUNCTIONS_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_MATHFUNCTIONS_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/Intrinsics.h"

namespace llvm::scythe {

struct MathFunction {
  StringRef OpenCLName, Parameters;
  Intrinsic::ID Exact = Intrinsic::not_intrinsic;
  bool InLibmvec = false;

  explicit operator bool() const { return !OpenCLName.empty(); }
};

/// \p Name has no mark of its type. The result is empty if it is not listed.
MathFunction mathFunction(StringRef Name);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_MATHFUNCTIONS_H
