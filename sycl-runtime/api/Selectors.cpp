//===- Selectors.cpp - Choosing a device ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Starting a driver can take longer than a small program runs, so the standard
/// selectors stop at the first back end that no later one could beat.
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/DeviceFilter.h"
#include "core/Registry.h"
#include <unistd.h>

using namespace scythe::runtime;

namespace {

struct Selector {
  int score(DeviceImpl &Device) const;

  __scythe_selector Kind;
  /// For one of the program's.
  Callback Score = {};
};

/// For how many of the program's source files a device has an image.
enum class Coverage { None, Some, All };

struct Best {
  void consider(BackendSlot &Backend, const Selector &Pick) {
    for (DeviceImpl *Each : Backend.devices()) {
      const int Points = Pick.score(*Each);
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
  for (const SourceFile *File : registeredFiles()) {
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
  constexpr const char *Names[] = {nullptr, "default_selector_v",
                                   "cpu_selector_v", "gpu_selector_v",
                                   "accelerator_selector_v"};
  return Names[static_cast<unsigned>(Pick.Kind)];
}

static bool isWorthStarting(const BackendSlot &Backend, const Selector &Pick,
                            const Best &SoFar) {
  const bool WantsCPU = Pick.Kind == __scythe_selector::__cpu;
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
  if (const std::string Advice = Filter.advice(); !Advice.empty())
    Text += "\n  " + Advice;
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

int scythe::runtime::scoreOf(const DeviceImpl &Device) {
  const int ForKind = Device.Info.Kind == DeviceKind::GPU   ? 500
                      : Device.Info.Kind == DeviceKind::CPU ? 300
                                                            : 100;
  const int ForDriver = Device.Backend.Id == sycl::backend::opencl ? 0 : 50;
  return 1000 * static_cast<int>(coverageOf(Device)) + ForKind + ForDriver;
}

int Selector::score(DeviceImpl &Device) const {
  if (Kind == __scythe_selector::__custom) {
    __scythe_candidate Candidate{&Device, -1};
    Score(&Candidate);
    return Candidate.__score;
  }
  const DeviceKind Wanted = Kind == __scythe_selector::__cpu ? DeviceKind::CPU
                            : Kind == __scythe_selector::__gpu
                                ? DeviceKind::GPU
                                : DeviceKind::Accelerator;
  return Kind == __scythe_selector::__default || Device.Info.Kind == Wanted
             ? scoreOf(Device)
             : -1;
}

DeviceImpl &scythe::runtime::defaultDevice() {
  return choose({__scythe_selector::__default});
}

__scythe_status __scythe_device_select(__scythe_selector Kind,
                                       const __scythe_callback *Score,
                                       Object **Result) noexcept {
  const Selector Pick{Kind, Score ? Callback(*Score) : Callback()};
  return guarded([&] { *Result = Ref(choose(Pick)).leak(); });
}
