//===- HostThreads.cpp - Threads for host tasks ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "HostThreads.h"
#include <system_error>
#include <thread>

namespace scythe::runtime {

static constexpr unsigned MostThreads = 256;
static thread_local bool IsHostThread = false;

void HostThreads::post(std::function<void()> Task) {
  const std::lock_guard Guard(Lock);
  Tasks.push_back(std::move(Task));
  wakeOrAddThread();
}

void HostThreads::wakeOrAddThread() {
  if (Busy < Threads)
    return Posted.notify_one();
  if (Threads == MostThreads)
    return;
  try {
    std::thread(&HostThreads::work, this).detach();
    ++Threads;
  } catch (const std::system_error &) {
    if (Threads == 0)
      throw;
  }
}

void HostThreads::work() {
  IsHostThread = true;
  std::unique_lock Guard(Lock);
  for (;;) {
    Posted.wait(Guard, [&] { return !Tasks.empty(); });
    std::function<void()> Task = std::move(Tasks.front());
    Tasks.pop_front();
    ++Busy;
    if (!Tasks.empty())
      wakeOrAddThread();
    Guard.unlock();
    Task();
    Task = nullptr;
    Guard.lock();
    if (--Busy == 0 && Tasks.empty())
      Drained.notify_all();
  }
}

void HostThreads::waitUntilIdle() {
  if (IsHostThread)
    return;
  std::unique_lock Guard(Lock);
  Drained.wait(Guard, [&] { return Busy == 0 && Tasks.empty(); });
}

} // namespace scythe::runtime
