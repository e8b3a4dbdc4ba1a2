//===- GPUDevice.cpp - A CUDA or HIP device -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUDevice.h"
#include "GPUProgram.h"
#include "GPUStream.h"
#include <unistd.h>

namespace scythe::runtime::gpu {

GPUDevice::GPUDevice(const Driver &Calls, int Ordinal,
                     const AttributeNumbers &Numbers)
    : Calls(Calls), Ordinal(Ordinal) {
  char Name[256] = {};
  Calls.check(Calls.getName(Name, sizeof(Name) - 1, Ordinal), "name a device");
  Info.Name = Name;
  std::size_t Bytes = 0;
  Calls.check(Calls.getMemorySize(&Bytes, Ordinal), "measure device memory");
  Info.GlobalMemoryBytes = Info.MaxAllocationBytes = Bytes;

  Info.ComputeUnits = attribute(Numbers.ComputeUnits);
  Info.ClockMHz = attribute(Numbers.ClockKHz) / 1000;
  Info.CacheBytes = attribute(Numbers.CacheBytes);
  Info.CacheLineBytes = 128;
  Info.LocalMemoryBytes = attribute(Numbers.LocalMemoryBytes);
  Info.MaxParameterBytes = 4096;
  Info.MaxGroupItems = attribute(Numbers.MaxGroupItems);
  for (int D = 0; D < 3; ++D) {
    Info.MaxGroupSize[D] = attribute(Numbers.MaxGroupSizeX + D);
    MaxGroups[D] = attribute(Numbers.MaxGroupsX + D);
    if (!Info.MaxGroupSize[D] || !MaxGroups[D])
      throw Error(Error::Runtime, "the driver gives no launch limits for " +
                                      Info.Name + "; update it");
  }
  // Kernels hold the id of a work-group in an int.
  Info.MaxGroupsAlong = INT32_MAX;
  Info.TimerResolutionNs = 1000;
  Info.SubGroupSizes = {attribute(Numbers.SubGroupSize)};
  Info.HasFP16 = Info.HasFP64 = Info.HasAtomic64 = Info.KnowsFreeBytes = true;
  Info.HasECC = attribute(Numbers.HasECC);
  Info.HasSharedAllocations = attribute(Numbers.HasManagedMemory);
  CanPrefetch = attribute(Numbers.HasConcurrentManagedAccess);
  Info.HasConcurrentAtomics = CanPrefetch && attribute(Numbers.HasHostAtomics);
}

unsigned GPUDevice::attribute(int Number) const {
  int Value = 0;
  return Calls.getAttribute(&Value, Number, Ordinal) == Success ? Value : 0;
}

static std::uint64_t hostMemoryBytes() {
  return std::uint64_t(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

// Both drivers align every allocation to 256 bytes, the most that is asked for.
void *GPUDevice::allocate(MemoryKind Kind, std::size_t Bytes, std::size_t) {
  // Drivers grant managed memory that nothing could back.
  if (Bytes > Info.GlobalMemoryBytes + hostMemoryBytes())
    return nullptr;
  enter();
  void *Memory = nullptr;
  const Result Code =
      Kind == MemoryKind::Device ? Calls.allocateDevice(&Memory, Bytes)
      : Kind == MemoryKind::Host
          ? Calls.allocateHost(&Memory, Bytes, PortableAndMapped)
          : Calls.allocateShared(&Memory, Bytes, AttachedToAllStreams);
  if (Code == OutOfMemory)
    return nullptr;
  Calls.check(Code, "allocate memory");
  return Memory;
}

// This fails only once the driver has shut down or lost the device, and then
// the memory is gone anyway.
void GPUDevice::deallocate(MemoryKind Kind, void *Memory) noexcept {
  if (makeCurrent() == Success)
    (Kind == MemoryKind::Host ? Calls.freeHost : Calls.freeDevice)(Memory);
}

std::uint64_t GPUDevice::freeBytes() {
  std::size_t Free = 0, Total = 0;
  Calls.check(enter().getFreeMemory(&Free, &Total), "measure free memory");
  return Free;
}

std::unique_ptr<Stream> GPUDevice::createStream(bool) {
  return std::make_unique<GPUStream>(*this);
}

std::unique_ptr<Program> GPUDevice::load(const Image &Code,
                                         const void *const *) {
  return std::make_unique<GPUProgram>(*this, Code);
}

NativeHandle GPUDevice::handleOf(NativeKind Kind) {
  if (Kind != NativeKind::__context)
    return Ordinal;
  enter();
  return contextHandle();
}

std::unique_ptr<Stream> GPUDevice::adoptStream(NativeHandle Queue) {
  return std::make_unique<GPUStream>(*this, fromNative<StreamHandle>(Queue));
}

std::unique_ptr<Marker> GPUDevice::adoptMarker(NativeHandle Event) {
  return std::make_unique<GPUMarker>(*this, fromNative<EventHandle>(Event));
}

void GPUDevice::finishDefaultStream() {
  Calls.check(enter().finishStream(nullptr), "wait for the default stream");
}

} // namespace scythe::runtime::gpu
