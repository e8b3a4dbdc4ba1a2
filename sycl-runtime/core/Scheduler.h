//===- Scheduler.h - Ordering commands --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A command goes straight to a stream if its device can wait for all that it
/// depends on. Any other is held back, and run by the thread that resolves the
/// last of those. Locks are taken in the order timeline, scheduler, storage; a
/// stream's comes after the timeline's.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_SCHEDULER_H
#define SCYTHE_SYCL_RUNTIME_CORE_SCHEDULER_H

#include "Storage.h"
#include <pthread.h>

namespace scythe::runtime {

/// What work on the host may ask of its queue.
class HostContext {
public:
  /// The command is complete only once what is given to this stream is.
  virtual Stream &stream() = 0;

protected:
  ~HostContext() = default;
};

using HostWork = std::function<void(HostContext &)>;

/// A command as the scheduler is given it.
struct Request {
  explicit Request(std::pmr::memory_resource &Arena)
      : Arena(Arena), Steps(&Arena), Accesses(&Arena) {}

  /// Whether it needs a thread of its own.
  bool blocksHost() const { return !OnHost.empty() || !Mutexes.empty(); }

  std::pmr::memory_resource &Arena;
  std::pmr::vector<Step> Steps;
  /// Runs once the steps are complete.
  std::vector<HostWork> OnHost;
  /// Locked, in this order, from before the steps until after the host's work.
  std::vector<pthread_mutex_t *> Mutexes;
  std::pmr::vector<Access> Accesses;
  /// The command whose start counts as this one's, if any.
  Ref<Command> Opening;
  /// Wait for the command, unless something holds it back from the device.
  bool WantsToBlock = false;
  /// It follows all earlier commands of its queue.
  bool FollowsAll = false;
  /// All later commands of its queue follow it.
  bool PrecedesAll = false;
};

/// What a command that is held back drops once it is resolved. Only the thread
/// that runs it does that, under no lock, since these may own objects of the
/// user's.
struct Payload {
  /// Null for the destructor of a buffer.
  Ref<Timeline> Queue;
  std::vector<Step> Steps;
  std::vector<HostWork> OnHost;
  std::vector<pthread_mutex_t *> Mutexes;
  /// A driver may block in a copy of ordinary memory until its stream is idle.
  bool IsTransfer = false;
  DependencySet Before;
  /// The events that it was told to depend on.
  std::vector<Ref<Command>> WaitList;

  // The scheduler's lock guards the rest.
  /// How many of those before it are not resolved.
  std::uint32_t Blockers = 0;
  std::optional<std::list<Command *>::iterator> InQueue;
};

Ref<Command> submit(Timeline &Queue, Request &Work,
                    Array<Ref<Command>> After = {});

void waitUntilResolved(Command &Awaited);
void wait(Command &Awaited);
/// Waits for the commands that were submitted before the call.
void wait(Timeline &Queue);
bool isIdle(Timeline &Queue);
bool hasHeldBackCommands();
std::vector<Ref<Command>> waitListOf(Command &Later);

/// Lets the host use a buffer, and holds back the commands that conflict.
class HostAccess {
public:
  /// Waits until the data are on the host.
  explicit HostAccess(Access Use);
  HostAccess(const HostAccess &) = delete;
  HostAccess &operator=(const HostAccess &) = delete;
  ~HostAccess();

private:
  const Ref<Command> Hold = Ref<Command>::make(nullptr);
};

/// Like a HostAccess around \p Work, but it does not wait.
void accessLater(Access Use, HostWork Work);

/// Whether this thread is destroying what a host task captured. That task is
/// not complete yet, so the destructor of a buffer must not wait.
bool isRetiringHostTask();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_SCHEDULER_H
