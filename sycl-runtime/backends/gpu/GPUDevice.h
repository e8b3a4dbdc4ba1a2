//===- GPUDevice.h - A CUDA or HIP device -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// All of a device that is the same for both drivers. A back end derives from
/// it.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUDEVICE_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUDEVICE_H

#include "Driver.h"
#include "EventPool.h"
#include "Interop.h"
#include <atomic>

namespace scythe::runtime::gpu {

/// The driver's number for each fact about a device.
struct AttributeNumbers {
  int ComputeUnits, ClockKHz, CacheBytes, LocalMemoryBytes, MaxGroupItems;
  int MaxGroupSizeX, MaxGroupsX; ///< Those for y and z follow.
  int SubGroupSize, HasECC, HasManagedMemory, HasConcurrentManagedAccess;
  int HasHostAtomics;
};

class GPUDevice : public Device, public Interop {
public:
  void *allocate(MemoryKind Kind, std::size_t Bytes,
                 std::size_t Alignment) override;
  void deallocate(MemoryKind Kind, void *Memory) noexcept override;
  std::uint64_t freeBytes() override;
  std::unique_ptr<Stream> createStream(bool Profiled) override;
  std::unique_ptr<Program> load(const Image &Code,
                                const void *const *CpuEntries) override;

  Interop *interop() override { return this; }
  NativeHandle handleOf(NativeKind Kind) override;
  std::unique_ptr<Stream> adoptStream(NativeHandle Queue) override;
  std::unique_ptr<Marker> adoptMarker(NativeHandle Event) override;
  void finishDefaultStream() override;

  /// Makes this the calling thread's device, as all work on it requires.
  virtual Result makeCurrent() = 0;
  /// Does that, and returns the driver.
  const Driver &enter() {
    Calls.check(makeCurrent(), "use the device");
    return Calls;
  }

  /// Reads the driver's \p Answer to a query of a stream or an event.
  template <class Function>
  bool isComplete(Result Answer, const char *Action, Function Wait) {
    if (Answer == NotReady)
      return false;
    Calls.check(Answer, Action);
    // Only a wait makes the driver write out what kernels have printed.
    if (MayPrint.load(std::memory_order_relaxed))
      Wait();
    return true;
  }

  /// If \p GroupItems isn't zero, the code must leave room for so many
  /// work-items in a group. That is only asked if CanLimitRegisters.
  virtual ModuleHandle loadModule(const Image &Code, unsigned GroupItems) = 0;
  /// Lets \p Function have \p Bytes for local accessors.
  virtual void allowLocalMemory(FunctionHandle /*Function*/, int /*Bytes*/) {}
  /// How much to ask for when a group's local accessors need \p Bytes.
  virtual std::uint64_t localBytesToRequest(const Kernel & /*Code*/,
                                            std::uint64_t /*GroupItems*/,
                                            std::uint64_t Bytes) const {
    return Bytes;
  }
  /// Throws an Error if it knows better than the driver why a launch failed.
  virtual void explainRefusal(const Kernel & /*Code*/, Result) const {}
  /// The most work-groups in one launch.
  virtual Size3 maxGroups(const Size3 & /*GroupSize*/) const {
    return MaxGroups;
  }

  const Driver &Calls;
  const int Ordinal;
  EventPool Events{*this};
  bool CanLimitRegisters = false, CanPrefetch = false;
  /// Some kernel that calls printf has been loaded.
  std::atomic<bool> MayPrint{false};

protected:
  GPUDevice(const Driver &Calls, int Ordinal, const AttributeNumbers &Numbers);
  /// That of an entered device; zero if the driver has none.
  virtual NativeHandle contextHandle() const { return 0; }
  /// Zero if the driver doesn't know the attribute.
  unsigned attribute(int Number) const;

private:
  Size3 MaxGroups = {};
};

} // namespace scythe::runtime::gpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUDEVICE_H
