//===- Platform.cpp - Platforms, devices and contexts ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Devices.h"

using namespace scythe::runtime;

static const DeviceInfo &infoOf(const sycl::platform &Platform) {
  return implOf<PlatformImpl>(Platform).Devices.front()->Info;
}

static __scythe::__adopt makeContext(const std::vector<sycl::device> &Devices,
                                     const sycl::async_handler &Handler,
                                     const sycl::property_list &List) {
  if (Devices.empty())
    raise(errc::invalid, "a context needs at least one device");
  const auto Context = Ref<ContextImpl>::make();
  for (const sycl::device &Each : Devices) {
    auto &Device = implOf<DeviceImpl>(Each);
    if (!Context->holds(Device))
      Context->Devices.push_back(&Device);
    if (Device.Platform != &Context->platform())
      raise(errc::invalid, "the devices of a context must share a platform");
  }
  Context->Handler = Handler;
  Context->Options = List.__properties();
  return share(*Context);
}

/// The values that all devices of a context list for a descriptor.
template <class Param>
static typename Param::return_type commonTo(const sycl::context &Context) {
  const std::vector<sycl::device> Devices = Context.get_devices();
  auto Common = Devices.front().get_info<Param>();
  for (const sycl::device &Device : Devices) {
    const auto Own = Device.get_info<Param>();
    const auto IsAbsent = [&](auto Value) {
      return std::count(Own.begin(), Own.end(), Value) == 0;
    };
    Common.erase(std::remove_if(Common.begin(), Common.end(), IsAbsent),
                 Common.end());
  }
  return Common;
}

namespace sycl {

std::vector<platform> platform::get_platforms() {
  std::vector<platform> All;
  for (BackendSlot *Backend : backends())
    for (PlatformImpl *Platform : Backend->platforms())
      All.emplace_back(share(*Platform));
  return All;
}

backend platform::get_backend() const noexcept {
  return implOf<PlatformImpl>(*this).Backend.Id;
}

std::vector<device> platform::get_devices(info::device_type Type) const {
  std::vector<device> Matching;
  for (const device &Device : toPublic(implOf<PlatformImpl>(*this).Devices))
    if (Type == info::device_type::all ||
        Type == Device.get_info<info::device::device_type>() ||
        (Type == info::device_type::automatic && Matching.empty()))
      Matching.push_back(Device);
  return Matching;
}

context platform::khr_get_default_context() const {
  return context(share(*implOf<PlatformImpl>(*this).DefaultContext));
}

bool platform::has(aspect Aspect) const {
  const std::vector<DeviceImpl *> &All = implOf<PlatformImpl>(*this).Devices;
  return std::all_of(All.begin(), All.end(), [&](const DeviceImpl *Device) {
    return Device->has(Aspect);
  });
}

bool platform::has_extension(const std::string &) const { return false; }

std::vector<device> device::get_devices(info::device_type Type) {
  if (Type == info::device_type::automatic)
    return {device()};
  std::vector<device> All;
  for (const platform &Platform : platform::get_platforms())
    for (const device &Device : Platform.get_devices(Type))
      All.push_back(Device);
  return All;
}

backend device::get_backend() const noexcept {
  return get_platform().get_backend();
}
platform device::get_platform() const {
  return platform(share(*implOf<DeviceImpl>(*this).Platform));
}
bool device::has(aspect Aspect) const {
  return implOf<DeviceImpl>(*this).has(Aspect);
}
bool device::has_extension(const std::string &Name) const {
  const std::vector<std::string> All = get_info<info::device::extensions>();
  return std::count(All.begin(), All.end(), Name) != 0;
}

context::context(const device &Device, const property_list &List)
    : context(makeContext({Device}, nullptr, List)) {}
context::context(const device &Device, const async_handler &Handler,
                 const property_list &List)
    : context(makeContext({Device}, Handler, List)) {}
context::context(const platform &Platform, const property_list &List)
    : context(Platform.get_devices(), List) {}
context::context(const platform &Platform, const async_handler &Handler,
                 const property_list &List)
    : context(Platform.get_devices(), Handler, List) {}
context::context(const std::vector<device> &Devices, const property_list &List)
    : context(makeContext(Devices, nullptr, List)) {}
context::context(const std::vector<device> &Devices,
                 const async_handler &Handler, const property_list &List)
    : context(makeContext(Devices, Handler, List)) {}

backend context::get_backend() const noexcept {
  return get_platform().get_backend();
}
platform context::get_platform() const {
  return platform(share(implOf<ContextImpl>(*this).platform()));
}
std::vector<device> context::get_devices() const {
  return toPublic(implOf<ContextImpl>(*this).Devices);
}
const Properties &context::__properties() const noexcept {
  return implOf<ContextImpl>(*this).Options;
}

SCYTHE_INFO(platform, profile, "FULL_PROFILE")
SCYTHE_INFO(platform, version, infoOf(*this).PlatformVersion)
SCYTHE_INFO(platform, name, infoOf(*this).PlatformName)
SCYTHE_INFO(platform, vendor, infoOf(*this).PlatformVendor)
SCYTHE_INFO(platform, extensions, {})

SCYTHE_INFO(context, platform, get_platform())
SCYTHE_INFO(context, devices, get_devices())
#define COMMON_INFO(Name)                                                      \
  SCYTHE_INFO(context, Name, commonTo<info::device::Name>(*this))
COMMON_INFO(atomic_memory_order_capabilities)
COMMON_INFO(atomic_fence_order_capabilities)
COMMON_INFO(atomic_memory_scope_capabilities)
COMMON_INFO(atomic_fence_scope_capabilities)

} // namespace sycl
