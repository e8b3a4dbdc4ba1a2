//===- HostThreads.cpp - Threads for work that may block ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "HostThreads.h"
#include <system_error>
#include <thread>

namespace scythe::runtime {

static constexpr unsigned ManyThreads = 256;
static thread_local bool IsHostThread = false;

bool HostThreads::isOneOfThem() { return IsHostThread; }

void HostThreads::post(std::function<void()> Task) {
  const std::lock_guard Guard(Lock);
  // A task may wait for this one, and holds a thread until then.
  if (IsHostThread && Busy >= ManyThreads)
    Tasks.push_front(std::move(Task));
  else
    Tasks.push_back(std::move(Task));
  ++Unfinished;
  wakeOrAddThread();
}

void HostThreads::wakeOrAddThread() {
  if (Busy < Threads)
    return Posted.notify_one();
  try {
    std::thread(&HostThreads::work, this).detach();
    ++Threads;
  } catch (const std::system_error &) {
    if (Threads == 0)
      throw;
  }
}

/// Returns false if the thread is one too many.
bool HostThreads::awaitTask(std::unique_lock<std::mutex> &Guard) {
  for (;;) {
    if (Tasks.empty() && Threads > ManyThreads)
      return false;
    Posted.wait(Guard, [&] { return !Tasks.empty(); });
    if (Busy < ManyThreads)
      return true;
    const std::size_t Before = Finished;
    Guard.unlock();
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    Guard.lock();
    if (Finished == Before && !Tasks.empty())
      return true;
  }
}

void HostThreads::work() {
  IsHostThread = true;
  std::unique_lock Guard(Lock);
  // A thread that has just finished a task has made room for the next.
  for (bool HasRoom = false; (HasRoom && !Tasks.empty()) || awaitTask(Guard);
       HasRoom = true) {
    std::function<void()> Task = std::move(Tasks.front());
    Tasks.pop_front();
    ++Busy;
    if (!Tasks.empty())
      wakeOrAddThread();
    Guard.unlock();
    Task();
    Task = nullptr;
    Guard.lock();
    --Busy;
    ++Finished;
    if (--Unfinished == 0)
      Drained.notify_all();
  }
  --Threads;
}

void HostThreads::waitUntilIdle(std::chrono::milliseconds Limit) {
  if (IsHostThread || isIdle())
    return;
  std::unique_lock Guard(Lock);
  Drained.wait_for(Guard, Limit, [&] { return isIdle(); });
}

} // namespace scythe::runtime
