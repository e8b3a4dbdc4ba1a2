//===- Writers.h - From the legal subset to SPIR-V --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_SPIRV_WRITERS_H
#define SCYTHE_LLVM_LIB_SYCL_SPIRV_WRITERS_H

#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm::scythe::spirv {

/// As image::Header::CodeVersion counts. It is the most that Intel's GPU driver
/// took until 2024.
inline constexpr uint32_t Version = 12;

/// Uses the job's translator if it has one, and else LLVM's back end. The
/// result is text at DeviceStage::Assembly. \p Flags are of image::KernelFlag.
Expected<std::string> writeSPIRV(std::unique_ptr<Module> M, uint32_t Flags,
                                 const DeviceJob &Job);

} // namespace llvm::scythe::spirv

#endif // SCYTHE_LLVM_LIB_SYCL_SPIRV_WRITERS_H
