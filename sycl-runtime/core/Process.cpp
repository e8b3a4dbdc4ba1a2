//===- Process.cpp - exit and fork ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Process.h"
#include "HostThreads.h"
#include "LateTeardown.h"
#include "Scheduler.h"
#include "StreamPool.h"
#include "Trace.h"
#include <cstdlib>
#include <pthread.h>
#include <unwind.h>

namespace scythe::runtime {

namespace {

/// Only its thread writes the depth, so a call costs no locked instruction.
struct alignas(64) ThreadState {
  std::atomic<unsigned> Depth = 0;
  ThreadState *Next = nullptr, *NextUnused = nullptr;
};

/// exit destroys a thread's own objects before any static one.
struct ExitWatcher {
  ~ExitWatcher();
};

std::atomic<ThreadState *> AllThreads;
std::mutex UnusedLock;
ThreadState *UnusedThreads;
thread_local ThreadState *ThisThread;
thread_local bool IsEnding;

std::atomic<const char *> WhyAbandoned;
std::atomic<bool> Exiting, HasUsedDriver;
std::atomic<unsigned> Forks;

} // namespace

/// Takes no lock that a thread could still hold.
static bool isQuiescent() {
  for (const ThreadState *Each = AllThreads; Each; Each = Each->Next)
    if (Each->Depth != 0)
      return false;
  return !hasHeldBackCommands() && immortal<HostThreads>().isIdle() &&
         immortal<StreamPool>().areAllIdle();
}

static bool isInSignalHandler() {
  bool Found = false;
  _Unwind_Backtrace(
      [](_Unwind_Context *Frame, void *Result) {
        int WasInterrupted = 0;
        _Unwind_GetIPInfo(Frame, &WasInterrupted);
        *static_cast<bool *>(Result) = WasInterrupted;
        return WasInterrupted ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &Found);
  return Found;
}

static void noteThreadEnding() {
  if (!std::exchange(IsEnding, true) && !isAbandoned() && isInSignalHandler() &&
      !isQuiescent()) {
    WhyAbandoned = "a signal handler called exit while the runtime was busy";
    dropPostponedExitHandlers();
  }
}

ExitWatcher::~ExitWatcher() { noteThreadEnding(); }

static void beforeFork() {
  // The thread of a host task that has just completed is about to be idle.
  if (!isAbandoned() && !hasHeldBackCommands())
    immortal<HostThreads>().waitUntilIdle(std::chrono::milliseconds(50));
}

static void afterForkInChild() {
  ++Forks;
  new (&UnusedLock) std::mutex;
  UnusedThreads = nullptr;
  dropPostponedExitHandlers();
  Trace::abandon();
  if (HasUsedDriver)
    WhyAbandoned = "it was forked after a GPU or OpenCL driver had been used";
  else if (!isAbandoned() && !isQuiescent())
    WhyAbandoned = "it was forked while the runtime was busy";
  if (isAbandoned())
    return;
  new (&immortal<HostThreads>()) HostThreads;
  restartDevicesAfterFork();
}

static ThreadState &joinThreads() {
  static const pthread_key_t AtThreadExit = [] {
    pthread_atfork(beforeFork, nullptr, afterForkInChild);
    pthread_key_t Key;
    pthread_key_create(&Key, [](void *) {
      const std::lock_guard Guard(UnusedLock);
      ThisThread->NextUnused = UnusedThreads;
      UnusedThreads = std::exchange(ThisThread, nullptr);
    });
    return Key;
  }();
  {
    const std::lock_guard Guard(UnusedLock);
    if (UnusedThreads) {
      ThisThread = std::exchange(UnusedThreads, UnusedThreads->NextUnused);
    } else {
      ThisThread = new ThreadState;
      ThisThread->Next = AllThreads;
      AllThreads = ThisThread;
    }
  }
  pthread_setspecific(AtThreadExit, ThisThread);
  // This needs the loader's lock, which dlclose holds as it waits for host
  // tasks.
  if (!HostThreads::isOneOfThem() && !IsEnding) {
    [[maybe_unused]] static thread_local const ExitWatcher Watcher;
  }
  return *ThisThread;
}

RuntimeCall::RuntimeCall() noexcept
    : Depth((ThisThread ? *ThisThread : joinThreads()).Depth) {
  Depth.store(Depth.load(std::memory_order_relaxed) + 1,
              std::memory_order_relaxed);
  std::atomic_signal_fence(std::memory_order_seq_cst);
}

bool isAbandoned() { return WhyAbandoned.load(std::memory_order_relaxed); }

void raiseAbandoned() {
  raise(errc::runtime, std::string("this process cannot use SYCL, because ") +
                           WhyAbandoned.load());
}

void finishWorkAtExit() {
  std::atexit([] {
    Exiting = true;
    noteThreadEnding();
    if (isAbandoned())
      return;
    immortal<HostThreads>().waitUntilIdle();
    immortal<StreamPool>().finishAll([](const DeviceImpl &) { return true; });
    Trace::collectAll();
  });
}

bool isExiting() { return Exiting; }
bool isThreadEnding() { return IsEnding; }
unsigned forkCount() { return Forks; }

void beginUsingDriver(unsigned StartedAt) {
  if (StartedAt != Forks)
    raise(errc::runtime, "this process cannot use the device, because it was "
                         "forked after the driver had started");
  HasUsedDriver.store(true, std::memory_order_relaxed);
}

} // namespace scythe::runtime
