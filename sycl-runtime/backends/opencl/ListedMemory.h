//===- ListedMemory.h - Allocations that a launch must name -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Without Intel's extension, a kernel may use only the allocations that were
/// named to the driver. We cannot know which it reaches, so it gets them all.
/// The driver would then move them to whichever device runs a kernel, from
/// under the kernels of another. So each device has a context of its own.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_LISTEDMEMORY_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_LISTEDMEMORY_H

#include "OpenCLDevice.h"

namespace scythe::runtime::opencl {

class ListedMemory : public MemoryModel {
public:
  std::unique_lock<std::mutex> allowIndirectAccess(KernelHandle Kernel,
                                                   std::uint64_t &Told) final;

protected:
  /// \p ListName is what clSetKernelExecInfo calls the list.
  ListedMemory(OpenCLDevice &Owner, Query ListName)
      : Owner(Owner), Calls(Owner.Calls), ListName(ListName) {}

  /// A place in an allocation, which has a buffer unless it is SVM.
  struct Place {
    bool IsListed = false;
    MemoryHandle Buffer = nullptr;
    std::size_t Offset = 0;
  };

  void add(const void *Start, std::size_t Bytes, MemoryHandle Buffer = nullptr);
  MemoryHandle remove(const void *Start);
  Place find(const void *Pointer);

  /// Drivers fill only their own memory.
  Status fillOnHost(QueueHandle Queue, void *To, const void *Pattern,
                    std::size_t PatternBytes, std::size_t Bytes) const;

  OpenCLDevice &Owner;
  const Driver &Calls;

private:
  struct Allocation {
    std::size_t Bytes;
    MemoryHandle Buffer;
  };

  const Query ListName;
  /// Guards the rest.
  std::mutex Lock;
  std::map<std::uintptr_t, Allocation, std::greater<>> ByAddress;
  std::uint64_t Changes = 0;
};

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_LISTEDMEMORY_H
