//===- GPUProgram.h - Loaded GPU code ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUPROGRAM_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUPROGRAM_H

#include "GPUDevice.h"
#include <map>

namespace scythe::runtime::gpu {

class GPUProgram final : public Program {
public:
  GPUProgram(GPUDevice &Owner, const Image &Code);
  ~GPUProgram() override;

  std::unique_ptr<Kernel> createKernel(const KernelEntry &Entry,
                                       const image::Kernel &Compiled) override;
  /// See GPUDevice::loadModule for \p GroupItems.
  FunctionHandle function(const char *Symbol, unsigned GroupItems);

  GPUDevice &Owner;

private:
  const Image Code;
  std::mutex Lock;
  std::map<unsigned, ModuleHandle> ModulesByGroupItems;
};

class GPUKernel final : public Kernel {
public:
  GPUKernel(GPUProgram &Source, const char *Symbol);

  /// The most work-items in a group that the fastest code can run.
  std::uint64_t roomyGroupItems() const { return RoomyGroupItems; }
  /// Throws an Error unless local accessors of so many \p Bytes fit.
  void checkLocalBytes(std::uint64_t Bytes) const;
  /// The code for a launch. A kernel that needs too many registers for a large
  /// group is compiled again with fewer, instead of failing.
  FunctionHandle functionFor(std::uint64_t GroupItems) {
    return GroupItems <= RoomyGroupItems ? Roomy : limitedFunction(GroupItems);
  }

private:
  FunctionHandle limitedFunction(std::uint64_t GroupItems);

  GPUProgram &Source;
  const char *Symbol;
  FunctionHandle Roomy;
  std::uint64_t RoomyGroupItems, OwnLocalBytes;
};

} // namespace scythe::runtime::gpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUPROGRAM_H
