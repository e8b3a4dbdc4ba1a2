//===- Process.h - exit and fork --------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// exit waits for submitted work. But a forked child has lost the threads that
/// would do that work, and a signal handler may have interrupted one of them.
/// If the runtime was busy then, it is abandoned: it waits for nothing, frees
/// nothing and refuses all else.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_PROCESS_H
#define SCYTHE_SYCL_RUNTIME_CORE_PROCESS_H

#include <atomic>

namespace scythe::runtime {

/// While one lives, its thread may hold the runtime's locks.
class RuntimeCall {
public:
  RuntimeCall() noexcept;
  RuntimeCall(const RuntimeCall &) = delete;
  RuntimeCall &operator=(const RuntimeCall &) = delete;
  ~RuntimeCall() {
    Depth.store(Depth.load(std::memory_order_relaxed) - 1,
                std::memory_order_release);
  }

private:
  std::atomic<unsigned> &Depth;
};

bool isAbandoned();
[[noreturn]] void raiseAbandoned();

/// Makes exit() wait for submitted work. Exit handlers run in reverse, so a
/// call after a driver has started comes before that driver's teardown.
void finishWorkAtExit();
bool isExiting();
/// Whether this thread has begun to end, perhaps with the whole process.
bool isThreadEnding();

/// How many forks lie between the first process and this one.
unsigned forkCount();
/// To be called before a driver is first given work. \p StartedAt is the
/// forkCount() when it started, for no driver survives a fork.
void beginUsingDriver(unsigned StartedAt);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_PROCESS_H
