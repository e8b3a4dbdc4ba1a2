//===- Trace.h - SCYTHE_TRACE -----------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Times each step and host task, for a timeline in Chrome's trace format or a
/// table at exit.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_TRACE_H
#define SCYTHE_SYCL_RUNTIME_CORE_TRACE_H

#include "Steps.h"

namespace scythe::runtime {

class Trace {
public:
  /// A step that a stream was given.
  struct Interval {
    const DeviceImpl *Device;
    const void *Track;
    /// Turns the times of the markers into the host's.
    std::uint64_t ClockOffset;
    std::unique_ptr<Marker> Start, End;
  };

  /// Reads the variable on the first call, and returns whether to trace.
  static bool start();
  static bool isOn() { return IsOn.load(std::memory_order_relaxed); }
  /// For a forked child, which must leave its parent's file alone.
  static void abandon() { IsOn = false; }

  static void addStep(const Step &Work, Interval When);
  static void addHostTask(const std::string &Name, std::uint64_t Start,
                          std::uint64_t End);
  /// Waits for the steps that are pending, while drivers can still tell.
  static void collectAll();

private:
  static inline std::atomic<bool> IsOn = false;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_TRACE_H
