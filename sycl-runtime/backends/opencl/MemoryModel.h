//===- MemoryModel.h - How a driver gives out pointers ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// SYCL's kernels take and follow plain pointers, which OpenCL has three ways
/// to offer.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_MEMORYMODEL_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_MEMORYMODEL_H

#include "Backend.h"
#include "Driver.h"
#include <mutex>

namespace scythe::runtime::opencl {

class OpenCLDevice;

/// That of the largest OpenCL type. A driver need not grant more.
inline constexpr unsigned DriverAlignment = 128;

/// Serves one device.
class MemoryModel {
public:
  virtual ~MemoryModel() = default;

  /// Says which kinds of allocation there are, and what they can do.
  virtual void describe(DeviceInfo &Info) const = 0;
  /// Whether devices may share a context, and with it their allocations.
  virtual bool sharesContext() const { return false; }

  /// Null if there is no room. \p Kind is one that describe() has granted.
  virtual void *allocate(MemoryKind Kind, std::size_t Bytes) = 0;
  virtual void deallocate(void *Memory) = 0;

  virtual Status copy(QueueHandle Queue, void *To, const void *From,
                      std::size_t Bytes) = 0;
  virtual Status fill(QueueHandle Queue, void *To, const void *Pattern,
                      std::size_t PatternBytes, std::size_t Bytes) = 0;

  virtual Status setPointer(KernelHandle Kernel, unsigned Index,
                            const void *Pointer) = 0;
  /// Any kernel may follow a pointer that it finds in a block or in memory, so
  /// this comes before each launch. \p Told starts as zero, and remembers what
  /// the kernel knows. Hold the result until the launch is enqueued.
  [[nodiscard]] virtual std::unique_lock<std::mutex>
  allowIndirectAccess(KernelHandle Kernel, std::uint64_t &Told) = 0;

  /// These enclose the life of each queue that launches kernels.
  virtual void addQueue(QueueHandle) {}
  virtual void removeQueue(QueueHandle) {}
};

// Each gives null if the device lacks what it needs.
std::unique_ptr<MemoryModel> createIntelUSM(OpenCLDevice &Owner);
std::unique_ptr<MemoryModel> createSVM(OpenCLDevice &Owner);
std::unique_ptr<MemoryModel> createBufferAddresses(OpenCLDevice &Owner);

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_MEMORYMODEL_H
