//===- HostThreads.h - Threads for host tasks -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_HOSTTHREADS_H
#define SCYTHE_SYCL_RUNTIME_CORE_HOSTTHREADS_H

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace scythe::runtime {

/// A task may block until a later one has run, so a thread is added whenever
/// tasks are waiting and all threads are busy.
class HostThreads {
public:
  void post(std::function<void()> Task);
  /// Returns at once on one of these threads.
  void waitUntilIdle();

private:
  void wakeOrAddThread();
  void work();

  std::mutex Lock;
  std::condition_variable Posted, Drained;
  std::deque<std::function<void()>> Tasks;
  unsigned Threads = 0, Busy = 0;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_HOSTTHREADS_H
