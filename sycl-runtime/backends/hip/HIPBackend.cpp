//===- HIPBackend.cpp - AMD GPUs ------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What sets HIP apart from the CUDA driver: target names, code objects and a
/// limit on the work-items of a launch.
//===----------------------------------------------------------------------===//

#include "DriverLibrary.h"
#include "LateTeardown.h"
#include "backends/gpu/GPUDevice.h"
#include <algorithm>
#include <optional>

namespace scythe::runtime {
namespace {

using namespace gpu;

class HIPDriver final : public Driver {
public:
  HIPDriver() {
    const DriverLibrary Library({"libamdhip64.so.7", "libamdhip64.so.6",
                                 "libamdhip64.so.5",
                                 "/opt/rocm/lib/libamdhip64.so"},
                                "install ROCm's HIP runtime");
#define SCYTHE_GPU_FUNCTION(Member, CUDA, HIP, ...)                            \
  Library.require(Member, #HIP);
#include "backends/gpu/DriverFunctions.def"
    Library.require(setDevice, "hipSetDevice");
    Library.require(loadModule, "hipModuleLoadData");
    Library.require(copyOfKind, "hipMemcpyAsync");
    Library.require(copy2D, "hipMemcpy2DAsync");
    Library.require(getErrorText, "hipGetErrorString");
    Library.lookUp(getStreamDevice, "hipGetStreamDeviceId");
    Library.lookUp(getProperties, "hipGetDevicePropertiesR0600");
    if (!getProperties)
      Library.require(getProperties, "hipGetDeviceProperties");
  }

  Result copy(void *To, const void *From, std::size_t Bytes,
              StreamHandle Stream) const override {
    return copyOfKind(To, From, Bytes, KindFromAddresses, Stream);
  }

  Result copyRows(void *To, std::size_t ToPitch, const void *From,
                  std::size_t FromPitch, std::size_t RowBytes, std::size_t Rows,
                  StreamHandle Stream) const override {
    return copy2D(To, ToPitch, From, FromPitch, RowBytes, Rows,
                  KindFromAddresses, Stream);
  }

  std::string describe(Result Code) const override {
    return "HIP error " + std::to_string(Code) + ": " + getErrorText(Code);
  }

  /// Such as "gfx90a:sramecc+:xnack-". HIP has no attribute or call for it. It
  /// is only in hipDeviceProp_t, at an offset that differs between releases, so
  /// it is searched for after the device's name.
  std::string targetId(int Ordinal) const {
    constexpr std::size_t NameBytes = 256, AmpleBytes = 8192;
    std::string Properties(AmpleBytes, '\0');
    check(getProperties(Properties.data(), Ordinal), "query a device");
    const std::size_t Start = Properties.find("gfx", NameBytes);
    if (Start == std::string::npos)
      throw Error(Error::Runtime, "HIP does not name the GPU's architecture");
    return Properties.substr(Start, Properties.find('\0', Start) - Start);
  }

  Result (*setDevice)(int) = nullptr;
  int (*getStreamDevice)(StreamHandle) = nullptr;
  Result (*loadModule)(ModuleHandle *, const void *) = nullptr;

private:
  static constexpr int KindFromAddresses = 4;

  Result (*copy2D)(void *, std::size_t, const void *, std::size_t, std::size_t,
                   std::size_t, int, StreamHandle) = nullptr;
  Result (*copyOfKind)(void *, const void *, std::size_t, int,
                       StreamHandle) = nullptr;
  const char *(*getErrorText)(Result) = nullptr;
  Result (*getProperties)(void *, int) = nullptr;
};

constexpr AttributeNumbers HIPAttributes = {/*ComputeUnits=*/63,
                                            /*ClockKHz=*/5,
                                            /*CacheBytes=*/19,
                                            /*LocalMemoryBytes=*/74,
                                            /*MaxGroupItems=*/56,
                                            /*MaxGroupSizeX=*/26,
                                            /*MaxGroupsX=*/29,
                                            /*SubGroupSize=*/87,
                                            /*HasECC=*/0,
                                            /*HasManagedMemory=*/24,
                                            /*HasConcurrentManagedAccess=*/9,
                                            /*HasHostAtomics=*/15};

/// As major * 100 + minor: the first release with the printf that kernels use.
constexpr int OldestHIP = 507;

std::string_view processorOf(std::string_view TargetId) {
  return TargetId.substr(0, TargetId.find(':'));
}

class HIPDevice final : public GPUDevice {
public:
  HIPDevice(const HIPDriver &HIP, int Ordinal, int DriverVersion)
      : GPUDevice(HIP, Ordinal, HIPAttributes), HIP(HIP),
        DriverVersion(DriverVersion) {
    Info.Vendor = Info.PlatformVendor = "AMD Corporation";
    Info.VendorId = 0x1002;
    Info.Version = HIP.targetId(Ordinal);
    Info.DriverVersion = Info.PlatformVersion =
        "HIP " + std::to_string(DriverVersion / 100) + "." +
        std::to_string(DriverVersion % 100);
    Info.PlatformName = "AMD HIP";
    Info.TargetName = "amd_gpu_" + std::string(processorOf(Info.Version));
    // The attribute only says whether managed memory moves. Where it cannot,
    // HIP gives host memory that the GPU reaches.
    Info.HasSharedAllocations = true;
  }

  Result makeCurrent() override { return HIP.setDevice(Ordinal); }

  // A stream can wait for an event of any device.
  bool serves(NativeKind Kind, NativeHandle Object) override {
    return Kind != NativeKind::__queue || !Object || !HIP.getStreamDevice ||
           HIP.getStreamDevice(fromNative<StreamHandle>(Object)) == Ordinal;
  }

  ImageFit fit(const Image &Code) const override {
    if (Code.target() != image::Target::AMDGCN)
      return {};
    // The device must have each setting, such as ":xnack+", that is named.
    const std::string_view Arch = Code.arch();
    unsigned Rank = processorOf(Arch) == processorOf(Info.Version);
    for (std::size_t At = Arch.find(':'); Rank && At != Arch.npos;) {
      const std::size_t Next = Arch.find(':', At + 1);
      Rank = Info.Version.find(Arch.substr(At, Next - At)) == std::string::npos
                 ? 0
                 : Rank + 1;
      At = Next;
    }
    if (!Rank)
      return {0, "it is for " + std::string(Arch) + ", but this GPU is " +
                     Info.Version};
    if (DriverVersion < OldestHIP)
      return {0, "it needs HIP 5.7, but the driver is " + Info.DriverVersion +
                     "; update ROCm"};
    return {Rank, {}};
  }

  ModuleHandle loadModule(const Image &Code, unsigned) override {
    ModuleHandle Module = nullptr;
    if (const Result Failure = HIP.loadModule(&Module, Code.code().data()))
      throw Error(Error::Build, "the driver cannot load the code object (" +
                                    HIP.describe(Failure) + ")");
    return Module;
  }

  std::unique_ptr<Device> inContext(NativeHandle) override {
    throw Error(Error::FeatureNotSupported, "HIP has no contexts");
  }

  void explainRefusal(const Kernel &Code, Result Answer) const override {
    if (Answer == IllegalState && (Code.Compiled->Flags & image::UsesPrintf) &&
        !attribute(HIPAttributes.HasHostAtomics))
      throw Error(Error::FeatureNotSupported,
                  "printf needs PCIe atomics, which this GPU's slot or virtual "
                  "machine lacks; use sycl::stream");
  }

  // A dispatch counts each dimension's work-items in 32 bits.
  Size3 maxGroups(const Size3 &GroupSize) const override {
    Size3 Limit = GPUDevice::maxGroups(GroupSize);
    for (int D = 0; D < 3; ++D)
      Limit[D] = std::min(Limit[D], UINT32_MAX / GroupSize[D]);
    return Limit;
  }

private:
  const HIPDriver &HIP;
  const int DriverVersion;
};

} // namespace

Discovery discoverHIP() {
  static std::optional<HIPDriver> Loaded;
  int Count = 0;
  // Starting may load more libraries.
  postponeExitHandlersOfLoaded([&] { Count = Loaded.emplace().start(); });
  const HIPDriver &HIP = *Loaded;
  int Version = 0; // Ends in five digits of patch level.
  HIP.check(HIP.getVersion(&Version), "read the driver's version");
  Discovery Found;
  for (int Ordinal = 0; Ordinal < Count; ++Ordinal)
    Found.Devices.push_back(
        std::make_unique<HIPDevice>(HIP, Ordinal, Version / 100000));
  return Found;
}

} // namespace scythe::runtime
