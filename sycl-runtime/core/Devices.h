//===- Devices.h - Back ends, platforms and devices -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A back end starts when its devices are first needed. Its platforms and
/// devices then live until the process ends.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_DEVICES_H
#define SCYTHE_SYCL_RUNTIME_CORE_DEVICES_H

#include "MemoryPool.h"
#include "Object.h"

namespace scythe::runtime {

class BackendSlot;
struct ContextImpl;
struct DeviceImpl;

struct PlatformImpl : Object {
  explicit PlatformImpl(BackendSlot &Backend) : Backend(Backend) {}

  BackendSlot &Backend;
  /// Never empty.
  std::vector<DeviceImpl *> Devices;
  ContextImpl *DefaultContext = nullptr;
};

struct DeviceImpl : Object {
  DeviceImpl(std::unique_ptr<Device> From, unsigned Index)
      : Driver(std::move(From)), Info(Driver->Info), Memory(*Driver),
        Index(Index) {}

  bool has(sycl::aspect Aspect) const;
  /// For messages: device 'NAME'.
  std::string describe() const { return "device '" + Info.Name + "'"; }

  const std::unique_ptr<Device> Driver;
  const DeviceInfo &Info;
  MemoryPool Memory;
  /// Its place in its back end.
  const unsigned Index;
  /// Null if ONEAPI_DEVICE_SELECTOR hides the device.
  PlatformImpl *Platform = nullptr;
};

struct ContextImpl : Object {
  bool holds(const DeviceImpl &Device) const {
    return std::count(Devices.begin(), Devices.end(), &Device) != 0;
  }
  PlatformImpl &platform() const { return *Devices.front()->Platform; }

  /// Never empty, and all of one platform.
  std::vector<DeviceImpl *> Devices;
  sycl::async_handler Handler;
  Properties Options;
};

class BackendSlot {
public:
  BackendSlot(const char *Name, sycl::backend Id, image::Target Target,
              Discovery (*Discover)())
      : Name(Name), Id(Id), Target(Target), Discover(Discover) {}

  /// What ONEAPI_DEVICE_SELECTOR lets through. These start the back end, unless
  /// it hides them all.
  const std::vector<PlatformImpl *> &platforms();
  std::vector<DeviceImpl *> devices();
  /// Why devices are absent. Complete once platforms() has returned.
  const std::vector<std::string> &notes() const { return Notes; }
  /// Hidden devices too.
  const std::vector<DeviceImpl *> &allDevices();

  /// As ONEAPI_DEVICE_SELECTOR spells it.
  const char *const Name;
  const sycl::backend Id;
  const image::Target Target;

private:
  void formPlatforms();

  Discovery (*const Discover)();
  std::once_flag Started, Formed;
  std::vector<DeviceImpl *> Devices;
  std::vector<PlatformImpl *> Platforms;
  std::vector<std::string> Notes;
};

/// In the order in which selectors try them.
const std::array<BackendSlot *, 4> &backends();
/// Allocates ordinary host memory.
MemoryPool &hostMemory();

const char *nameOf(sycl::aspect Aspect);
inline constexpr int AspectCount =
    static_cast<int>(sycl::aspect::ext_intel_memory_clock_rate) + 1;

std::vector<sycl::device> toPublic(const std::vector<DeviceImpl *> &Devices);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_DEVICES_H
