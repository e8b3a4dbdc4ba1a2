//===- Toolkit.h - Files and tools of CUDA, ROCm and LLVM -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// None of them is needed until a program uses it. Clang's detectors of CUDA
/// and ROCm need its driver, and scythe-specialize links no Clang.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_GPU_TOOLKIT_H
#define SCYTHE_LLVM_LIB_SYCL_GPU_TOOLKIT_H

#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm::scythe {

// Each returns the path of a file, or nothing. A toolkit that the job names is
// the only one that is searched.

/// \p File is relative to the toolkit, as in "bin/ptxas".
std::string findInCUDA(const DeviceJob &Job, StringRef File);
/// \p File is one of the device libraries, as in "ocml.bc".
std::string findInROCm(const DeviceJob &Job, StringRef File);
std::string findInLibclc(const DeviceJob &Job, StringRef File);
std::string findLinker(const DeviceJob &Job);

/// Adds the version of LLVM that Scythe was built with, as in "lld-22".
std::string packageOf(StringRef Project);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_GPU_TOOLKIT_H
