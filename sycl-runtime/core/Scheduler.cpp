//===- Scheduler.cpp - Orders commands ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Scheduler.h"
#include "HostThreads.h"
#include <cassert>
#include <condition_variable>
#include <malloc.h>

namespace scythe::runtime {

namespace {

struct Graph {
  /// Guards nodes, and the segments of buffers. Held only briefly.
  std::mutex Lock;
  std::condition_variable Resolved;
};

/// Adds nodes to the graph, and then runs those that nothing blocks.
class Worklist final : public TransferPlanner {
public:
  // These need the graph's lock.
  void add(Command &Node, const DependencySet &Before);
  void unblock(Command &Node);
  Dependency transfer(Timeline &Queue, const CopyStep &Copy,
                      const Dependency &Source) override;

  // These need no lock to be held.
  void drain();
  void run(Command &Node);

private:
  void resolve(Command &Node, Ticket Done);

  std::vector<Ref<Command>> Ready;
};

} // namespace

static Graph &graph() { return immortal<Graph>(); }
static thread_local bool IsRetiring = false;

bool isRetiringHostTask() { return IsRetiring; }

static void countDeferredLaunches(const Payload &Work, int Change) {
  for (const Step &Each : Work.Steps)
    if (const auto *Launch = std::get_if<KernelStep>(&Each))
      Launch->Code->Record.Home.DeferredLaunches += Change;
}

void Worklist::add(Command &Node, const DependencySet &Before) {
  assert(Node.Work && !Node.IsResolved && !Node.HasStarted &&
         "a node joins the graph before it runs");
  countDeferredLaunches(*Node.Work, 1);
  if (Timeline *Queue = Node.Work->Queue.get())
    Node.InQueue = Queue->Open.insert(Queue->Open.end(), &Node);
  Node.After = Before.Tickets;
  Node.Blockers += Before.Nodes.size();
  for (const Ref<Command> &Earlier : Before.Nodes) {
    assert(!Earlier->IsResolved && Earlier.get() != &Node &&
           "the node would never be unblocked");
    Earlier->Successors.emplace_back(Node);
  }
  if (Node.Blockers == 0)
    Ready.emplace_back(Node);
}

void Worklist::unblock(Command &Node) {
  assert(Node.Blockers > 0 && "unblocked more often than it was blocked");
  if (--Node.Blockers == 0)
    Ready.emplace_back(Node);
}

Dependency Worklist::transfer(Timeline &Queue, const CopyStep &Copy,
                              const Dependency &Source) {
  const auto Node = Ref<Command>::make();
  Node->Work->Queue = Queue;
  Node->Work->UsesDevice = true;
  Node->Work->Steps.emplace_back(Copy);
  DependencySet Before;
  Before.add(Source);
  add(*Node, Before);
  return {{}, Node};
}

void Worklist::resolve(Command &Node, Ticket Done) {
  // Declared before the guard, so that they are destroyed after it.
  const std::unique_ptr<Payload> Work = std::move(Node.Work);
  std::vector<sycl::event> WaitList;
  countDeferredLaunches(*Work, -1);

  const std::lock_guard Guard(graph().Lock);
  assert(!Node.IsResolved && Node.Blockers == 0 &&
         "a node is resolved once, after all that it waits for");
  Node.Done = Done;
  Node.IsResolved = true;
  Node.After = {};
  WaitList.swap(Node.WaitList);
  if (Work->Queue)
    Work->Queue->Open.erase(Node.InQueue);
  for (const Ref<Command> &Later : std::exchange(Node.Successors, {})) {
    if (!Done.isKnownComplete())
      mergeTicket(Later->After, Done);
    unblock(*Later);
  }
  if (Node.IsWatched)
    graph().Resolved.notify_all();
}

/// Whether a device can wait for a ticket without the host's help.
static bool canFollow(const Payload &Work, Ticket Earlier) {
  return Work.UsesDevice && &Earlier.On->Owner == &Work.Queue->Stream.Owner;
}

static bool needsHostThread(const Command &Node) {
  return !Node.Work->OnHost.empty() ||
         std::any_of(Node.After.begin(), Node.After.end(), [&](Ticket Earlier) {
           return !canFollow(*Node.Work, Earlier) && !Earlier.poll();
         });
}

static Ticket giveToDevice(Command &Node) {
  const Payload &Work = *Node.Work;
  Lane &Target = Work.Queue->Stream;
  try {
    for (const Ticket Earlier : Node.After) {
      if (Earlier.On == &Target || Earlier.isKnownComplete())
        continue;
      assert(canFollow(Work, Earlier) && "the host waits for other devices");
      const std::unique_ptr<Marker> Point = Earlier.On->mark();
      const std::lock_guard Guard(Target.Lock);
      Target.follow(Earlier, *Point);
    }
    const std::lock_guard Guard(Target.Lock);
    const Array<Step> Steps{Work.Steps.data(), Work.Steps.size()};
    if (!Node.Times)
      return Target.run(Steps);
    Node.Times->Start = Target.stream().mark(/*Timed=*/true);
    Target.run(Steps);
    Node.Times->End = Target.stream().mark(/*Timed=*/true);
    return Target.run({});
  } catch (const Error &Cause) {
    throw translate(Cause, "a command failed on " + Target.Owner.describe());
  }
}

static void runOnHost(Command &Node) {
  Payload &Work = *Node.Work;
  sycl::interop_handle Handle(
      Work.Queue ? Work.Queue->Stream.Owner.Platform->Backend.Id
                 : sycl::backend::ext_oneapi_native_cpu);
  if (Node.Times)
    Node.Times->Started = nanosecondsNow();
  for (const HostWork &Task : Work.OnHost) {
    try {
      Task(Handle);
    } catch (...) {
      if (!Work.Queue)
        exitWith(std::current_exception());
      Work.Queue->Errors->add(std::current_exception());
    }
  }
  if (Node.Times)
    Node.Times->Ended = nanosecondsNow();
  const bool WasRetiring = std::exchange(IsRetiring, true);
  Work.OnHost.clear();
  IsRetiring = WasRetiring;
}

void Worklist::run(Command &Node) {
  assert(Node.Work && !Node.HasStarted && "a command runs once");
  Payload &Work = *Node.Work;
  for (const Ticket Earlier : Node.After)
    if (!canFollow(Work, Earlier))
      Earlier.wait();
  Node.HasStarted = true;

  Ticket Done;
  if (Work.UsesDevice) {
    try {
      Done = giveToDevice(Node);
    } catch (const sycl::exception &) {
      // Later commands would work on garbage, just as after a kernel's fault.
      if (!Work.Queue->Errors->hasHandler())
        exitWith(std::current_exception());
      Work.Queue->Errors->add(std::current_exception());
      Done = Work.Queue->Stream.last();
    }
  }
  if (!Work.OnHost.empty()) {
    std::exchange(Done, {}).wait();
    runOnHost(Node);
  }
  resolve(Node, Done);
}

void Worklist::drain() {
  constexpr std::size_t LongChain = 100000;
  std::size_t Count = 0;
  while (!Ready.empty()) {
    for (Ref<Command> &Each : std::exchange(Ready, {})) {
      const Ref<Command> Node = std::move(Each);
      ++Count;
      if (!needsHostThread(*Node)) {
        run(*Node);
        continue;
      }
      immortal<HostThreads>().post([Node] {
        Worklist Unblocked;
        Unblocked.run(*Node);
        Unblocked.drain();
      });
    }
  }
#ifdef __GLIBC__
  if (Count >= LongChain)
    malloc_trim(0);
#endif
}

static sycl::event eventFor(Timeline &Queue, Ticket Issued) {
  return {share(Queue), Issued.Number};
}

/// The caller holds the lane's lock, which this releases.
static sycl::event issueNow(Timeline &Queue, const Request &Work,
                            std::unique_lock<std::mutex> &LaneGuard) {
  assert(LaneGuard.owns_lock() && "the ticket would be another command's");
  if (Queue.IsInOrder || Work.PrecedesAll)
    Queue.Fence.Issued = Queue.Stream.next();
  const Ticket Issued =
      Queue.Stream.run({Work.Steps.data(), Work.Steps.size()});
  LaneGuard.unlock();
  if (Work.WantsToBlock)
    Issued.wait();
  return eventFor(Queue, Issued);
}

static Ref<Command> makeNode(Timeline &Queue, Request &Work) {
  auto Node = Ref<Command>::make();
  Node->Work->Queue = Queue;
  Node->Work->UsesDevice = !Work.isOnHost();
  Node->Work->Steps = std::vector<Step>(Work.Steps.begin(), Work.Steps.end());
  Node->Work->OnHost = std::move(Work.OnHost);
  Node->WaitList.assign(Work.After.begin(), Work.After.end());
  if (Queue.IsProfiled)
    Node->Times = std::make_unique<Profile>();
  return Node;
}

static void addQueueOrder(Timeline &Queue, const Request &Work,
                          DependencySet &Before) {
  Dependency &Fence = Queue.Fence;
  if (Fence.Deferred && Fence.Deferred->IsResolved)
    Fence = {Fence.Deferred->Done, {}};
  Before.add(Fence);
  for (const sycl::event &Event : Work.After)
    Before.add(dependencyOf(Event));
  if (Work.FollowsAll)
    for (Command *Earlier : Queue.Open)
      Before.add(*Earlier);
}

sycl::event submit(Timeline &Queue, Request &Work) {
  Lane &Stream = Queue.Stream;
  const bool NeedsNode = !Work.OnHost.empty() || Queue.IsProfiled;
  std::unique_lock LaneGuard(Stream.Lock);
  if (!NeedsNode && !Queue.Fence.Deferred && Work.Accesses.empty() &&
      Work.After.empty() && !Work.FollowsAll)
    return issueNow(Queue, Work, LaneGuard);

  const Place Where = Work.isOnHost() ? nullptr : placeOf(Stream.Owner);
  Worklist Nodes;
  std::unique_lock GraphGuard(graph().Lock);
  DependencySet Before(Work.isOnHost() ? nullptr : &Stream);
  addQueueOrder(Queue, Work, Before);
  try {
    for (const Access &Use : Work.Accesses)
      Use.Memory->prepare(Use, Where, &Queue, Before, Nodes);
  } catch (...) {
    GraphGuard.unlock();
    LaneGuard.unlock();
    Nodes.drain();
    throw;
  }

  Dependency Self{Stream.next(), {}};
  if (NeedsNode || !Before.empty())
    Self = {{}, makeNode(Queue, Work)};
  for (const Access &Use : Work.Accesses)
    Use.Memory->record(Use, Where, Self);
  if (!Self.Deferred) {
    GraphGuard.unlock();
    return issueNow(Queue, Work, LaneGuard);
  }

  const bool EndsOnHost = !Self.Deferred->Work->OnHost.empty();
  Nodes.add(*Self.Deferred, Before);
  if (Queue.IsInOrder || Work.PrecedesAll)
    Queue.Fence = Self;
  GraphGuard.unlock();
  LaneGuard.unlock();
  Nodes.drain();
  if (Work.WantsToBlock && !EndsOnHost && Self.Deferred->HasStarted)
    wait(Self);
  return {share(*Ref<NodeEvent>::make(Queue, *Self.Deferred)), 0};
}

static Ticket waitUntilResolved(Command &Node) {
  std::unique_lock Guard(graph().Lock);
  Node.IsWatched = true;
  graph().Resolved.wait(Guard, [&] { return Node.IsResolved; });
  return Node.Done;
}

void wait(const Dependency &Awaited) {
  (Awaited.Deferred ? waitUntilResolved(*Awaited.Deferred) : Awaited.Issued)
      .wait();
}

static void wait(const DependencySet &Awaited) {
  // The last node is likely to end last, so this sleeps only once.
  for (auto Node = Awaited.Nodes.rbegin(); Node != Awaited.Nodes.rend(); ++Node)
    waitUntilResolved(**Node).wait();
  for (const Ticket Issued : Awaited.Tickets)
    Issued.wait();
  Lane::collectFaults();
}

void wait(Timeline &Queue) {
  DependencySet Open;
  {
    const std::lock_guard Guard(graph().Lock);
    for (Command *Node : Queue.Open)
      Open.Nodes.emplace_back(*Node);
  }
  wait(Open);
  Queue.Stream.last().wait();
}

bool isIdle(Timeline &Queue) {
  {
    const std::lock_guard Guard(graph().Lock);
    if (!Queue.Open.empty())
      return false;
  }
  return statusOf({Queue.Stream.last(), {}}) ==
         sycl::info::event_command_status::complete;
}

sycl::info::event_command_status statusOf(const Dependency &Awaited) {
  using Status = sycl::info::event_command_status;
  Ticket Issued = Awaited.Issued;
  if (const Command *Node = Awaited.Deferred.get()) {
    const std::lock_guard Guard(graph().Lock);
    if (!Node->IsResolved)
      return Node->HasStarted ? Status::running : Status::submitted;
    Issued = Node->Done;
  }
  if (!Issued.poll())
    return Status::running;
  Lane::collectFaults();
  return Status::complete;
}

std::vector<sycl::event> waitListOf(Command &Node) {
  const std::lock_guard Guard(graph().Lock);
  return Node.WaitList;
}

/// Adds \p Node, which uses a buffer on the host, to the buffer's records. The
/// caller holds the graph's lock.
static DependencySet planOnHost(const Access &Use, Command &Node,
                                Worklist &Nodes) {
  DependencySet Before;
  Use.Memory->prepare(Use, nullptr, nullptr, Before, Nodes);
  Use.Memory->record(Use, nullptr, {{}, Node});
  return Before;
}

HostAccess::HostAccess(const Access &Use) {
  Worklist Nodes;
  std::unique_lock Guard(graph().Lock);
  const DependencySet Before = planOnHost(Use, *Hold, Nodes);
  Guard.unlock();
  Nodes.drain();
  wait(Before);
}

HostAccess::~HostAccess() {
  Worklist Nodes;
  Nodes.run(*Hold);
  Nodes.drain();
}

void accessLater(const Access &Use, HostWork Work) {
  const auto Node = Ref<Command>::make();
  Node->Work->OnHost.push_back(std::move(Work));
  Worklist Nodes;
  std::unique_lock Guard(graph().Lock);
  const DependencySet Before = planOnHost(Use, *Node, Nodes);
  if (!Before.empty())
    Nodes.add(*Node, Before);
  Guard.unlock();
  if (Before.empty())
    Nodes.run(*Node);
  Nodes.drain();
}

} // namespace scythe::runtime
