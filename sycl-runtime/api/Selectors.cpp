//===- Selectors.cpp - Choosing a device ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Starting a driver can take longer than a small program runs, so the standard
/// selectors stop at the first back end that no later one could beat.
//===----------------------------------------------------------------------===//

#include "core/DeviceFilter.h"
#include "core/Registry.h"
#include <unistd.h>

using namespace scythe::runtime;
using Selector = __scythe::__selector;

namespace {

/// For how many of the program's source files a device has an image.
enum class Coverage { None, Some, All };

struct Best {
  void consider(BackendSlot &Backend, const Selector &Pick) {
    for (DeviceImpl *Each : Backend.devices()) {
      const sycl::device Public(share(*Each));
      const int Points = Pick.__plain ? Pick.__plain(Public)
                                      : Pick.__score(Pick.__state, Public);
      if (Points > Score) {
        Score = Points;
        Device = Each;
      }
    }
  }

  DeviceImpl *Device = nullptr;
  int Score = -1;
};

} // namespace

template <class Predicate> static Coverage coverage(Predicate Suits) {
  bool Any = false, All = true;
  for (const Module *File : registeredModules()) {
    const std::vector<Image> &Images = File->Images.Images;
    const bool Has = std::any_of(Images.begin(), Images.end(), Suits);
    Any |= Has;
    All &= Has;
  }
  return All ? Coverage::All : Any ? Coverage::Some : Coverage::None;
}

static Coverage coverageOf(const DeviceImpl &Device) {
  return coverage(
      [&](const Image &Code) { return Device.Driver->fit(Code).Rank != 0; });
}

static bool hasImagesFor(const BackendSlot &Backend) {
  return coverage([&](const Image &Code) {
           return Code.target() == Backend.Target;
         }) != Coverage::None;
}

/// Linux reaches every GPU through one of these.
static bool machineMayHaveGPU() {
  for (const char *Node : {"/dev/dri", "/dev/kfd", "/dev/nvidiactl", "/dev/dxg",
                           "/dev/mali0", "/dev/kgsl-3d0"})
    if (access(Node, F_OK) == 0)
      return true;
  return false;
}

static const char *nameOfStandard(const Selector &Pick) {
  return Pick.__plain == sycl::default_selector_v ? "default_selector_v"
         : Pick.__plain == sycl::cpu_selector_v   ? "cpu_selector_v"
         : Pick.__plain == sycl::gpu_selector_v   ? "gpu_selector_v"
         : Pick.__plain == sycl::accelerator_selector_v
             ? "accelerator_selector_v"
             : nullptr;
}

static bool isWorthStarting(const BackendSlot &Backend, const Selector &Pick,
                            const Best &SoFar) {
  const bool WantsCPU = Pick.__plain == sycl::cpu_selector_v;
  if (WantsCPU && (Backend.Target == scythe::image::Target::NVPTX ||
                   Backend.Target == scythe::image::Target::AMDGCN))
    return false;
  if (!SoFar.Device || coverageOf(*SoFar.Device) != Coverage::All)
    return true;
  return SoFar.Device->Info.Kind != DeviceKind::GPU && !WantsCPU &&
         machineMayHaveGPU();
}

[[noreturn]] static void raiseNoDevice(const Selector &Pick) {
  const char *Name = nameOfStandard(Pick);
  const DeviceFilter &Filter = DeviceFilter::fromEnvironment();
  std::string Text =
      std::string("no device matches ") + (Name ? Name : "the selector");
  if (!Filter.text().empty())
    Text += " under ONEAPI_DEVICE_SELECTOR='" + Filter.text() + "'";
  for (BackendSlot *Backend : backends()) {
    if (!Filter.mayAccept(Backend->Name))
      continue;
    const std::string Prefix = std::string("\n  ") + Backend->Name + ": ";
    for (const DeviceImpl *Device : Backend->devices())
      Text += Prefix + "the selector rejects " + Device->describe();
    for (const std::string &Note : Backend->notes())
      Text += Prefix + Note;
  }
  raise(errc::runtime, Text + "\nRun sycl-ls --verbose to see the devices.");
}

static DeviceImpl &choose(const Selector &Pick) {
  const bool IsStandard = nameOfStandard(Pick) != nullptr;
  Best Found;
  for (BackendSlot *Backend : backends())
    if (!IsStandard ||
        (hasImagesFor(*Backend) && isWorthStarting(*Backend, Pick, Found)))
      Found.consider(*Backend, Pick);
  // A launch on a device without an image says how to rebuild the program.
  for (BackendSlot *Backend : backends())
    if (IsStandard && !Found.Device && isWorthStarting(*Backend, Pick, Found))
      Found.consider(*Backend, Pick);
  if (!Found.Device)
    raiseNoDevice(Pick);
  return *Found.Device;
}

int __scythe::__aspect_selector::operator()(const sycl::device &Device) const {
  const auto Has = [&](sycl::aspect Aspect) { return Device.has(Aspect); };
  return std::all_of(__required.begin(), __required.end(), Has) &&
                 std::none_of(__denied.begin(), __denied.end(), Has)
             ? sycl::default_selector_v(Device)
             : -1;
}

namespace sycl {

int default_selector_v(const device &Candidate) {
  const auto &Device = implOf<DeviceImpl>(Candidate);
  const int ForKind = Device.Info.Kind == DeviceKind::GPU   ? 500
                      : Device.Info.Kind == DeviceKind::CPU ? 300
                                                            : 100;
  const int ForDriver = Device.Platform->Backend.Id == backend::opencl ? 0 : 50;
  return 1000 * static_cast<int>(coverageOf(Device)) + ForKind + ForDriver;
}

int cpu_selector_v(const device &Device) {
  return Device.is_cpu() ? default_selector_v(Device) : -1;
}
int gpu_selector_v(const device &Device) {
  return Device.is_gpu() ? default_selector_v(Device) : -1;
}
int accelerator_selector_v(const device &Device) {
  return Device.is_accelerator() ? default_selector_v(Device) : -1;
}

device::device(const Selector &Pick) : device(share(choose(Pick))) {}
platform::platform(const Selector &Pick)
    : platform(share(*choose(Pick).Platform)) {}

} // namespace sycl
