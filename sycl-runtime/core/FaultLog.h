//===- FaultLog.h - Where kernels report a fault ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_FAULTLOG_H
#define SCYTHE_SYCL_RUNTIME_CORE_FAULTLOG_H

#include "Registry.h"
#include <optional>
#include <unordered_map>

namespace scythe::runtime {

/// One record, and the kernels that were given it. If they cannot reach host
/// memory, they write to a copy on the device, which is fetched after each.
class FaultLog {
public:
  explicit FaultLog(DeviceImpl &Device) : Device(Device) {}
  ~FaultLog() {
    Device.Memory.release(Memory);
    Device.Memory.release(Copy);
  }

  image::FaultRecord *recordFor(const LoadedKernel &Code, Stream &On);
  /// Must follow the launch that was given the record.
  void fetch(Stream &On) {
    if (Copy.Data)
      On.copy(Memory.Data, Copy.Data, sizeof(image::FaultRecord));
  }

  bool isInUse() const { return Record.load(std::memory_order_acquire); }
  bool isClaimed() const;
  /// Describes the fault, if there still is one, and makes room for the next.
  /// The kernel that claimed the record must have ended.
  std::optional<Failure> take();

private:
  struct User {
    const LoadedKernel *Code = nullptr;
    std::weak_ptr<const void> IsLoaded;
  };

  DeviceImpl &Device;
  std::atomic<image::FaultRecord *> Record = nullptr;
  /// Guards the rest.
  std::mutex Lock;
  MemoryBlock Memory, Copy;
  bool IsCopyClear = false;
  std::unordered_map<std::uint64_t, User> UsersByTag;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_FAULTLOG_H
