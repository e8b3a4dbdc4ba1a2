//===- WaitClock.h - Which kernels the host waits for -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A faster kernel can save only the time for which the host waits.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_SPECIALIZE_WAITCLOCK_H
#define SCYTHE_SYCL_RUNTIME_SPECIALIZE_WAITCLOCK_H

#include <atomic>
#include <chrono>
#include <mutex>
#include <vector>

namespace scythe::runtime {

class Specializer;

/// Shares the time of each wait among the launches since the last, in
/// proportion to their estimated work. Each device has one.
struct WaitClock {
  using Clock = std::chrono::steady_clock;

  /// Lives while the host waits for the device.
  class Waiting {
  public:
    explicit Waiting(WaitClock &Owner)
        : Owner(Owner.IsNeeded.load(std::memory_order_relaxed) ? &Owner
                                                               : nullptr),
          Start(this->Owner ? Clock::now() : Clock::time_point()) {}
    Waiting(const Waiting &) = delete;
    Waiting &operator=(const Waiting &) = delete;
    ~Waiting() {
      if (Owner)
        Owner->share(Clock::now() - Start);
    }

  private:
    WaitClock *const Owner;
    const Clock::time_point Start;
  };

  /// Guards the members below, and every Specializer of the device.
  std::mutex Lock;
  /// Those that want a share of the next wait.
  std::vector<Specializer *> Sharers;
  std::atomic<bool> IsNeeded = false;
  double Work = 0;

private:
  void share(Clock::duration Waited) noexcept;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_SPECIALIZE_WAITCLOCK_H
