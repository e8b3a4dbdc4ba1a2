//===- Devices.cpp - Back ends, platforms and devices ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Devices.h"
#include "DeviceFilter.h"
#include "FloatEnvironment.h"
#include "Interop.h"
#include "Process.h"

namespace scythe::runtime {

namespace {
struct BackendTable {
  BackendSlot CUDA{"cuda", sycl::backend::ext_oneapi_cuda, image::Target::NVPTX,
                   discoverCUDA};
  BackendSlot HIP{"hip", sycl::backend::ext_oneapi_hip, image::Target::AMDGCN,
                  discoverHIP};
  BackendSlot NativeCPU{"native_cpu", sycl::backend::ext_oneapi_native_cpu,
                        image::Target::NativeCPU, discoverNativeCPU};
  BackendSlot OpenCL{"opencl", sycl::backend::opencl, image::Target::SPIRV,
                     discoverOpenCL};
  const std::array<BackendSlot *, 4> All = {&CUDA, &HIP, &NativeCPU, &OpenCL};
};
} // namespace

const std::array<BackendSlot *, 4> &backends() {
  return immortal<BackendTable>().All;
}

DeviceImpl &hostDevice() {
  BackendSlot &Host = immortal<BackendTable>().NativeCPU;
  if (Host.allDevices().empty())
    raise(errc::runtime,
          "the host's memory cannot be used: " + Host.notes().front());
  return *Host.allDevices().front();
}

void restartDevicesAfterFork() {
  for (const BackendSlot *Backend : backends())
    for (const DeviceImpl *Device : Backend->Devices)
      Device->Driver->restartAfterFork();
}

DeviceImpl::DeviceImpl(BackendSlot &Backend, std::unique_ptr<Device> From,
                       unsigned Index)
    : Object(Kind::Device), Backend(Backend), Driver(std::move(From)),
      Info(Driver->Info), Memory(*this), Index(Index),
      ForksAtStart(forkCount()) {}

static std::atomic<std::uint64_t> Contexts = 0;

ContextImpl::ContextImpl() : Object(Kind::Context), Serial(++Contexts) {}

Device &DeviceImpl::use() {
  if (!Info.UsesHostMemory)
    beginUsingDriver(ForksAtStart);
  return *Driver;
}

Interop &DeviceImpl::interop() {
  if (!use().interop())
    raise(errc::feature_not_supported, describe() + " has no native objects");
  return *Driver->interop();
}

DeviceImpl &DeviceImpl::inNativeContext(NativeHandle Context) {
  const std::lock_guard Guard(TwinsLock);
  DeviceImpl *&Twin = Twins[Context];
  if (Twin)
    return *Twin;
  if (Context == interop().handleOf(NativeKind::__context))
    return *(Twin = this);
  Twin = new DeviceImpl(Backend, interop().inContext(Context), Index);
  Twin->Platform = Platform;
  Twin->Public = this;
  return *Twin;
}

const std::vector<DeviceImpl *> &BackendSlot::allDevices() {
  std::call_once(Started, [&] {
    try {
      const DefaultFloatEnvironment ForDriver;
      Discovery Found = Discover();
      Notes = std::move(Found.Notes);
      for (std::unique_ptr<Device> &Each : Found.Devices)
        Devices.push_back(
            new DeviceImpl(*this, std::move(Each), Devices.size()));
    } catch (const Error &Cause) {
      Notes.emplace_back(Cause.what());
    }
  });
  return Devices;
}

void BackendSlot::formPlatforms() {
  const DeviceFilter &Filter = DeviceFilter::fromEnvironment();
  for (DeviceImpl *Device : allDevices()) {
    if (!Filter.accepts(Name, Device->Info.Kind, Device->Index)) {
      Notes.push_back("ONEAPI_DEVICE_SELECTOR hides " + Device->describe());
      continue;
    }
    for (PlatformImpl *Platform : Platforms)
      if (Platform->Devices[0]->Info.PlatformName ==
              Device->Info.PlatformName &&
          Platform->Devices[0]->Info.PlatformKey == Device->Info.PlatformKey)
        Device->Platform = Platform;
    if (!Device->Platform) {
      Device->Platform = Platforms.emplace_back(new PlatformImpl(*this));
      Device->Platform->DefaultContext = new ContextImpl;
    }
    Device->Platform->Devices.push_back(Device);
    Device->Platform->DefaultContext->Devices.push_back(Device);
  }
}

const std::vector<PlatformImpl *> &BackendSlot::platforms() {
  if (DeviceFilter::fromEnvironment().mayAccept(Name))
    std::call_once(Formed, &BackendSlot::formPlatforms, this);
  return Platforms;
}

std::vector<DeviceImpl *> BackendSlot::devices() {
  std::vector<DeviceImpl *> Visible;
  for (const PlatformImpl *Platform : platforms())
    Visible.insert(Visible.end(), Platform->Devices.begin(),
                   Platform->Devices.end());
  return Visible;
}

bool DeviceImpl::has(sycl::aspect Aspect) const {
  using sycl::aspect;
  switch (Aspect) {
  case aspect::cpu:
    return Info.Kind == DeviceKind::CPU;
  case aspect::gpu:
    return Info.Kind == DeviceKind::GPU;
  case aspect::accelerator:
    return Info.Kind == DeviceKind::Accelerator;
  case aspect::host_debuggable:
    return Info.RunsOnHost;
  case aspect::fp16:
    return Info.HasFP16;
  case aspect::fp64:
    return Info.HasFP64;
  case aspect::atomic64:
    return Info.HasAtomic64;
  case aspect::image:
  case aspect::ext_intel_legacy_image:
  case aspect::online_compiler:
  case aspect::online_linker:
  case aspect::queue_profiling:
  case aspect::usm_device_allocations:
  case aspect::ext_oneapi_limited_graph:
  case aspect::ext_oneapi_graph:
    return true;
  case aspect::usm_host_allocations:
    return Info.HasHostAllocations;
  case aspect::usm_shared_allocations:
    return Info.HasSharedAllocations;
  case aspect::usm_atomic_host_allocations:
    return Info.HasConcurrentAtomics || Info.HasHostAtomics;
  case aspect::usm_atomic_shared_allocations:
    return (Info.HasConcurrentAtomics || Info.HasSharedAtomics) &&
           Info.HasSharedAllocations;
  case aspect::usm_system_allocations:
    return Info.UsesHostMemory;
  case aspect::ext_intel_free_memory:
    return Info.KnowsFreeBytes;
  default:
    return false;
  }
}

const char *nameOf(sycl::aspect Aspect) {
  const auto Index = static_cast<unsigned>(Aspect);
  return Index < AspectCount ? AspectNames[Index] : "unknown";
}

} // namespace scythe::runtime
