//===- ThreadPool.h - The threads of the CPU device -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Workers run queued commands and share parallel loops. A thread that waits
/// for a queue works too, so there is one worker fewer than there are cores.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADPOOL_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADPOOL_H

#include "Signal.h"
#include <cstdint>
#include <vector>

namespace scythe::runtime::cpu {

/// Commands that one thread at a time runs, in order.
class Sequence {
protected:
  ~Sequence() = default;
  /// Runs the command with this number, counting from zero.
  virtual void run(std::uint64_t Number) = 0;

  alignas(64) std::atomic<std::uint64_t> Submitted{0};
  alignas(64) std::atomic<std::uint64_t> Completed{0};

private:
  friend class ThreadPool;
  enum class Phase { Idle, Ready, Running };
  /// Changes only under the pool's lock.
  alignas(64) std::atomic<Phase> Now{Phase::Idle};
};

/// Never destroyed, since static destructors may still launch kernels.
class ThreadPool {
public:
  explicit ThreadPool(unsigned Cores) : Cores(Cores) {}

  /// Call after raising the sequence's count of submitted commands.
  void schedule(Sequence &Commands);
  /// Works until \p Count commands are complete.
  void complete(Sequence &Commands, std::uint64_t Count);
  /// Returns once no thread refers to the sequence, which has nothing to run.
  void forget(Sequence &Commands);

  /// Calls Body(Begin, End) for pieces of [0, Count), which start in order.
  template <class Function>
  void parallelFor(std::uint64_t Count, const Function &Body) {
    if (Count == 1 || Cores == 1)
      return Body(0, Count);
    Loop Shared{Count, &Body,
                [](const void *Erased, std::uint64_t Begin, std::uint64_t End) {
                  (*static_cast<const Function *>(Erased))(Begin, End);
                }};
    share(Shared);
  }

private:
  struct Loop {
    std::uint64_t Count;
    const void *Body;
    void (*Call)(const void *, std::uint64_t, std::uint64_t);
    alignas(64) std::atomic<std::uint64_t> Next{0};
    std::atomic<unsigned> Helpers{0};
  };

  void share(Loop &Shared);
  void runPieces(Loop &Shared);
  bool helpWithLoop();
  /// Takes \p Wanted if it is ready, or if that is null any ready sequence.
  Sequence *claim(Sequence *Wanted);
  void drain(Sequence &Commands, std::uint64_t Count);
  void makeReady(Sequence &Commands);
  void wakeWorkers(std::uint64_t Count);
  [[noreturn]] void work();

  const unsigned Cores;
  std::atomic<unsigned> Workers{0};
  alignas(64) SpinLock Lock;
  std::vector<Sequence *> Ready;
  std::vector<Loop *> Loops;
  /// The sizes of the two lists, for threads that don't hold the lock.
  alignas(64) std::atomic<std::size_t> ReadyCount{0}, LoopCount{0};
  Signal ForWorkers, ForWaiters;
};

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_THREADPOOL_H
