//===- EventPool.h - Driver events and their times --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Reuses the events of one device, and keeps the clock that timed ones are
/// read against.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_EVENTPOOL_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_EVENTPOOL_H

#include "Backend.h"
#include "Driver.h"
#include <chrono>
#include <mutex>

namespace scythe::runtime::gpu {

class GPUDevice;

class GPUMarker final : public Marker {
public:
  /// Records a point in \p Stream. A timed marker is measured from \p Epoch.
  GPUMarker(GPUDevice &Owner, StreamHandle Stream, bool Timed,
            std::shared_ptr<GPUMarker> Epoch);
  /// \p Adopted stays the program's.
  GPUMarker(GPUDevice &Owner, EventHandle Adopted)
      : Owner(Owner), Timed(false), IsAdopted(true), Event(Adopted) {}
  ~GPUMarker() override;

  bool reached() override;
  void wait() override;
  std::uint64_t nanoseconds() override;
  NativeHandle nativeHandle() const override {
    return reinterpret_cast<NativeHandle>(Event);
  }
  EventHandle event() const { return Event; }

private:
  friend class EventPool;

  GPUDevice &Owner;
  const bool Timed, IsAdopted = false;
  EventHandle Event;
  /// An earlier marker whose time is known, or null if this is such a marker.
  std::shared_ptr<GPUMarker> Epoch;
  std::uint64_t KnownTime = 0;
};

/// The calling thread has entered the device.
class EventPool {
public:
  explicit EventPool(GPUDevice &Owner) : Owner(Owner) {}

  EventHandle take(bool Timed);
  /// \p Event may still be pending.
  void giveBack(EventHandle Event, bool Timed) noexcept;

  /// Drivers measure only the time between two events, as a float. So a marker
  /// is measured from a recent epoch, which keeps it exact in a long run.
  std::shared_ptr<GPUMarker> recentEpoch();

private:
  GPUDevice &Owner;

  std::mutex SpareLock;
  std::array<EventHandle, 256> Spare[2] = {};
  std::size_t SpareCount[2] = {};

  std::mutex EpochLock;
  StreamHandle IdleStream = nullptr;
  std::shared_ptr<GPUMarker> Epoch;
  std::chrono::steady_clock::time_point EpochExpiry;
};

} // namespace scythe::runtime::gpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_EVENTPOOL_H
