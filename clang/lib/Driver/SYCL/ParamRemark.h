//===- ParamRemark.h - What -Rsycl-kernel-params prints ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_PARAMREMARK_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_PARAMREMARK_H

#include "Targets.h"
#include "clang/Sema/SYCL/KernelTable.h"

namespace clang::scythe {

/// What one target made of the kernels' parameters.
struct TargetArguments {
  std::string Target;
  uint32_t Limit = 0; ///< In bytes; 0 for none.
  std::vector<llvm::scythe::CompiledKernel> Kernels;
};

void printParamRemarks(const KernelTable &Table,
                       ArrayRef<TargetArguments> Targets, raw_ostream &OS);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_PARAMREMARK_H
