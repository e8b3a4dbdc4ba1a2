//===- IntelUSM.cpp - cl_intel_unified_shared_memory ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenCLDevice.h"

namespace scythe::runtime::opencl {
namespace {

class IntelUSM final : public MemoryModel {
public:
  explicit IntelUSM(OpenCLDevice &Owner) : Owner(Owner), Calls(Owner.Calls) {}

  void describe(DeviceInfo &Info) const override {
    constexpr Bits Access = 1, ConcurrentAtomics = 8;
    const Bits Host = Owner.value<Bits>(Query::HostMemoryFeatures),
               Shared = Owner.value<Bits>(Query::SharedMemoryFeatures);
    Info.HasHostAllocations = Host & Access;
    Info.HasSharedAllocations = Shared & Access;
    Info.HasHostAtomics = Host & ConcurrentAtomics;
    Info.HasSharedAtomics = Shared & ConcurrentAtomics;
  }
  bool sharesContext() const override { return Owner.Info.HasHostAllocations; }

  void *allocate(MemoryKind Kind, std::size_t Bytes) override {
    if (Kind == MemoryKind::Host)
      return Calls.HostMemAllocINTEL(Owner.context(), nullptr, Bytes,
                                     DriverAlignment, nullptr);
    return (Kind == MemoryKind::Device ? Calls.DeviceMemAllocINTEL
                                       : Calls.SharedMemAllocINTEL)(
        Owner.context(), Owner.Handle, nullptr, Bytes, DriverAlignment,
        nullptr);
  }
  void deallocate(void *Memory) override {
    Calls.MemFreeINTEL(Owner.context(), Memory);
  }

  Status copy(QueueHandle Queue, void *To, const void *From,
              std::size_t Bytes) override {
    return Calls.EnqueueMemcpyINTEL(Queue, /*Blocking=*/0, To, From, Bytes, 0,
                                    nullptr, nullptr);
  }
  Status fill(QueueHandle Queue, void *To, const void *Pattern,
              std::size_t PatternBytes, std::size_t Bytes) override {
    return Calls.EnqueueMemFillINTEL(Queue, To, Pattern, PatternBytes, Bytes, 0,
                                     nullptr, nullptr);
  }

  Status setPointer(KernelHandle Kernel, unsigned Index,
                    const void *Pointer) override {
    return Calls.SetKernelArgMemPointerINTEL(Kernel, Index, Pointer);
  }
  std::unique_lock<std::mutex>
  allowIndirectAccess(KernelHandle Kernel, std::uint64_t &Told) override {
    const unsigned Yes = 1;
    if (!Told)
      for (const Query Kind :
           {Query::IndirectHostAccess, Query::IndirectDeviceAccess,
            Query::IndirectSharedAccess})
        check(Calls.SetKernelExecInfo(Kernel, Kind, sizeof(Yes), &Yes),
              "let the kernel follow pointers");
    Told = 1;
    return {};
  }

private:
  OpenCLDevice &Owner;
  const Driver &Calls;
};

} // namespace

std::unique_ptr<MemoryModel> createIntelUSM(OpenCLDevice &Owner) {
  const Driver &Calls = Owner.Calls;
  if (Owner.hasExtension("cl_intel_unified_shared_memory") &&
      Calls.HostMemAllocINTEL && Calls.DeviceMemAllocINTEL &&
      Calls.SharedMemAllocINTEL && Calls.MemFreeINTEL &&
      Calls.SetKernelArgMemPointerINTEL && Calls.EnqueueMemcpyINTEL &&
      Calls.EnqueueMemFillINTEL)
    return std::make_unique<IntelUSM>(Owner);
  return nullptr;
}

} // namespace scythe::runtime::opencl
