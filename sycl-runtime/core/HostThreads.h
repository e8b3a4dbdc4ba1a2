//===- HostThreads.h - Threads for work that may block ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_HOSTTHREADS_H
#define SCYTHE_SYCL_RUNTIME_CORE_HOSTTHREADS_H

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace scythe::runtime {

/// A task may block until a later one has run, so a thread is added whenever
/// tasks are waiting and all threads are busy. Once there are many, that
/// happens only while none of them finishes a task.
class HostThreads {
public:
  void post(std::function<void()> Task);

  static bool isOneOfThem();
  bool isIdle() const { return Unfinished == 0; }
  /// Returns at once on one of these threads.
  void
  waitUntilIdle(std::chrono::milliseconds Limit = std::chrono::hours(1 << 20));

private:
  void wakeOrAddThread();
  bool awaitTask(std::unique_lock<std::mutex> &Guard);
  void work();

  std::mutex Lock;
  std::condition_variable Posted, Drained;
  std::deque<std::function<void()>> Tasks;
  std::atomic<std::size_t> Unfinished = 0;
  std::size_t Finished = 0;
  unsigned Threads = 0, Busy = 0;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_HOSTTHREADS_H
