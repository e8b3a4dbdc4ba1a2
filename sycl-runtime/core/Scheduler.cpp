//===- Scheduler.cpp - Ordering commands ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Scheduler.h"
#include "Worklist.h"

namespace scythe::runtime {

namespace {

/// Finds the place of one command, while it holds its timeline's lock.
class Submission {
public:
  Submission(Timeline &Queue, Request &Work, Array<Ref<Command>> After)
      : Queue(Queue), Work(Work), After(After), Before(Work.Arena) {}

  Ref<Command> run();

private:
  void followQueue();
  void followHeldBack();
  void useBuffers();
  bool canIssue() const;
  void holdBack();
  void issueNow(bool IsKnownToOthers);

  Timeline &Queue;
  Request &Work;
  const Array<Ref<Command>> After;
  Ref<Command> Self = Ref<Command>::make(&Queue.Device);
  std::unique_lock<std::mutex> Order{Queue.Lock};
  DependencySet Before;
  Worklist Held;
};

} // namespace

void Submission::followQueue() {
  Ref<Command> &Fence = Queue.Fence;
  // In order, the one stream keeps a command after those that it was given.
  if (Fence &&
      (Queue.IsInOrder ? Fence->isResolved() : Fence->isKnownComplete()))
    Fence = {};
  Before.add(Fence);
  if (Queue.IsInOrder ? Work.blocksHost() : Work.FollowsAll)
    for (CommandStream *Each : Queue.streams())
      Before.add(Each->last());
}

/// This command then stands for them, so that barriers cost linear time.
void Submission::followHeldBack() {
  for (Command *Earlier : Queue.Open) {
    Before.add(*Earlier);
    Earlier->Work->InQueue.reset();
  }
  Queue.Open.clear();
}

void Submission::useBuffers() {
  for (Access &Use : Work.Accesses)
    Use.Memory->prepare(Use, Before, Held);
  for (const Access &Use : Work.Accesses)
    Use.Memory->record(Use, *Self);
}

bool Submission::canIssue() const {
  return !Work.blocksHost() &&
         std::all_of(Before.begin(), Before.end(), [&](const auto &Earlier) {
           return canFollow(Queue.Device, *Earlier);
         });
}

void Submission::holdBack() {
  if (Queue.IsInOrder)
    followHeldBack();
  Self->Work = std::make_unique<Payload>();
  Payload &Kept = *Self->Work;
  Kept.Queue = Queue;
  Kept.Steps = std::vector<Step>(Work.Steps.begin(), Work.Steps.end());
  Kept.OnHost = std::move(Work.OnHost);
  Kept.Mutexes = Work.Mutexes;
  Kept.Before.add(Before);
  Kept.WaitList.assign(After.begin(), After.end());
  Before.clear();
  Held.add(*Self);
  if (Queue.IsInOrder)
    Queue.Fence = Self;
}

void Submission::issueNow(bool IsKnownToOthers) {
  const auto Resolve = [&] {
    if (Order)
      Order.unlock();
    if (IsKnownToOthers)
      Held.resolve(*Self);
    Held.drain();
  };
  try {
    issue(Queue, Order, *Self, Before, {Work.Steps.data(), Work.Steps.size()},
          After, IsKnownToOthers);
  } catch (...) {
    Resolve();
    throw;
  }
  Resolve();
  if (Work.WantsToBlock)
    Self->waitForDevice();
}

Ref<Command> Submission::run() {
  if (Queue.IsProfiled) {
    Self->Times = std::make_unique<Profile>();
    Self->Times->Opening = Work.Opening;
  }
  followQueue();
  for (const Ref<Command> &Earlier : After)
    Before.add(*Earlier);
  const bool IsBarrier = Work.PrecedesAll && !Queue.IsInOrder;
  if (IsBarrier)
    Queue.Fence = Self;
  if (!IsBarrier && Work.Accesses.empty() && canIssue()) {
    issueNow(/*IsKnownToOthers=*/false);
    return std::move(Self);
  }

  std::unique_lock Guard(schedulerLock());
  if (IsBarrier && Work.FollowsAll)
    followHeldBack();
  useBuffers();
  if (canIssue()) {
    Guard.unlock();
    issueNow(/*IsKnownToOthers=*/true);
    return std::move(Self);
  }
  const bool WantsToBlock = Work.WantsToBlock && !Work.blocksHost();
  holdBack();
  Guard.unlock();
  Order.unlock();
  Held.drain();
  if (WantsToBlock && Self->HasStarted)
    wait(*Self);
  return std::move(Self);
}

Ref<Command> submit(Timeline &Queue, Request &Work, Array<Ref<Command>> After) {
  return Submission(Queue, Work, After).run();
}

void waitUntilResolved(Command &Awaited) {
  if (Awaited.isResolved())
    return;
  std::unique_lock Guard(schedulerLock());
  if (!Awaited.Watchers)
    Awaited.Watchers = std::make_unique<std::condition_variable>();
  Awaited.Watchers->wait(Guard, [&] { return Awaited.isResolved(); });
}

void wait(Command &Awaited) {
  waitUntilResolved(Awaited);
  Awaited.waitForDevice();
}

static void wait(const DependencySet &Awaited) {
  // The last is likely to end last, so this sleeps only once.
  for (const Ref<Command> *Each = Awaited.end(); Each != Awaited.begin();)
    wait(**--Each);
}

void wait(Timeline &Queue) {
  if (hasHeldBackCommands()) {
    DependencySet Open;
    {
      const std::lock_guard Guard(schedulerLock());
      for (Command *Held : Queue.Open)
        Open.add(*Held);
    }
    wait(Open);
  }
  for (CommandStream *Each : Queue.streams())
    Each->finish();
}

bool isIdle(Timeline &Queue) {
  {
    const std::lock_guard Guard(schedulerLock());
    if (!Queue.Open.empty())
      return false;
  }
  const Array<CommandStream *> Streams = Queue.streams();
  return std::all_of(Streams.begin(), Streams.end(),
                     [](CommandStream *Each) { return Each->poll(); });
}

std::vector<Ref<Command>> waitListOf(Command &Later) {
  {
    const std::lock_guard Guard(schedulerLock());
    if (Later.Work)
      return Later.Work->WaitList;
  }
  if (!Later.isResolved() || !Later.On)
    return {};
  return Later.On->waitListOf(Later);
}

HostAccess::HostAccess(Access Use) {
  Worklist Transfers;
  DependencySet Before;
  {
    const std::lock_guard Guard(schedulerLock());
    Use.Memory->prepare(Use, Before, Transfers);
    Use.Memory->record(Use, *Hold);
  }
  Transfers.drain(/*WillWait=*/true);
  wait(Before);
}

HostAccess::~HostAccess() {
  Worklist Unblocked;
  Unblocked.resolve(*Hold);
  Unblocked.drain();
}

void accessLater(Access Use, HostWork Work) {
  const auto Held = Ref<Command>::make(nullptr);
  Held->Work = std::make_unique<Payload>();
  Held->Work->OnHost.push_back(std::move(Work));
  Worklist Commands;
  std::unique_lock Guard(schedulerLock());
  Use.Memory->prepare(Use, Held->Work->Before, Commands);
  Use.Memory->record(Use, *Held);
  const bool IsDue = Held->Work->Before.empty();
  Commands.add(*Held);
  Guard.unlock();
  Commands.drain(IsDue);
}

} // namespace scythe::runtime
