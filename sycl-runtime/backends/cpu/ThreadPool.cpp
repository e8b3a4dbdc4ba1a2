//===- ThreadPool.cpp - The threads of the CPU device ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ThreadPool.h"
#include <algorithm>
#include <csignal>
#include <mutex>
#include <pthread.h>

using namespace scythe::runtime::cpu;

/// Starts a detached thread that leaves asynchronous signals to the program.
static void startThread(void *(*Main)(void *), void *Argument) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  // The default follows `ulimit -s`, which may be tiny.
  pthread_attr_setstacksize(&Attributes, std::size_t(8) << 20);
  sigset_t Blocked, Previous;
  sigfillset(&Blocked);
  for (int Synchronous : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF})
    sigdelset(&Blocked, Synchronous);
  pthread_sigmask(SIG_SETMASK, &Blocked, &Previous);
  // If this fails, the threads that wait for the work do it.
  pthread_t Thread;
  if (pthread_create(&Thread, &Attributes, Main, Argument) == 0)
    pthread_setname_np(Thread, "scythe-cpu");
  pthread_sigmask(SIG_SETMASK, &Previous, nullptr);
  pthread_attr_destroy(&Attributes);
}

void ThreadPool::wakeWorkers(std::uint64_t Count) {
  const auto Wanted =
      unsigned(std::min<std::uint64_t>(Count, std::max(Cores - 1, 1U)));
  for (unsigned Started = Workers; Started < Wanted; Started = Workers)
    if (Workers.compare_exchange_strong(Started, Started + 1))
      startThread(
          [](void *Self) -> void * { static_cast<ThreadPool *>(Self)->work(); },
          this);
  ForWorkers.wake(int(Wanted));
}

void ThreadPool::work() {
  for (;;) {
    ForWorkers.waitUntil([&] { return LoopCount != 0 || ReadyCount != 0; });
    if (helpWithLoop())
      continue;
    if (Sequence *Commands = claim(nullptr)) {
      if (ReadyCount != 0)
        wakeWorkers(ReadyCount);
      drain(*Commands, Commands->Submitted);
    }
  }
}

void ThreadPool::makeReady(Sequence &Commands) {
  Commands.Now = Sequence::Phase::Ready;
  Ready.push_back(&Commands);
  ReadyCount = Ready.size();
}

void ThreadPool::schedule(Sequence &Commands) {
  if (Commands.Now != Sequence::Phase::Idle)
    return;
  {
    const std::lock_guard Guard(Lock);
    if (Commands.Now != Sequence::Phase::Idle)
      return;
    makeReady(Commands);
  }
  wakeWorkers(1);
}

Sequence *ThreadPool::claim(Sequence *Wanted) {
  if (Wanted && Wanted->Now != Sequence::Phase::Ready)
    return nullptr;
  const std::lock_guard Guard(Lock);
  const auto Found =
      Wanted ? std::find(Ready.begin(), Ready.end(), Wanted) : Ready.begin();
  if (Found == Ready.end())
    return nullptr;
  Sequence *Claimed = *Found;
  Ready.erase(Found);
  ReadyCount = Ready.size();
  Claimed->Now = Sequence::Phase::Running;
  return Claimed;
}

void ThreadPool::drain(Sequence &Commands, std::uint64_t Count) {
  for (std::uint64_t Number = Commands.Completed; Number < Count;) {
    Commands.run(Number);
    Commands.Completed = ++Number;
    ForWaiters.wakeAll();
  }
  {
    const std::lock_guard Guard(Lock);
    // Either schedule() sees this, or we see what it submitted.
    Commands.Now = Sequence::Phase::Idle;
    if (Commands.Submitted == Commands.Completed)
      return;
    makeReady(Commands);
  }
  wakeWorkers(1);
  ForWaiters.wakeAll();
}

void ThreadPool::complete(Sequence &Commands, std::uint64_t Count) {
  while (Commands.Completed < Count) {
    if (claim(&Commands))
      return drain(Commands, Count);
    if (!helpWithLoop())
      ForWaiters.waitUntil([&] {
        return Commands.Completed >= Count || LoopCount != 0 ||
               Commands.Now == Sequence::Phase::Ready;
      });
  }
}

void ThreadPool::forget(Sequence &Commands) {
  while (!claim(&Commands)) {
    {
      const std::lock_guard Guard(Lock);
      if (Commands.Now == Sequence::Phase::Idle)
        return;
    }
    sched_yield();
  }
}

void ThreadPool::runPieces(Loop &Shared) {
  // Pieces shrink towards the end, so that the threads finish together.
  const std::uint64_t Smallest = Shared.Count / (Cores * 64ULL) + 1;
  std::uint64_t Begin = Shared.Next.load(std::memory_order_relaxed);
  while (Begin < Shared.Count) {
    const std::uint64_t Left = Shared.Count - Begin;
    const std::uint64_t End =
        Begin + std::clamp<std::uint64_t>(Left / (Cores * 4ULL),
                                          std::min(Smallest, Left), Left);
    if (!Shared.Next.compare_exchange_weak(Begin, End,
                                           std::memory_order_relaxed))
      continue;
    Shared.Call(Shared.Body, Begin, End);
    Begin = End;
  }
  const std::lock_guard Guard(Lock);
  Loops.erase(std::remove(Loops.begin(), Loops.end(), &Shared), Loops.end());
  LoopCount = Loops.size();
}

bool ThreadPool::helpWithLoop() {
  if (LoopCount == 0)
    return false;
  Loop *Shared = nullptr;
  {
    const std::lock_guard Guard(Lock);
    if (Loops.empty())
      return false;
    Shared = Loops.front();
    ++Shared->Helpers;
  }
  runPieces(*Shared);
  if (--Shared->Helpers == 0)
    ForWaiters.wakeAll();
  return true;
}

void ThreadPool::share(Loop &Shared) {
  {
    const std::lock_guard Guard(Lock);
    Loops.push_back(&Shared);
    LoopCount = Loops.size();
  }
  wakeWorkers(Shared.Count - 1);
  ForWaiters.wakeAll();
  runPieces(Shared);
  ForWaiters.waitUntil([&] { return Shared.Helpers == 0; });
}
