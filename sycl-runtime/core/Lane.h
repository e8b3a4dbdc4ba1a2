//===- Lane.h - A stream with numbered commands -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A command that a device has been given is known by its lane and its number.
/// That needs no allocation and no native event. Lanes are never destroyed: a
/// new queue takes over one that is idle, so a ticket is valid for ever.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_LANE_H
#define SCYTHE_SYCL_RUNTIME_CORE_LANE_H

#include "AsyncErrors.h"
#include "Steps.h"
#include <unordered_map>

namespace scythe::runtime {

/// Work that a device has been given. The default ticket is complete.
struct Ticket {
  Lane *On = nullptr;
  std::uint64_t Number = 0;

  /// Asks no driver, so it may say false for work that is complete.
  inline bool isKnownComplete() const;
  bool poll() const;
  /// Also reports the faults of kernels, on any lane.
  void wait() const;
};

/// Keeps only the last ticket of each lane.
void mergeTicket(std::vector<Ticket> &Tickets, Ticket New);

class Lane {
public:
  /// Failures go to \p Errors until release().
  static Lane &acquire(DeviceImpl &Owner, bool Profiled, AsyncErrors &Errors);
  void release();
  /// Waits for what has been given to the devices of \p Platform, or to all.
  static void finishAll(const PlatformImpl *Platform = nullptr);
  /// Makes sure that no lane will touch the code or tables of \p Home again.
  static void forget(const Module &Home);
  /// Reports the faults that kernels have recorded so far.
  static void collectFaults();

  Ticket last() { return {this, Submitted.load(std::memory_order_acquire)}; }
  bool mayFault() const { return Faults != nullptr; }
  /// A point after all that the lane has been given.
  std::unique_ptr<Marker> mark();

  /// Device memory that each command may use in turn. \p Used is how much of it
  /// the caller's command has taken so far.
  char *scratch(std::size_t Size, std::size_t &Used);
  /// A word of device memory that is zero between commands.
  unsigned *counter();
  /// Converts a time of this lane's markers to the host's steady clock.
  std::uint64_t hostTimeOf(Marker &Timed) const {
    return Timed.nanoseconds() + ClockOffset;
  }

  DeviceImpl &Owner;

  /// Held to give the lane work. All of the functions below need it. It comes
  /// before the scheduler's lock, and no thread holds those of two lanes.
  std::mutex Lock;

  /// The ticket that the next call of run() will return.
  Ticket next() {
    return {this, Submitted.load(std::memory_order_relaxed) + 1};
  }
  /// The ticket is used up even if a step throws.
  Ticket run(Array<Step> Steps);
  /// Whether new work here would start only after \p Earlier.
  bool isAfter(Ticket Earlier) const;
  /// \p Point is a marker after \p Earlier, on a lane of the same device.
  void follow(Ticket Earlier, Marker &Point);

  Stream &stream() { return *Commands; }
  /// Host memory that stays untouched until the work given next is complete.
  char *stage(std::size_t Size);
  /// Uploads a kernel object for the launch that follows.
  const void *spill(const void *Object, std::size_t Size,
                    std::size_t Alignment);
  image::FaultRecord *faultRecordFor(const LoadedKernel &Code);

private:
  friend Ticket;
  Lane(DeviceImpl &Owner, bool Profiled);

  void advanceTo(std::uint64_t Number);
  bool poll(std::uint64_t Number);
  void finish(std::uint64_t Number);
  void collectFault();
  void report(const sycl::exception &Failure);
  void reportLoss(const Error &Cause);
  void clearCounter();

  const bool Profiled;
  const std::unique_ptr<Stream> Commands;
  std::atomic<std::uint64_t> Submitted = 0, Completed = 0;
  std::atomic<bool> InUse = true;
  std::uint64_t ClockOffset = 0;
  /// All lanes form a list, and those with a fault record another.
  Lane *Next = nullptr, *NextThatMayFault = nullptr;
  std::atomic<image::FaultRecord *> Faults = nullptr;

  // Lock guards the rest.
  AsyncErrors *Errors = nullptr;
  std::unordered_map<std::uint64_t, const LoadedKernel *> KernelsByTag;
  std::vector<Ticket> Followed;
  /// Made when somebody polls, and kept until it is reached.
  std::unique_ptr<Marker> Probe;
  std::uint64_t ProbeNumber = 0;
  Block Staging, Spilled, Counter;
  std::size_t StagingUsed = 0;
  /// Commands that are held back may use any of these. The last is the largest.
  std::vector<Block> Scratch;
};

bool Ticket::isKnownComplete() const {
  return !On || On->Completed.load(std::memory_order_acquire) >= Number;
}

/// The host's steady clock.
std::uint64_t nanosecondsNow();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_LANE_H
