//===- MemoryPool.h - Allocations of one device -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_MEMORYPOOL_H
#define SCYTHE_SYCL_RUNTIME_CORE_MEMORYPOOL_H

#include "Backend.h"
#include <map>
#include <mutex>

namespace scythe::runtime {

struct DeviceImpl;

struct MemoryBlock {
  /// Null if there was no room.
  char *Data = nullptr;
  /// What the back end returned, which padding may precede Data by.
  void *Base = nullptr;
  std::size_t Capacity = 0;
  MemoryKind Kind = MemoryKind::Device;
};

/// Drivers are slow to allocate and free, so some freed blocks are kept. Those
/// of devices that use host memory are not, so that sanitizers see each one.
class MemoryPool {
public:
  explicit MemoryPool(DeviceImpl &Owner);

  /// \p Alignment is a power of two.
  MemoryBlock allocate(MemoryKind Kind, std::size_t Bytes,
                       std::size_t Alignment);
  /// Throws errc::memory_allocation where allocate() would give null.
  MemoryBlock require(MemoryKind Kind, std::size_t Bytes,
                      std::size_t Alignment);
  /// No pending work may use the block. An empty one is ignored.
  void release(const MemoryBlock &Memory) noexcept;
  /// Whether \p Address starts a block and is not also the end of one. Only
  /// known if the device specialises arguments.
  bool startsBlock(const void *Address) const;

private:
  bool shouldLeaveGap() const;
  void *take(MemoryKind Kind, std::size_t Bytes, std::size_t Alignment);

  DeviceImpl &Owner;
  Device &Source;
  std::mutex Lock;
  std::multimap<std::pair<MemoryKind, std::size_t>, void *> Spare;
  std::size_t SpareBytes = 0;
  /// Not the other lock, which is held while the driver allocates.
  mutable std::mutex ExtentsLock;
  std::map<const char *, const char *> Extents;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_MEMORYPOOL_H
