//===- ThreadPool.h - The threads of the native CPU -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Workers run queued commands and share parallel loops. A thread that waits
/// for a stream works on it too, so there is one worker fewer than there are
/// cores. A kernel may wait for one of another stream, so spare threads take
/// the streams that no worker gets to.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADPOOL_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADPOOL_H

#include "Signal.h"
#include <cstdint>
#include <deque>
#include <map>
#include <vector>

namespace scythe::runtime::cpu {

struct SharedLoop;

/// Commands that one thread at a time runs, in order.
class Sequence {
protected:
  ~Sequence() = default;

  /// Runs the command with this number, counting from zero. Returns false if
  /// ThreadPool::holdUntil did; it is then run again later.
  virtual bool run(std::uint64_t Number) = 0;

  alignas(64) std::atomic<std::uint64_t> Submitted{0};
  alignas(64) std::atomic<std::uint64_t> Completed{0};

private:
  friend class ThreadPool;
  enum class Phase { Idle, Ready, Running, Held };
  /// Another sequence, or else a thread that sleeps until the word is set.
  struct Watcher {
    Sequence *Held;
    std::atomic<unsigned> *Word;
  };

  // These change only under the pool's lock.
  alignas(64) std::atomic<Phase> Now{Phase::Idle};
  /// The loop of the command that is running, while it has pieces left.
  std::atomic<SharedLoop *> Loop{nullptr};
  bool IsListed = false;
  /// That of the pool, when the phase was last true.
  std::atomic<unsigned> Generation{0};
  /// By the count of completed commands that they wait for.
  std::multimap<std::uint64_t, Watcher> Watchers;
  std::atomic<std::uint64_t> FirstWatched{UINT64_MAX};

  /// A waiting thread is working on it.
  alignas(64) std::atomic<bool> HasLeader{false};
};

struct SharedLoop {
  std::uint64_t Count;
  const void *Body;
  void (*Call)(const void *, std::uint64_t, std::uint64_t);
  Sequence *Owner = nullptr;
  alignas(64) std::atomic<std::uint64_t> Next{0};
  std::atomic<unsigned> Helpers{0};
};

/// Never destroyed, since static destructors may still launch kernels.
class ThreadPool {
public:
  explicit ThreadPool(unsigned Cores, unsigned Generation = 0)
      : Cores(Cores), Generation(Generation) {}

  /// For a forked child, in which no sequence has anything to run.
  void restart() { new (this) ThreadPool(Cores, Generation + 1); }

  /// Call after raising the sequence's count of submitted commands.
  void schedule(Sequence &Commands);
  /// Waits until \p Count commands are complete. It may run those, but no
  /// others.
  void complete(Sequence &Commands, std::uint64_t Count);
  /// Whether \p Count commands of \p Other are complete. If not, \p Running is
  /// set aside until they are.
  bool holdUntil(Sequence &Running, Sequence &Other, std::uint64_t Count);
  /// Returns once no thread refers to the sequence, which has nothing to run.
  void forget(Sequence &Commands);

  /// Calls Body(Begin, End) for pieces of [0, Count), which start in order.
  template <class Function>
  void parallelFor(std::uint64_t Count, const Function &Body) {
    if (Count == 1 || Cores == 1)
      return Body(0, Count);
    SharedLoop Shared{
        Count, &Body,
        [](const void *Erased, std::uint64_t Begin, std::uint64_t End) {
          (*static_cast<const Function *>(Erased))(Begin, End);
        }};
    share(Shared);
  }

private:
  void share(SharedLoop &Shared);
  void runPieces(SharedLoop &Shared);
  /// Any loop, or if \p Wanted is not null, one of its first \p Count commands.
  bool helpWithLoop(Sequence *Wanted = nullptr, std::uint64_t Count = 0);

  /// Takes \p Wanted if it is ready, or if that is null any ready sequence.
  Sequence *claim(Sequence *Wanted);
  void drain(Sequence &Commands, std::uint64_t Count);
  void makeReady(Sequence &Commands);
  void announce();
  bool addWatcher(Sequence &Commands, std::uint64_t Count,
                  Sequence::Watcher New);
  void wakeWatchers(Sequence &Commands);
  void lead(Sequence &Commands, std::uint64_t Count);

  void wakeWorkers(std::uint64_t Count);
  void lendCore();
  void callSpare();
  [[noreturn]] void work();
  [[noreturn]] void workAsSpare();
  [[noreturn]] void watchForStalls();

  const unsigned Cores, Generation;
  std::atomic<unsigned> Workers{0};

  alignas(64) SpinLock Lock;
  /// Holds all that are ready, and some that a waiting thread has taken since.
  std::deque<Sequence *> Ready;
  std::vector<SharedLoop *> Loops;
  std::uint64_t Claims = 0;
  unsigned Spares = 0;
  bool HasMonitor = false;

  /// These change under the lock, and are read without.
  alignas(64) std::atomic<std::size_t> LoopCount{0};
  alignas(64) std::atomic<std::size_t> ReadyCount{0}, RunningCount{0};
  std::atomic<unsigned> BusySpares{0}, SpareCalls{0}, IsMonitoring{0};

  alignas(64) std::atomic<unsigned> Leaders{0};
  Signal ForWorkers, ForWaiters;
};

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADPOOL_H
