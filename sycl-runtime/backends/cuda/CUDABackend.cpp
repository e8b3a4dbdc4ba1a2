//===- CUDABackend.cpp - NVIDIA GPUs --------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What sets the CUDA driver apart from HIP: contexts, and compiling PTX.
//===----------------------------------------------------------------------===//

#include "CUDAGraph.h"
#include "CUDATexture.h"
#include "DriverLibrary.h"
#include "LateTeardown.h"
#include "backends/gpu/GPUDevice.h"
#include <cstdlib>

namespace scythe::runtime {
namespace {

using namespace gpu;
using ContextHandle = struct OpaqueContext *;

/// CUDA_MEMCPY2D.
struct Copy2D {
  struct Side {
    Side(const void *Start, std::size_t Pitch) : Start(Start), Pitch(Pitch) {}

    std::size_t X = 0, Y = 0;
    int MemoryType = 4; // Unified: the driver finds out.
    const void *Host = nullptr, *Start, *Array = nullptr;
    std::size_t Pitch;
  } From, To;
  std::size_t RowBytes, Rows;
};

class CUDADriver final : public Driver {
public:
  CUDADriver() {
    const DriverLibrary Library({"libcuda.so.1"}, "install the NVIDIA driver");
#define SCYTHE_GPU_FUNCTION(Member, CUDA, HIP, ...)                            \
  Library.require(Member, #CUDA);
#include "backends/gpu/DriverFunctions.def"
    Library.require(retainContext, "cuDevicePrimaryCtxRetain");
    Library.require(getContext, "cuCtxGetCurrent");
    Library.require(setContext, "cuCtxSetCurrent");
    Library.require(loadModule, "cuModuleLoadDataEx");
    Library.require(setFunctionAttribute, "cuFuncSetAttribute");
    Library.require(copyAnywhere, "cuMemcpyAsync");
    Library.require(copy2D, "cuMemcpy2DAsync_v2");
    Library.require(getErrorText, "cuGetErrorString");
    Library.require(getStreamContext, "cuStreamGetCtx");
    Library.require(getContextDevice, "cuCtxGetDevice");
    Graphs.load(Library);
    Textures.load(Library);
    // See test/Workarounds/Drivers/cuda-shuts-down-early.test.
    postponeExitHandlers(reinterpret_cast<const void *>(init));
  }

  Result copy(void *To, const void *From, std::size_t Bytes,
              StreamHandle Stream) const override {
    return copyAnywhere(To, From, Bytes, Stream);
  }

  Result copyRows(void *To, std::size_t ToPitch, const void *From,
                  std::size_t FromPitch, std::size_t RowBytes, std::size_t Rows,
                  StreamHandle Stream) const override {
    const Copy2D Details = {{From, FromPitch}, {To, ToPitch}, RowBytes, Rows};
    return copy2D(&Details, Stream);
  }

  std::string describe(Result Code) const override {
    const char *Text = nullptr;
    getErrorText(Code, &Text);
    return "CUDA error " + std::to_string(Code) + ": " +
           (Text ? Text : "unknown");
  }

  Result (*retainContext)(ContextHandle *, int) = nullptr;
  Result (*getContext)(ContextHandle *) = nullptr;
  Result (*setContext)(ContextHandle) = nullptr;
  Result (*getContextDevice)(int *) = nullptr;
  Result (*getStreamContext)(StreamHandle, ContextHandle *) = nullptr;
  cuda::GraphFunctions Graphs;
  cuda::TextureFunctions Textures;
  Result (*loadModule)(ModuleHandle *, const void *, unsigned, const int *,
                       std::uintptr_t *) = nullptr;
  Result (*setFunctionAttribute)(FunctionHandle, int, int) = nullptr;

private:
  Result (*copyAnywhere)(void *, const void *, std::size_t,
                         StreamHandle) = nullptr;
  Result (*copy2D)(const Copy2D *, StreamHandle) = nullptr;
  Result (*getErrorText)(Result, const char **) = nullptr;
};

constexpr AttributeNumbers CUDAAttributes = {/*ComputeUnits=*/16,
                                             /*ClockKHz=*/13,
                                             /*CacheBytes=*/38,
                                             /*LocalMemoryBytes=*/97,
                                             /*MaxGroupItems=*/1,
                                             /*MaxGroupSizeX=*/2,
                                             /*MaxGroupsX=*/5,
                                             /*SubGroupSize=*/10,
                                             /*HasECC=*/32,
                                             /*HasManagedMemory=*/83,
                                             /*HasConcurrentManagedAccess=*/89,
                                             /*HasHostAtomics=*/86};
constexpr int RegistersPerBlock = 12, CapabilityMajor = 75,
              CapabilityMinor = 76, UsesHostPageTables = 100,
              ThreadsPerUnit = 39, SharedBytesPerUnit = 81,
              ReservedSharedBytes = 111;
/// The limits for two and for three dimensions follow.
constexpr int MaxTextureWidth = 21;

/// Versions are major * 10 + minor.
std::string dotted(unsigned Version) {
  return std::to_string(Version / 10) + "." + std::to_string(Version % 10);
}

/// The newest PTX that a driver reads. PTX skipped one release of CUDA 12.
unsigned newestPTX(unsigned CUDA) {
  if (CUDA >= 126 && CUDA < 130)
    return CUDA - 41;
  return CUDA >= 110 ? CUDA - 40 : CUDA >= 100 ? CUDA - 37 : CUDA - 30;
}

/// What follows an image's PTX, if anything does.
const char *machineCodeOf(const Image &Code) {
  const std::string_view Bytes = Code.code();
  const std::size_t Start = Bytes.find_first_not_of('\0', Bytes.find('\0'));
  return Start == std::string_view::npos ? nullptr : &Bytes[Start];
}

class CUDADevice final : public GPUDevice {
public:
  CUDADevice(const CUDADriver &CUDA, int Ordinal, unsigned DriverVersion)
      : GPUDevice(CUDA, Ordinal, CUDAAttributes), CUDA(CUDA),
        Capability(attribute(CapabilityMajor) * 10 +
                   attribute(CapabilityMinor)),
        DriverVersion(DriverVersion), NewestPTX(newestPTX(DriverVersion)) {
    Info.Vendor = Info.PlatformVendor = "NVIDIA Corporation";
    Info.VendorId = 0x10de;
    Info.Version = dotted(Capability);
    Info.DriverVersion = Info.PlatformVersion = "CUDA " + dotted(DriverVersion);
    Info.PlatformName = "NVIDIA CUDA";
    Info.TargetName = "nvidia_gpu_sm_" + std::to_string(Capability);
    // A GPU that shares the host's page tables reads the source later.
    Info.StagesHostSources = !attribute(UsesHostPageTables);
    Info.PrefersPinnedMemory = Info.StagesHostSources;
    CanLimitRegisters = Info.SpecializesArguments = true;
    Info.HasTextures = true;
    for (int Dims = 1, Number = MaxTextureWidth; Dims <= 3; ++Dims)
      for (int D = 0; D < Dims; ++D)
        Info.MaxImageSizes[Dims - 1][D] = attribute(Number++);
    const char *Loading = std::getenv("CUDA_MODULE_LOADING");
    Info.LoadsAhead = !Loading || std::string_view(Loading) != "LAZY";
  }

  Result makeCurrent() override {
    ContextHandle Wanted = Context.load(std::memory_order_acquire);
    if (!Wanted) {
      // Threads that race here get the same context, which is never released.
      if (const Result Code = CUDA.retainContext(&Wanted, Ordinal))
        return Code;
      Context.store(Wanted, std::memory_order_release);
    }
    ContextHandle Current = nullptr;
    CUDA.getContext(&Current);
    return Current == Wanted ? Success : CUDA.setContext(Wanted);
  }

  // A stream can wait for an event of any device.
  bool serves(NativeKind Kind, NativeHandle Object) override {
    ContextHandle Found = nullptr;
    if (Kind == NativeKind::__queue) {
      enter();
      CUDA.check(
          CUDA.getStreamContext(fromNative<StreamHandle>(Object), &Found),
          "query a stream");
      return Found == Context;
    }
    if (Kind != NativeKind::__context)
      return true;
    int Owner = -1;
    CUDA.getContext(&Found);
    if (CUDA.setContext(fromNative<ContextHandle>(Object)) == Success)
      CUDA.getContextDevice(&Owner);
    CUDA.setContext(Found);
    return Owner == Ordinal;
  }

  std::unique_ptr<GraphRecorder> createGraphRecorder() override {
    return cuda::createGraphRecorder(*this, CUDA.Graphs);
  }

  std::unique_ptr<Texture>
  createTexture(const __scythe_texels &Layout) override {
    return cuda::createTexture(*this, CUDA.Textures, Layout);
  }

  std::unique_ptr<Device> inContext(NativeHandle Given) override {
    auto Twin = std::make_unique<CUDADevice>(CUDA, Ordinal, DriverVersion);
    Twin->Context = fromNative<ContextHandle>(Given);
    return Twin;
  }

  ImageFit fit(const Image &Code) const override {
    if (Code.target() != image::Target::NVPTX ||
        Code.arch().substr(0, 3) != "sm_")
      return {};
    char *Suffix = nullptr;
    const unsigned Needed = std::strtoul(Code.arch().data() + 3, &Suffix, 10);
    // PTX runs on later chips, except "a" for one chip and "f" for one family.
    if (Needed > Capability || (*Suffix == 'a' && Needed != Capability) ||
        (*Suffix == 'f' && Needed / 10 != Capability / 10))
      return {0, "it is for " + std::string(Code.arch()) +
                     ", but this GPU is sm_" + std::to_string(Capability)};
    if (Code.codeVersion() > NewestPTX)
      return {0, "it needs PTX " + dotted(Code.codeVersion()) +
                     ", but the driver (" + Info.DriverVersion +
                     ") reads only up to " + dotted(NewestPTX) +
                     "; update the driver"};
    return {2 * Needed + (*Suffix != '\0'),
            {},
            0,
            /*NeedsBuild=*/!machineCodeOf(Code)};
  }

  ModuleHandle loadModule(const Image &Code, unsigned GroupItems) override {
    // The driver refuses machine code for another chip or a later CUDA.
    ModuleHandle Module = nullptr;
    const char *Binary = machineCodeOf(Code);
    if (Binary && !GroupItems &&
        CUDA.loadModule(&Module, Binary, 0, nullptr, nullptr) == Success)
      return Module;

    constexpr int ErrorLog = 5, ErrorLogBytes = 6, MaxRegisters = 0;
    char Log[1024] = {};
    const int Options[] = {ErrorLog, ErrorLogBytes, MaxRegisters};
    std::uintptr_t Values[] = {
        reinterpret_cast<std::uintptr_t>(Log), sizeof(Log) - 1,
        GroupItems ? attribute(RegistersPerBlock) / GroupItems : 0};
    if (const Result Failure = CUDA.loadModule(
            &Module, Code.code().data(), GroupItems ? 3 : 2, Options, Values))
      throw Error(Error::Build, "the driver cannot load the PTX (" +
                                    CUDA.describe(Failure) + ")" +
                                    (*Log ? "\n" : "") + Log);
    return Module;
  }

  // Without this, a kernel gets at most 48 KiB.
  void allowLocalMemory(FunctionHandle Function, int Bytes) override {
    constexpr int MaxDynamicSharedBytes = 8;
    CUDA.check(
        CUDA.setFunctionAttribute(Function, MaxDynamicSharedBytes, Bytes),
        "reserve local memory");
  }

  // Tree reductions, such as Kokkos's, read up to half a sub-group's elements
  // past their accessor and drop the values. Only NVIDIA's GPUs trap on that,
  // so they get that much more, as far as it keeps no group from running.
  std::uint64_t localBytesToRequest(const Kernel &Code,
                                    std::uint64_t GroupItems,
                                    std::uint64_t Bytes) const override {
    constexpr std::uint64_t HalfWarp = 16, Granule = 256;
    const std::uint64_t Fixed = Code.Compiled->StaticLocalBytes + ReservedBytes;
    const std::uint64_t Others = Fixed + Granule;
    const std::uint64_t Groups = std::max<std::uint64_t>(
        std::min(UnitThreads / GroupItems, UnitBytes / (Bytes + Fixed)), 1);
    const std::uint64_t Room =
        std::min(UnitBytes / Groups, Info.LocalMemoryBytes + ReservedBytes);
    if (Room <= Bytes + Others)
      return Bytes;
    return std::min(Bytes + Bytes * HalfWarp / GroupItems, Room - Others);
  }

private:
  NativeHandle contextHandle() const override {
    return reinterpret_cast<NativeHandle>(Context.load());
  }

  const CUDADriver &CUDA;
  const unsigned Capability, DriverVersion, NewestPTX;
  const std::uint64_t UnitThreads = attribute(ThreadsPerUnit),
                      UnitBytes = attribute(SharedBytesPerUnit),
                      ReservedBytes = attribute(ReservedSharedBytes);
  /// The primary one, unless the program gave another.
  std::atomic<ContextHandle> Context{nullptr};
};

} // namespace

Discovery discoverCUDA() {
  static const CUDADriver CUDA;
  const int Count = CUDA.start();
  int Version = 0;
  CUDA.check(CUDA.getVersion(&Version), "read the driver's version");
  Discovery Found;
  for (int Ordinal = 0; Ordinal < Count; ++Ordinal)
    Found.Devices.push_back(std::make_unique<CUDADevice>(
        CUDA, Ordinal, Version / 1000 * 10 + Version % 1000 / 10));
  return Found;
}

} // namespace scythe::runtime
