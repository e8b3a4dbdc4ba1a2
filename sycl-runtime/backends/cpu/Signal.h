//===- Signal.h - Waiting for other threads ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Launches follow each other within microseconds, so threads spin for a moment
/// before they sleep, and waking costs nothing while nobody sleeps.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_SIGNAL_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_SIGNAL_H

#include <atomic>
#include <chrono>
#include <climits>
#include <immintrin.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace scythe::runtime::cpu {

inline void sleepWhile(std::atomic<unsigned> &Word, unsigned Value) {
  while (Word == Value)
    syscall(SYS_futex, &Word, FUTEX_WAIT_PRIVATE, Value, nullptr);
}

inline void wakeSleepersOn(std::atomic<unsigned> &Word, int Count) {
  syscall(SYS_futex, &Word, FUTEX_WAKE_PRIVATE, Count);
}

/// For sections of a few instructions.
class SpinLock {
public:
  void lock() {
    for (unsigned Tries = 0; Held.exchange(true, std::memory_order_acquire);)
      while (Held.load(std::memory_order_relaxed))
        ++Tries < 256 ? _mm_pause() : void(sched_yield());
  }
  void unlock() { Held.store(false, std::memory_order_release); }

private:
  std::atomic<bool> Held{false};
};

/// A condition must read sequentially consistent atomics, and whoever makes it
/// true must then call a wake method.
class Signal {
public:
  template <class Condition> void waitUntil(Condition Holds) {
    waitUntil(Holds, Holds);
  }
  /// Looks at \p Holds only every microsecond or so, unless \p IsUrgent.
  template <class Condition, class Urgency>
  void waitUntil(Condition Holds, Urgency IsUrgent) {
    while (!spinUntil(Holds, IsUrgent)) {
      ++Sleepers;
      const unsigned Seen = Epoch;
      if (!Holds())
        sleepWhile(Epoch, Seen);
      --Sleepers;
    }
  }

  bool hasWaiters() const { return Sleepers != 0 || Spinners != 0; }

  /// Sees to it that \p Count threads are awake, if that many are waiting.
  void wake(int Count) {
    if (Sleepers != 0)
      wakeSleepers(Count - Spinners);
  }
  void wakeAll() {
    if (Sleepers != 0)
      wakeSleepers(INT_MAX);
  }

private:
  template <class Condition, class Urgency>
  bool spinUntil(Condition Holds, Urgency IsUrgent) {
    if (IsUrgent())
      return true;
    using Clock = std::chrono::steady_clock;
    const auto Deadline = Clock::now() + std::chrono::microseconds(200);
    ++Spinners;
    bool Held = false;
    for (unsigned Tries = 1; !(Held = Tries % 32 ? IsUrgent() : Holds());
         ++Tries) {
      _mm_pause();
      if (Tries % 128 != 0)
        continue;
      if (Clock::now() > Deadline)
        break;
      // The thread that we wait for may need this core.
      sched_yield();
    }
    --Spinners;
    return Held;
  }

  void wakeSleepers(int Count) {
    if (Count <= 0)
      return;
    ++Epoch;
    wakeSleepersOn(Epoch, Count);
  }

  alignas(64) std::atomic<int> Sleepers{0};
  std::atomic<unsigned> Epoch{0};
  alignas(64) std::atomic<int> Spinners{0};
};

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_SIGNAL_H
