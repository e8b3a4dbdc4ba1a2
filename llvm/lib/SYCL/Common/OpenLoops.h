//===- OpenLoops.h - Loops that will not be unrolled away -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_OPENLOOPS_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_OPENLOOPS_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassManager.h"

namespace llvm::scythe {

/// The loops of a function whose trip counts are not constants.
class OpenLoops {
public:
  OpenLoops(Function &F, FunctionAnalysisManager &Analyses);

  /// How many of them inlining \p Call would add to its caller. Constant
  /// arguments may settle the trip counts.
  unsigned addedBy(const CallInst &Call) const;

private:
  unsigned Count = 0;
  bool DependOnlyOnArguments = true;
  SmallSetVector<unsigned, 4> Arguments;
};

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_OPENLOOPS_H
