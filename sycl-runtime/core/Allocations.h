//===- Allocations.h - The table of USM allocations -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_ALLOCATIONS_H
#define SCYTHE_SYCL_RUNTIME_CORE_ALLOCATIONS_H

#include "Devices.h"
#include <optional>
#include <shared_mutex>

namespace scythe::runtime {

struct Allocation {
  MemoryBlock Memory;
  std::size_t Size;
  DeviceImpl *Device;
  std::uint64_t ContextSerial;
};

class Allocations {
public:
  void add(const Allocation &New) {
    const std::lock_guard Guard(Lock);
    ByAddress.emplace(New.Memory.Data, New);
  }

  /// Removes the allocation that starts at \p Start.
  std::optional<Allocation> take(const void *Start) {
    const std::lock_guard Guard(Lock);
    const auto Node = ByAddress.extract(static_cast<const char *>(Start));
    return Node ? std::optional(Node.mapped()) : std::nullopt;
  }

  /// The allocation that \p Pointer points into.
  std::optional<Allocation> find(const void *Pointer) const {
    const auto *Address = static_cast<const char *>(Pointer);
    const std::shared_lock Guard(Lock);
    const auto Found = ByAddress.lower_bound(Address);
    if (Found == ByAddress.end() ||
        std::greater_equal()(Address, Found->first + Found->second.Size))
      return std::nullopt;
    return Found->second;
  }

private:
  mutable std::shared_mutex Lock;
  std::map<const char *, Allocation, std::greater<>> ByAddress;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_ALLOCATIONS_H
