//===- ResourceRemarks.h - What a kernel takes of a GPU ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Tells each kernel's registers, spills and local memory, if remarks are
/// wanted.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_GPU_RESOURCEREMARKS_H
#define SCYTHE_LLVM_LIB_SYCL_GPU_RESOURCEREMARKS_H

#include "llvm/SYCL/Pipeline.h"

namespace llvm::scythe {

/// Asks ptxas in a run of its own, whose code is dropped.
void remarkOnPTX(Pipeline &P, StringRef PTX);

/// \p Code is a code object, or its assembly text.
void remarkOnAMDCode(Pipeline &P, StringRef Chip, StringRef Code);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_GPU_RESOURCEREMARKS_H
