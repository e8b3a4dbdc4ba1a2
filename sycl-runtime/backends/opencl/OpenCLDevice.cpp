//===- OpenCLDevice.cpp - Platforms and devices ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenCLDevice.h"
#include "CPUDrivers.h"
#include "OpenCLProgram.h"
#include "OpenCLStream.h"
#include <algorithm>
#include <cstdlib>

namespace scythe::runtime::opencl {

ContextHandle Platform::context() {
  std::call_once(Created, [&] {
    if (Context)
      return;
    Status Code = Success;
    Context = Calls.CreateContext(nullptr, Devices.size(), Devices.data(),
                                  nullptr, nullptr, &Code);
    check(Code, "create a context");
  });
  return Context;
}

OpenCLDevice::OpenCLDevice(std::shared_ptr<Platform> Owner, DeviceHandle Handle)
    : Calls(Owner->Calls), Handle(Handle), Owner(std::move(Owner)),
      Extensions(' ' + text(Query::Extensions) + ' ') {
  const std::string Languages = text(Query::ILVersions);
  for (unsigned Minor = 0; Minor <= 9; ++Minor)
    if (Languages.find("SPIR-V_1." + std::to_string(Minor)) !=
        std::string::npos)
      NewestSPIRV = 10 + Minor;
  describeIdentity();
  describeLimits();
  describeArithmetic();
  for (const auto Create : {createIntelUSM, createSVM, createBufferAddresses})
    if (!Memory)
      Memory = Create(*this);
  if (Memory)
    Memory->describe(Info);
  Info.HasConcurrentAtomics = Info.HasHostAtomics && Info.HasSharedAtomics;
}

bool OpenCLDevice::hasExtension(const std::string &Name) const {
  return Extensions.find(' ' + Name + ' ') != std::string::npos;
}

void OpenCLDevice::describeIdentity() {
  const Bits Type = value<Bits>(Query::DeviceType);
  Info.Kind = Type & GPUDevice   ? DeviceKind::GPU
              : Type & CPUDevice ? DeviceKind::CPU
                                 : DeviceKind::Accelerator;
  Info.Name = text(Query::DeviceName);
  Info.Vendor = text(Query::DeviceVendor);
  Info.Version = text(Query::DeviceVersion);
  Info.DriverVersion = text(Query::DriverVersion);
  Info.VendorId = value<unsigned>(Query::VendorId);
  const auto OfPlatform = [&](Query What) {
    return queryText(Calls.GetPlatformInfo, Owner->Handle, What);
  };
  Info.PlatformName = OfPlatform(Query::PlatformName);
  Info.PlatformVendor = OfPlatform(Query::PlatformVendor);
  Info.PlatformVersion = OfPlatform(Query::PlatformVersion);
  Info.PlatformKey = Owner.get();
  Info.TargetName = "spir64";
}

void OpenCLDevice::describeLimits() {
  Info.ComputeUnits = value<unsigned>(Query::ComputeUnits);
  Info.ClockMHz = value<unsigned>(Query::ClockMHz);
  Info.CacheLineBytes = value<unsigned>(Query::CacheLineBytes);
  Info.VectorBytes = value<unsigned>(Query::VectorBytes);
  Info.GlobalMemoryBytes = value<std::uint64_t>(Query::GlobalMemoryBytes);
  Info.MaxAllocationBytes = value<std::uint64_t>(Query::MaxAllocationBytes);
  Info.CacheBytes = value<std::uint64_t>(Query::CacheBytes);
  Info.LocalMemoryBytes = value<std::uint64_t>(Query::LocalMemoryBytes);
  Info.MaxParameterBytes = value<std::size_t>(Query::MaxParameterBytes);
  Info.MaxGroupItems = value<std::size_t>(Query::MaxGroupItems);
  Info.TimerResolutionNs = value<std::size_t>(Query::TimerResolution);
  const auto Sizes = [&](Query What) {
    return queryArray<std::size_t>(Calls.GetDeviceInfo, Handle, What);
  };
  std::vector<std::size_t> Dimensions = Sizes(Query::MaxGroupSize);
  Dimensions.resize(3, 1);
  std::copy(Dimensions.begin(), Dimensions.end(), Info.MaxGroupSize.begin());

  // Programs take the largest size for the default one, and the group
  // algorithms need a power of two.
  for (const std::size_t Size : Sizes(Query::SubGroupSizes))
    if (Size && Size <= CompiledSubGroupSize && !(Size & (Size - 1)))
      Info.SubGroupSizes.push_back(Size);
  std::sort(Info.SubGroupSizes.begin(), Info.SubGroupSizes.end());

  if (Info.SubGroupSizes.empty())
    Info.SubGroupSizes = {1};

  // Drivers count groups in 32 bits, and not all of them check.
  Info.MaxGroups = Info.MaxGroupsAlong = UINT32_MAX;
  Info.HasECC = value<unsigned>(Query::HasECC);
}

void OpenCLDevice::describeArithmetic() {
  Info.HasFP16 = true; // Our SPIR-V computes halves in float.
  Info.HasFP64 = hasExtension("cl_khr_fp64");
  Info.HasAtomic64 = hasExtension("cl_khr_int64_base_atomics") &&
                     hasExtension("cl_khr_int64_extended_atomics");
  const auto Floats = [&](Query What) {
    const Bits Has = value<Bits>(What);
    FloatSupport Result;
    Result.Denormals = Has & 1;
    Result.RoundsToZero = Has & 8;
    Result.RoundsToInfinity = Has & 0x10;
    Result.FMA = Has & 0x20;
    return Result;
  };
  Info.Floats = Floats(Query::FloatFeatures);
  Info.Doubles = Floats(Query::DoubleFeatures);
  const auto Orders = [&](Query What) {
    OrderSupport Result;
    // OpenCL 2 has no such query, since it requires them all.
    if (const Bits Has = value<Bits>(What)) {
      Result.AcquireRelease = Has & 2;
      Result.SequentiallyConsistent = Has & 4;
      Result.DeviceScope = Has & 0x20;
      Result.SystemScope = Has & 0x40;
    }
    return Result;
  };
  Info.Atomics = Orders(Query::AtomicFeatures);
  Info.Fences = Orders(Query::FenceFeatures);
}

std::string OpenCLDevice::obstacle() const {
  if (!NewestSPIRV)
    return "its driver takes no SPIR-V; use one that does, such as PoCL 7 or "
           "Intel's";
  if (!Memory)
    return "its driver lacks cl_intel_unified_shared_memory, shared virtual "
           "memory and cl_ext_buffer_device_address, without one of which "
           "kernels cannot take pointers";
  if (value<unsigned>(Query::AddressBits) != 64)
    return "its addresses do not have 64 bits";
  return {};
}

void *OpenCLDevice::allocateAligned(MemoryKind Kind, std::size_t Bytes) {
  if (Kind != MemoryKind::Host || Info.HasHostAllocations)
    return Memory->allocate(Kind, Bytes);
  void *Block = nullptr;
  return posix_memalign(&Block, DriverAlignment, Bytes) ? nullptr : Block;
}

void *OpenCLDevice::allocate(MemoryKind Kind, std::size_t Bytes,
                             std::size_t Alignment) {
  if (Alignment <= DriverAlignment)
    return allocateAligned(Kind, Bytes);

  auto *Block =
      Bytes > SIZE_MAX - Alignment
          ? nullptr
          : static_cast<char *>(allocateAligned(Kind, Bytes + Alignment));
  const std::size_t Skip = -reinterpret_cast<std::uintptr_t>(Block) % Alignment;
  if (Skip) {
    const std::lock_guard Guard(PaddingLock);
    PaddedBlocks.emplace(Block + Skip, Block);
  }
  return Block + Skip;
}

void OpenCLDevice::deallocate(MemoryKind Kind, void *Block) noexcept {
  {
    const std::lock_guard Guard(PaddingLock);
    if (const auto Padded = PaddedBlocks.extract(Block))
      Block = Padded.mapped();
  }
  if (Kind != MemoryKind::Host || Info.HasHostAllocations)
    Memory->deallocate(Block);
  else
    std::free(Block);
}

std::unique_ptr<Stream> OpenCLDevice::createStream(bool Profiled) {
  return std::make_unique<OpenCLStream>(*this, Profiled);
}

ImageFit OpenCLDevice::fit(const Image &Code) const {
  if (Code.target() != image::Target::SPIRV)
    return {};
  const auto TooOld = [&](unsigned Needed, const char *For) {
    const auto Name = [](unsigned Version) {
      return std::to_string(Version / 10) + '.' + std::to_string(Version % 10);
    };
    return "it needs SPIR-V " + Name(Needed) + For +
           ", but the driver reads only up to " + Name(NewestSPIRV) +
           "; update the driver";
  };
  if (Code.codeVersion() > NewestSPIRV)
    return {0, Code.isSupplement() ? "" : TooOld(Code.codeVersion(), "")};

  ImageFit Fit = {1, {}, 0, /*NeedsBuild=*/true};
  if (NewestSPIRV < 13) {
    Fit.NotFlagged = image::NeedsSPIRV13;
    Fit.Obstacle = TooOld(13, " for its sub-group functions");
  }
  if (!Code.isSupplement())
    return Fit;
  Fit.Rank = 2;
  if (isMesa())
    return Code.arch() == image::MesaArch ? Fit : ImageFit();
  if (Code.arch() == image::CPUDriverArch && Info.Kind == DeviceKind::CPU) {
    Fit.OnlyFlagged = isPoCL(Info) ? image::ForPoCL : image::ForIntelCPU;
    return Fit;
  }
  constexpr unsigned IntelVendorId = 0x8086;
  const bool IsIntelGPU =
      Info.Kind == DeviceKind::GPU && Info.VendorId == IntelVendorId &&
      Info.SubGroupSizes.back() == CompiledSubGroupSize &&
      hasExtension("cl_intel_subgroups") &&
      hasExtension("cl_intel_subgroups_long") && hasExtension("cl_khr_fp16");
  return Code.arch() == image::IntelGPUArch && IsIntelGPU ? Fit : ImageFit();
}

std::unique_ptr<Program> OpenCLDevice::load(const Image &Code,
                                            const void *const *) {
  return std::make_unique<OpenCLProgram>(*this, Code);
}

/// Calls clGetPlatformIDs or clGetDeviceIDs.
template <class Handle, class Lister, class... Keys>
static std::vector<Handle> list(Lister List, Keys... Key) {
  unsigned Count = 0;
  if (List(Key..., 0, nullptr, &Count) != Success || !Count)
    return {};
  std::vector<Handle> Handles(Count);
  check(List(Key..., Count, Handles.data(), nullptr), "list the devices");
  return Handles;
}

static void discoverOn(const Driver &Loader, PlatformHandle Home,
                       Discovery &Found) {
  const auto Shared = std::make_shared<Platform>(Loader, Home);
  for (DeviceHandle Handle :
       list<DeviceHandle>(Loader.GetDeviceIDs, Home, AnyDevice)) {
    std::shared_ptr<Platform> Owner = Shared;
    auto Candidate = std::make_unique<OpenCLDevice>(Owner, Handle);
    if (const std::string Why = Candidate->obstacle(); !Why.empty()) {
      Found.Notes.push_back("skipped '" + Candidate->Info.Name + "': " + Why);
      continue;
    }
    if (!Candidate->memory().sharesContext()) {
      Owner = std::make_shared<Platform>(Loader, Home);
      Candidate = std::make_unique<OpenCLDevice>(Owner, Handle);
    }
    Owner->Devices.push_back(Handle);
    Found.Devices.push_back(std::move(Candidate));
  }
}

} // namespace scythe::runtime::opencl

scythe::runtime::Discovery scythe::runtime::discoverOpenCL() {
  using namespace opencl;
  const Driver Loader;
  loadCPUDrivers();
  Discovery Found;
  for (PlatformHandle Handle : list<PlatformHandle>(Loader.GetPlatformIDs))
    discoverOn(Loader, Handle, Found);
  if (Found.Devices.empty() && Found.Notes.empty())
    Found.Notes.emplace_back(
        "the OpenCL loader finds no device; install a driver that takes "
        "SPIR-V, such as PoCL 7, or point OCL_ICD_VENDORS at its .icd file");
  return Found;
}
