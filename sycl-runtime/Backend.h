//===- Backend.h - What a back end provides ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The one interface between the runtime and the drivers. It knows bytes and
/// handles, not SYCL classes. Dimension 0 is the fastest. Any thread may call
/// any method. Failures are thrown as Error.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKEND_H
#define SCYTHE_SYCL_RUNTIME_BACKEND_H

#include "Error.h"
#include "Image.h"
#include "scythe/runtime_api.h"
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace scythe::runtime {

using KernelEntry = __scythe::__kernel;
using Size3 = std::array<std::uint64_t, 3>;

/// An object of a driver, as the program sees it.
using NativeHandle = std::uintptr_t;

template <class Handle> Handle fromNative(NativeHandle Native) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the program gives each as a
  // word.
  return reinterpret_cast<Handle>(Native);
}

class Interop;

enum class DeviceKind { CPU, GPU, Accelerator };
enum class MemoryKind { Host, Device, Shared };

/// What a floating-point type has besides infinities and rounding to nearest.
struct FloatSupport {
  bool Denormals = true, RoundsToZero = true, RoundsToInfinity = true,
       FMA = true;
};

/// What atomics or fences have besides relaxed order within a work-group.
struct OrderSupport {
  bool AcquireRelease = true, SequentiallyConsistent = true;
  bool DeviceScope = true, SystemScope = true;
};

struct DeviceInfo {
  DeviceKind Kind = DeviceKind::GPU;
  std::string Name, Vendor, Version, DriverVersion;
  /// Devices with one platform name and key can use each other's host
  /// allocations.
  std::string PlatformName, PlatformVendor, PlatformVersion;
  const void *PlatformKey = nullptr;
  /// The -fsycl-targets= value for this device, such as "nvidia_gpu_sm_90".
  std::string TargetName;
  std::uint32_t VendorId = 0, ComputeUnits = 1, ClockMHz = 0;
  std::uint32_t CacheLineBytes = 64, VectorBytes = 4;
  std::uint64_t GlobalMemoryBytes = 0, MaxAllocationBytes = 0, CacheBytes = 0;
  std::uint64_t LocalMemoryBytes = 0, MaxParameterBytes = 1024;
  std::uint64_t MaxGroupItems = 1, TimerResolutionNs = 1;
  Size3 MaxGroupSize = {1, 1, 1};
  /// In one launch, and along one of its dimensions. With the largest groups,
  /// so many still have no more work-items than a size_t counts.
  std::uint64_t MaxGroups = std::uint64_t{1} << 48, MaxGroupsAlong = MaxGroups;
  /// For one, two and three dimensions. Only a texture is held to them.
  std::array<Size3, 3> MaxImageSizes = {
      {{1 << 24, 1, 1}, {1 << 16, 1 << 16, 1}, {1 << 14, 1 << 14, 1 << 14}}};
  /// Ascending; a kernel that requires none gets the last.
  std::vector<std::size_t> SubGroupSizes;
  bool HasFP16 = false, HasFP64 = false, HasAtomic64 = false, HasECC = false;
  FloatSupport Floats, Doubles;
  OrderSupport Atomics, Fences;
  /// If not, MemoryKind::Host is ordinary memory, which only copies can reach.
  bool HasHostAllocations = true;
  bool HasSharedAllocations = true, KnowsFreeBytes = false;
  /// Its kernels sample images through a Texture.
  bool HasTextures = false;
  /// Host and kernels may use atomics on host and shared memory at one time.
  bool HasConcurrentAtomics = false;
  /// The same, for a device that may have it on just one of the two.
  bool HasHostAtomics = false, HasSharedAtomics = false;
  /// Kernels are functions of this process, even if Kind says GPU.
  bool RunsOnHost = false;
  /// Kernels use any host pointer at full speed, so buffers are never copied.
  bool UsesHostMemory = false;
  /// Stream::copy has read a source in ordinary host memory when it returns.
  /// If not, the runtime waits for such a copy.
  bool StagesHostSources = false;
  /// Only MemoryKind::Host memory is copied at full speed.
  bool PrefersPinnedMemory = false;
  /// Machine code is worth loading ahead of the first launch.
  bool LoadsAhead = false;
  /// Kernels are specialised for their arguments, not only for constants.
  bool SpecializesArguments = false;
};

/// An entry point, loaded on one device. Several streams may launch it at once.
class Kernel {
public:
  virtual ~Kernel() = default;
  /// Whether inexact math gives the same bits in \p Other, a form of this
  /// kernel.
  virtual bool roundsLike(const Kernel & /*Other*/) const { return true; }

  /// Both outlive the kernel. They are set by loadKernel.
  const KernelEntry *Entry = nullptr;
  const image::Kernel *Compiled = nullptr;
  Array<image::Argument> Arguments;
  /// Specialization constants are compiled in, so it reads no table.
  bool HasConstants = false;

  /// The back end sets these if they differ from the device's defaults.
  std::uint64_t MaxGroupItems = 0, PrivateBytes = 0;
  std::uint32_t SubGroupSize = 0;
};

/// An image, loaded on one device. It outlives its kernels, and is destroyed
/// only when none of them is running.
class Program {
public:
  virtual ~Program() = default;
  /// Called once for each kernel that is used. Its symbol is \p Compiled.Key.
  virtual std::unique_ptr<Kernel>
  createKernel(const KernelEntry &Entry, const image::Kernel &Compiled) = 0;
};

/// The runtime has checked a launch against the limits of kernel and device.
struct Launch {
  /// In work-items, and never zero. Unused dimensions are 1.
  Size3 GlobalSize = {1, 1, 1}, GlobalOffset = {};
  /// Divides GlobalSize. All zero for a plain range: the back end chooses.
  Size3 GroupSize = {};
  /// The kernel object in the device's layout and alignment, with its accessors
  /// bound. Valid only during the call.
  const unsigned char *Object = nullptr;
  /// A copy of it in device memory, if the kernel takes image::Source::Object
  /// and the device does not use host memory; else the same as Object.
  const void *DeviceObject = nullptr;
  /// For local accessors; the kernel's static local memory comes on top.
  std::uint64_t LocalBytes = 0;
  /// In host or device memory; null if the kernel cannot fault.
  image::FaultRecord *Faults = nullptr;
  /// In device memory; null if the kernel uses none.
  const void *DeviceGlobals = nullptr;
};

/// A point in a stream. It may be destroyed while it is still pending, and may
/// outlive a stream that was adopted.
class Marker {
public:
  virtual ~Marker() = default;
  /// Whether all work before the point is complete. Polling must make progress.
  virtual bool reached() = 0;
  virtual void wait() = 0;
  /// When a timed marker was reached, on any clock that is the same for the
  /// whole device. Called only after it was.
  virtual std::uint64_t nanoseconds() = 0;
  virtual NativeHandle nativeHandle() const { return 0; }
};

/// One in-order stream of work on one device. Work may run on the calling
/// thread. The runtime makes one call at a time, except that finish() and a
/// marker's methods may overlap any call. Streams of one device run at once.
class Stream {
public:
  virtual ~Stream() = default;

  virtual void launch(Kernel &Code, const Launch &Work) = 0;
  /// Each side is ordinary host memory or an allocation of this platform, and
  /// stays valid until the copy is complete. \p Bytes is never zero.
  virtual void copy(void *To, const void *From, std::size_t Bytes) = 0;
  /// Writes \p Count > 0 copies of a pattern, which is read before the call
  /// returns, to an allocation. \p PatternBytes is 1, 2 or 4 and divides the
  /// address: the runtime builds other fills from this and copy().
  virtual void fill(void *To, const void *Pattern, std::size_t PatternBytes,
                    std::size_t Count) = 0;
  /// These do several rows at once. False if the driver has no such call.
  virtual bool tryToCopyRows(void * /*To*/, std::size_t /*ToPitch*/,
                             const void * /*From*/, std::size_t /*FromPitch*/,
                             std::size_t /*RowBytes*/, std::size_t /*Rows*/) {
    return false;
  }
  virtual bool tryToSetRows(void * /*To*/, std::size_t /*Pitch*/,
                            std::uint8_t /*Byte*/, std::size_t /*RowBytes*/,
                            std::size_t /*Rows*/) {
    return false;
  }
  /// A hint to move shared memory to the device.
  virtual void prefetch(const void *, std::size_t) {}

  /// Kept apart from launch() because few launches are ever waited on.
  virtual std::unique_ptr<Marker> mark(bool Timed) = 0;
  /// Later work waits for a marker of another stream of the same device. The
  /// marker may be destroyed as soon as the call returns.
  virtual void waitFor(Marker &Earlier) = 0;
  /// Waits for the work that was submitted before the call.
  virtual void finish() = 0;
  /// Whether all work is complete. Polling must make progress.
  virtual bool isIdle() = 0;

  virtual NativeHandle nativeHandle() const { return 0; }
};

/// Steps that one call of the driver launches.
class NativeGraph {
public:
  virtual ~NativeGraph() = default;
  virtual void launch(Stream &On) = 0;
};

/// Builds a NativeGraph from what is given to a stream that runs nothing.
class GraphRecorder {
public:
  virtual ~GraphRecorder() = default;
  /// Starts a node that follows the nodes with these numbers, counting from
  /// zero. The stream takes no marker, and cannot be waited for.
  virtual Stream &beginNode(const std::vector<std::size_t> &After) = 0;
  /// May change and return \p Earlier, for the launches that are still to come.
  virtual std::shared_ptr<NativeGraph>
  finish(std::shared_ptr<NativeGraph> Earlier) = 0;
};

/// A copy of a sycl image that hardware samples. No pending work uses it when
/// it is destroyed.
class Texture {
public:
  virtual ~Texture() = default;

  /// Takes its contents from the image's bytes in device memory.
  virtual void fill(Stream &On, const void *From) = 0;
  /// What a kernel samples it through. Never zero.
  virtual NativeHandle handleFor(sycl::image_sampler Modes) = 0;
};

/// How well an image suits a device.
struct ImageFit {
  /// The image with the highest rank is loaded. Zero if the device can't run
  /// it.
  unsigned Rank = 0;
  /// Why not, such as "it needs PTX 8.1, but the driver reads only up to 7.8;
  /// update the driver". Empty if the image is simply for another target.
  std::string Obstacle;
  /// If not zero, the image serves only the kernels that have this flag.
  std::uint32_t OnlyFlagged = 0;
  /// The driver compiles it when it is loaded.
  bool NeedsBuild = false;
  /// The device cannot run a kernel with this flag, for the reason in Obstacle.
  std::uint32_t NotFlagged = 0;

  bool suits(const image::Kernel &Compiled) const {
    return (Compiled.Flags & (OnlyFlagged | NotFlagged)) == OnlyFlagged;
  }
};

/// Never destroyed. Work that is slow, such as creating a driver's context or
/// threads, waits until the first call of allocate, createStream or load.
class Device {
public:
  virtual ~Device() = default;

  /// Filled in by the back end's constructor.
  DeviceInfo Info;

  /// Null if there is no room. \p Bytes is never zero, and \p Alignment is a
  /// power of two from 128 to 256: the runtime pads for larger ones.
  virtual void *allocate(MemoryKind Kind, std::size_t Bytes,
                         std::size_t Alignment) = 0;
  /// No pending work uses the memory.
  virtual void deallocate(MemoryKind Kind, void *Memory) noexcept = 0;

  /// How much more could be allocated. Called only if Info.KnowsFreeBytes.
  virtual std::uint64_t freeBytes() { return 0; }

  /// \p Profiled says whether timed markers will be asked for.
  virtual std::unique_ptr<Stream> createStream(bool Profiled) = 0;

  /// The runtime itself checks the aspects that each kernel needs.
  virtual ImageFit fit(const Image &Code) const = 0;
  /// \p Code outlives the program. \p CpuEntries is __image_set::__cpu_entries,
  /// or null for an image of scythe-specialize's.
  virtual std::unique_ptr<Program> load(const Image &Code,
                                        const void *const *CpuEntries) = 0;

  /// Null if the driver has no graphs that beat launching each step.
  virtual std::unique_ptr<GraphRecorder> createGraphRecorder() {
    return nullptr;
  }
  /// Called only if Info.HasTextures. Null if none can hold such an image.
  virtual std::unique_ptr<Texture> createTexture(const __scythe_texels &) {
    return nullptr;
  }

  /// Null if the device has no native objects.
  virtual Interop *interop() { return nullptr; }
  /// Called in the child of a process that was idle, which has lost its
  /// threads.
  virtual void restartAfterFork() {}
};

/// What a back end found on this machine.
struct Discovery {
  std::vector<std::unique_ptr<Device>> Devices;
  /// For `sycl-ls --verbose` and errors: why there is no device, or why one was
  /// skipped, and what to do about it.
  std::vector<std::string> Notes;
};

// One for each folder of backends/. Each is called at most once, and only if
// its devices are needed. A thrown Error becomes a note.
Discovery discoverNativeCPU();
Discovery discoverOpenCL();
Discovery discoverCUDA();
Discovery discoverHIP();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_BACKEND_H
