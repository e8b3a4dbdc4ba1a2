//===- FaultLog.h - Where kernels report a fault ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_FAULTLOG_H
#define SCYTHE_SYCL_RUNTIME_CORE_FAULTLOG_H

#include "Registry.h"
#include <optional>
#include <unordered_map>

namespace scythe::runtime {

/// One record, and the kernels that were given it.
class FaultLog {
public:
  explicit FaultLog(DeviceImpl &Device) : Device(Device) {}
  ~FaultLog() { Device.Memory.release(Memory); }

  image::FaultRecord *recordFor(const LoadedKernel &Code);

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
  Block Memory;
  std::unordered_map<std::uint64_t, User> UsersByTag;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_FAULTLOG_H
