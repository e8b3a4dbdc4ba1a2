//===- Devices.h - Back ends, platforms and devices -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A back end starts when its devices are first needed. Its platforms and
/// devices then live until the process ends.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_DEVICES_H
#define SCYTHE_SYCL_RUNTIME_CORE_DEVICES_H

#include "AsyncErrors.h"
#include "MemoryPool.h"
#include "Properties.h"
#include "scythe/aspect_names.h"
#include "specialize/WaitClock.h"
#include "sycl/aspect.hpp"
#include <optional>

namespace scythe::runtime {

class BackendSlot;
struct ContextImpl;
struct DeviceImpl;
struct Timeline;

struct PlatformImpl : Object {
  explicit PlatformImpl(BackendSlot &Backend)
      : Object(Kind::Platform), Backend(Backend) {}

  BackendSlot &Backend;
  /// Never empty.
  std::vector<DeviceImpl *> Devices;
  ContextImpl *DefaultContext = nullptr;
};

struct DeviceImpl : Object {
  DeviceImpl(BackendSlot &Backend, std::unique_ptr<Device> From,
             unsigned Index);

  /// The driver, for work that would hang in a forked child.
  Device &use();
  /// Throws if the device has no native objects.
  Interop &interop();
  /// This device, or a twin of it that works in a context of the program's.
  DeviceImpl &inNativeContext(NativeHandle Context);

  bool has(sycl::aspect Aspect) const;
  /// True also of a CPU that poses as a GPU.
  bool isCPU() const { return Info.Kind == DeviceKind::CPU || Info.RunsOnHost; }
  /// For messages: device 'NAME'.
  std::string describe() const { return "device '" + Info.Name + "'"; }

  BackendSlot &Backend;
  const std::unique_ptr<Device> Driver;
  const DeviceInfo &Info;
  MemoryPool Memory;
  /// Its place in its back end.
  const unsigned Index;
  /// Null if ONEAPI_DEVICE_SELECTOR hides the device.
  PlatformImpl *Platform = nullptr;
  /// What the program knows it as, which differs for a twin.
  DeviceImpl *Public = this;

  /// A kernel with image::MayWait has been loaded.
  std::atomic<bool> HasWaitingKernel = false;
  WaitClock Waits;
  std::once_flag HasStream, HasQueue;
  std::mutex TransfersLock;
  /// See Timeline::forTransfers.
  Timeline *Transfers = nullptr;

private:
  const unsigned ForksAtStart;
  std::mutex TwinsLock;
  std::map<NativeHandle, DeviceImpl *> Twins;
};

struct ContextImpl : Object {
  ContextImpl();

  bool holds(const DeviceImpl &Device) const {
    return std::count(Devices.begin(), Devices.end(), &Device) != 0;
  }
  /// What does the work of \p Device, which the context holds.
  DeviceImpl &workerFor(DeviceImpl &Device) const {
    return Native ? Device.inNativeContext(*Native) : Device;
  }
  PlatformImpl &platform() const { return *Devices.front()->Platform; }

  /// No other context has had it.
  const std::uint64_t Serial;
  /// Never empty, and all of one platform.
  std::vector<DeviceImpl *> Devices;
  /// The context that it was made from, if any.
  std::optional<NativeHandle> Native;
  AsyncHandler Handler;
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
  friend void restartDevicesAfterFork();

  void formPlatforms();

  Discovery (*const Discover)();
  std::once_flag Started, Formed;
  std::vector<DeviceImpl *> Devices;
  std::vector<PlatformImpl *> Platforms;
  std::vector<std::string> Notes;
};

/// In the order in which selectors try them.
const std::array<BackendSlot *, 4> &backends();
/// The native CPU, even if it is hidden. It allocates ordinary host memory.
DeviceImpl &hostDevice();
void restartDevicesAfterFork();

const char *nameOf(sycl::aspect Aspect);
inline constexpr int AspectCount = std::size(AspectNames);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_DEVICES_H
