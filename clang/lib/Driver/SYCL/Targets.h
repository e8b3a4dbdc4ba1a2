//===- Targets.h - The devices that a build is for --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_TARGETS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_TARGETS_H

#include "clang/Basic/LLVM.h"
#include "llvm/SYCL/DeviceCompiler.h"

namespace clang::scythe {

using llvm::scythe::DeviceTarget;
using TargetKind = llvm::scythe::image::Target;

/// Whether a name in -fsycl-targets is one of those for Intel's GPUs.
bool isIntelGPU(StringRef Name);
/// The targets that one name in -fsycl-targets stands for.
Expected<std::vector<DeviceTarget>> parseTarget(StringRef Name);
/// Such as "sm_90" or "gfx90a:xnack+".
Expected<DeviceTarget> parseArchitecture(StringRef Arch);

/// Gives \p Named's architecture to the target of its kind that has none, or
/// else adds it.
void addTarget(std::vector<DeviceTarget> &Targets, const DeviceTarget &Named);

/// As -fsycl-targets takes it.
std::string nameOf(const DeviceTarget &Target);

/// One run of the frontend, and the targets whose code comes from it.
struct DeviceCompilationPlan {
  std::string Triple, Processor;
  /// Defined in this compilation and in no other.
  std::string Macro;
  std::vector<DeviceTarget> Targets;
};

/// SPIR-V and the native CPU share a compilation, which comes first.
std::vector<DeviceCompilationPlan>
planCompilations(ArrayRef<DeviceTarget> Targets);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_TARGETS_H
