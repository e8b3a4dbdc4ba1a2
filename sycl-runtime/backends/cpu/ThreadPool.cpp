//===- ThreadPool.cpp - The threads of the native CPU ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ThreadPool.h"
#include "SignalBlock.h"
#include <algorithm>
#include <mutex>
#include <pthread.h>
#include <thread>
#include <utility>

using namespace scythe::runtime::cpu;

/// The sequence whose command this thread is running.
static thread_local Sequence *Current = nullptr;

/// Starts a detached thread that leaves asynchronous signals to the program.
template <void (ThreadPool::*Main)()>
static bool startThread(ThreadPool *Pool) {
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setdetachstate(&Attributes, PTHREAD_CREATE_DETACHED);
  // The default follows `ulimit -s`, which may be tiny.
  pthread_attr_setstacksize(&Attributes, std::size_t(8) << 20);
  const scythe::runtime::SignalBlock Inherited;
  pthread_t Thread;
  const auto Start = [](void *Self) -> void * {
    (static_cast<ThreadPool *>(Self)->*Main)();
    return nullptr;
  };
  const bool Started = pthread_create(&Thread, &Attributes, Start, Pool) == 0;
  if (Started)
    pthread_setname_np(Thread, "scythe-cpu");
  pthread_attr_destroy(&Attributes);
  return Started;
}

void ThreadPool::wakeWorkers(std::uint64_t Count) {
  const auto Wanted =
      unsigned(std::min<std::uint64_t>(Count, std::max(Cores - 1, 1U)));
  for (unsigned Started = Workers; Started < Wanted; Started = Workers)
    if (Workers.compare_exchange_strong(Started, Started + 1) &&
        !startThread<&ThreadPool::work>(this)) {
      // The threads that wait for the work do it.
      --Workers;
      break;
    }
  ForWorkers.wake(int(Wanted));
}

void ThreadPool::work() {
  for (;;) {
    // A thread that submits and then waits runs its command sooner than a
    // worker would, unless workers keep taking the count from its cache.
    ForWorkers.waitUntil([&] { return LoopCount != 0 || ReadyCount != 0; },
                         [&] { return LoopCount != 0; });
    // A stream that nobody runs comes before a loop that somebody does.
    if (Sequence *Commands = claim(nullptr)) {
      if (const std::size_t Left = ReadyCount + LoopCount)
        wakeWorkers(Workers + Left);
      drain(*Commands, Commands->Submitted);
    } else {
      helpWithLoop();
    }
  }
}

void ThreadPool::callSpare() {
  constexpr unsigned MostSpares = 64;
  std::unique_lock Guard(Lock);
  if (BusySpares == MostSpares)
    return;
  ++SpareCalls;
  const bool NeedsThread = ++BusySpares > Spares;
  Spares += NeedsThread;
  Guard.unlock();
  if (!NeedsThread)
    return wakeSleepersOn(SpareCalls, 1);
  if (!startThread<&ThreadPool::workAsSpare>(this)) {
    Guard.lock();
    --Spares;
  }
}

void ThreadPool::workAsSpare() {
  for (;;) {
    sleepWhile(SpareCalls, 0);
    if (const std::lock_guard Guard(Lock); SpareCalls != 0)
      --SpareCalls;
    else
      continue;
    if (Sequence *Commands = claim(nullptr))
      drain(*Commands, Commands->Submitted);
    const std::lock_guard Guard(Lock);
    --BusySpares;
  }
}

/// The caller is about to sleep, which leaves its core to another stream.
void ThreadPool::lendCore() {
  if (ReadyCount != 0 && RunningCount != 0 && BusySpares == 0 &&
      Workers + 1 >= Cores && !ForWorkers.hasWaiters())
    callSpare();
}

void ThreadPool::watchForStalls() {
  for (std::uint64_t Seen = 0;;) {
    sleepWhile(IsMonitoring, 0);
    // Long kernels look the same as ones that wait, and each spare slows them.
    std::this_thread::sleep_for(
        std::chrono::milliseconds(2 << std::min(BusySpares.load(), 5U)));
    std::unique_lock Guard(Lock);
    const bool IsStalled =
        std::exchange(Seen, Claims) == Claims && ReadyCount != 0;
    if (ReadyCount == 0)
      IsMonitoring = 0;
    Guard.unlock();
    if (IsStalled)
      callSpare();
  }
}

void ThreadPool::makeReady(Sequence &Commands) {
  Commands.Now = Sequence::Phase::Ready;
  if (!std::exchange(Commands.IsListed, true))
    Ready.push_back(&Commands);
  ++ReadyCount;
}

/// Call after makeReady, without the lock.
void ThreadPool::announce() {
  const std::size_t Wanted = ReadyCount + RunningCount;
  if (Wanted > 1 && !IsMonitoring) {
    std::unique_lock Guard(Lock);
    IsMonitoring = 1;
    const bool HadMonitor = std::exchange(HasMonitor, true);
    Guard.unlock();
    if (HadMonitor)
      wakeSleepersOn(IsMonitoring, 1);
    else
      startThread<&ThreadPool::watchForStalls>(this);
  }
  // Only an idle worker can take it.
  wakeWorkers(Wanted > 1 && !ForWorkers.hasWaiters() ? Workers + 1 : 1);
}

void ThreadPool::schedule(Sequence &Commands) {
  const auto IsIdle = [&] {
    return Commands.Now == Sequence::Phase::Idle ||
           Commands.Generation != Generation;
  };
  if (!IsIdle())
    return;
  {
    const std::lock_guard Guard(Lock);
    if (!IsIdle())
      return;
    if (Commands.Generation != Generation) {
      Commands.Generation = Generation;
      Commands.IsListed = false;
    }
    makeReady(Commands);
  }
  announce();
}

Sequence *ThreadPool::claim(Sequence *Wanted) {
  if (Wanted ? Wanted->Now != Sequence::Phase::Ready : ReadyCount == 0)
    return nullptr;
  const std::lock_guard Guard(Lock);
  for (; !Wanted && !Ready.empty(); Ready.pop_front()) {
    Ready.front()->IsListed = false;
    if (Ready.front()->Now == Sequence::Phase::Ready)
      Wanted = Ready.front();
  }
  if (!Wanted || Wanted->Now != Sequence::Phase::Ready)
    return nullptr;
  Wanted->Now = Sequence::Phase::Running;
  ++RunningCount;
  --ReadyCount;
  ++Claims;
  return Wanted;
}

/// Needs the lock. Returns false if there is nothing to wait for.
bool ThreadPool::addWatcher(Sequence &Commands, std::uint64_t Count,
                            Sequence::Watcher New) {
  const auto Added = Commands.Watchers.emplace(Count, New);
  // Either drain() sees this, or we see what it completed.
  Commands.FirstWatched = Commands.Watchers.begin()->first;
  if (Commands.Completed < Count)
    return true;
  Commands.Watchers.erase(Added);
  return false;
}

void ThreadPool::wakeWatchers(Sequence &Commands) {
  bool MadeReady = false;
  {
    const std::lock_guard Guard(Lock);
    auto &All = Commands.Watchers;
    for (; !All.empty() && All.begin()->first <= Commands.Completed;
         All.erase(All.begin())) {
      const Sequence::Watcher &Due = All.begin()->second;
      if (Due.Held) {
        makeReady(*Due.Held);
        MadeReady = true;
      } else {
        *Due.Word = 1;
        wakeSleepersOn(*Due.Word, 1);
      }
    }
    Commands.FirstWatched = All.empty() ? UINT64_MAX : All.begin()->first;
  }
  if (MadeReady)
    announce();
}

bool ThreadPool::holdUntil(Sequence &Running, Sequence &Other,
                           std::uint64_t Count) {
  if (Other.Completed >= Count)
    return true;
  const std::lock_guard Guard(Lock);
  if (!addWatcher(Other, Count, {&Running, nullptr}))
    return true;
  Running.Now = Sequence::Phase::Held;
  --RunningCount;
  return false;
}

void ThreadPool::drain(Sequence &Commands, std::uint64_t Count) {
  Current = &Commands;
  for (std::uint64_t Number = Commands.Completed; Number < Count;) {
    if (!Commands.run(Number)) {
      Current = nullptr;
      return;
    }
    Commands.Completed = ++Number;
    if (Number >= Commands.FirstWatched)
      wakeWatchers(Commands);
    ForWaiters.wakeAll();
  }
  Current = nullptr;
  {
    const std::lock_guard Guard(Lock);
    --RunningCount;
    // Either schedule() sees this, or we see what it submitted.
    Commands.Now = Sequence::Phase::Idle;
    if (Commands.Submitted == Commands.Completed)
      return;
    makeReady(Commands);
  }
  announce();
  ForWaiters.wakeAll();
}

void ThreadPool::lead(Sequence &Commands, std::uint64_t Count) {
  while (Commands.Completed < Count) {
    if (claim(&Commands)) {
      drain(Commands, Count);
    } else if (!helpWithLoop(&Commands, Count)) {
      lendCore();
      ForWaiters.waitUntil([&] {
        return Commands.Completed >= Count || Commands.Loop ||
               Commands.Now == Sequence::Phase::Ready;
      });
    }
  }
}

void ThreadPool::complete(Sequence &Commands, std::uint64_t Count) {
  if (Commands.Completed >= Count)
    return;
  if (Workers == 0)
    return lead(Commands, Count);
  if (!Commands.HasLeader.exchange(true)) {
    if (++Leaders <= Cores)
      lead(Commands, Count);
    --Leaders;
    Commands.HasLeader = false;
    if (Commands.Completed >= Count)
      return;
  }
  // More threads could only spin, and each would be woken for every command.
  std::atomic<unsigned> IsDue{0};
  if (const std::lock_guard Guard(Lock);
      !addWatcher(Commands, Count, {nullptr, &IsDue}))
    return;
  sleepWhile(IsDue, 0);
  // The thread that woke us may still be using the word.
  const std::lock_guard Guard(Lock);
}

void ThreadPool::forget(Sequence &Commands) {
  for (;; sched_yield()) {
    const std::lock_guard Guard(Lock);
    if (Commands.Now == Sequence::Phase::Running)
      continue;
    ReadyCount -= Commands.Now == Sequence::Phase::Ready;
    Ready.erase(std::remove(Ready.begin(), Ready.end(), &Commands),
                Ready.end());
    return;
  }
}

void ThreadPool::runPieces(SharedLoop &Shared) {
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
  if (Shared.Owner)
    Shared.Owner->Loop = nullptr;
}

bool ThreadPool::helpWithLoop(Sequence *Wanted, std::uint64_t Count) {
  if (Wanted ? !Wanted->Loop : LoopCount == 0)
    return false;
  SharedLoop *Shared = nullptr;
  {
    const std::lock_guard Guard(Lock);
    if (!Wanted && !Loops.empty())
      Shared = Loops.front();
    else if (Wanted && Wanted->Completed < Count)
      Shared = Wanted->Loop;
    if (!Shared)
      return false;
    ++Shared->Helpers;
  }
  runPieces(*Shared);
  if (--Shared->Helpers == 0)
    ForWaiters.wakeAll();
  return true;
}

void ThreadPool::share(SharedLoop &Shared) {
  Shared.Owner = Current;
  {
    const std::lock_guard Guard(Lock);
    Loops.push_back(&Shared);
    LoopCount = Loops.size();
    if (Shared.Owner)
      Shared.Owner->Loop = &Shared;
  }
  wakeWorkers(Shared.Count - 1);
  ForWaiters.wakeAll();
  runPieces(Shared);
  ForWaiters.waitUntil([&] { return Shared.Helpers == 0; });
}
