//===- Partition.h - Kernels in small modules -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A driver builds a whole module before its first launch, and refuses all of
/// it for one feature that the device lacks. A writer's time also grows faster
/// than its input. LLVM's splitters would clone the whole module for each part,
/// and cannot weigh a kernel by its size.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_SPIRV_PARTITION_H
#define SCYTHE_LLVM_LIB_SYCL_SPIRV_PARTITION_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace llvm::scythe::spirv {

/// Some kernels, and all the functions and variables that they reach.
struct KernelGroup {
  KernelGroup() = default;
  explicit KernelGroup(Function &Kernel);

  void add(const KernelGroup &Other);
  /// Why SPIR-V cannot express the group; empty if it can.
  StringRef obstacle() const;
  /// Copies the group into a module of its own.
  std::unique_ptr<Module> extract() const;

  SmallVector<Function *, 8> Kernels;
  SetVector<GlobalValue *> Reached;
  size_t Instructions = 0;
};

/// Groups kernels that need the same features of a device. All that use a
/// writable variable stay together.
std::vector<KernelGroup> groupKernels(ArrayRef<Function *> Kernels);

} // namespace llvm::scythe::spirv

#endif // SCYTHE_LLVM_LIB_SYCL_SPIRV_PARTITION_H
