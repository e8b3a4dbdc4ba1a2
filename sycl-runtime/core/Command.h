//===- Command.h - Nodes of the command graph -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Only a command that a device cannot be given at once becomes a node. It is
/// resolved when a device has it, or when its work on the host is done. A node
/// owns the nodes that wait for it and drops them then, so no chain is ever
/// freed by recursion.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_COMMAND_H
#define SCYTHE_SYCL_RUNTIME_CORE_COMMAND_H

#include "Lane.h"
#include <list>

namespace scythe::runtime {

using HostWork = __scythe::__callback<sycl::interop_handle>;
struct Command;
struct Timeline;

/// Something to wait for. The scheduler's lock guards its node.
struct Dependency {
  Ticket Issued;
  Ref<Command> Deferred;
};

/// The times of a command, for a queue with profiling.
struct Profile {
  std::uint64_t Submitted = nanosecondsNow();
  /// For work on the host.
  std::uint64_t Started = 0, Ended = 0;
  /// For work on a device.
  std::unique_ptr<Marker> Start, End;
};

/// What a node drops once it is resolved. Only the thread that runs it, and
/// that under no lock, since these may own objects of the user's.
struct Payload {
  /// Null for a host accessor, and for the destructor of a buffer.
  Ref<Timeline> Queue;
  bool UsesDevice = false;
  std::vector<Step> Steps;
  /// Runs on a host thread once the steps are complete.
  std::vector<HostWork> OnHost;
};

struct Command : Object {
  std::unique_ptr<Payload> Work = std::make_unique<Payload>();
  std::unique_ptr<Profile> Times;
  std::atomic<bool> HasStarted = false;

  // The scheduler's lock guards the rest.
  bool IsResolved = false, IsWatched = false;
  /// How many nodes hold it back.
  std::uint32_t Blockers = 0;
  std::vector<Ticket> After;
  std::vector<Ref<Command>> Successors;
  /// The events it was told to depend on, until it is resolved.
  std::vector<sycl::event> WaitList;
  std::list<Command *>::iterator InQueue;
  /// Set when it is resolved.
  Ticket Done;
};

/// Dependencies, without those that are known to be met. It allocates nothing
/// while it is empty.
class DependencySet {
public:
  /// What \p Own is after anyway is left out too. Its lock must be held.
  explicit DependencySet(const Lane *Own = nullptr) : Own(Own) {}

  void add(Ticket Issued) {
    if (Own ? !Own->isAfter(Issued) : !Issued.isKnownComplete())
      mergeTicket(Tickets, Issued);
  }
  void add(Command &Node);
  void add(const Dependency &Either) {
    Either.Deferred ? add(*Either.Deferred) : add(Either.Issued);
  }
  void add(const DependencySet &Others);
  void clear();
  bool empty() const { return Tickets.empty() && Nodes.empty(); }

  std::vector<Ticket> Tickets;
  std::vector<Ref<Command>> Nodes;

private:
  static constexpr std::size_t FirstSweep = 16;
  const Lane *Own;
  std::size_t NextSweep = FirstSweep;
};

/// The commands of one queue. Its events and nodes keep it alive.
struct Timeline : Object {
  Timeline(DeviceImpl &Device, const Properties &Options,
           sycl::async_handler Handler)
      : IsInOrder(Options.__has(PropertyId::in_order)),
        IsProfiled(Options.__has(PropertyId::enable_profiling)),
        Errors(std::make_shared<AsyncErrors>(std::move(Handler))),
        Stream(Lane::acquire(Device, IsProfiled, *Errors)) {}
  ~Timeline() override { Stream.release(); }

  const bool IsInOrder, IsProfiled;
  const std::shared_ptr<AsyncErrors> Errors;
  Lane &Stream;
  /// What every new command follows: the last barrier, or in order, the last
  /// command. The lane's lock guards it.
  Dependency Fence;
  /// Nodes that are not resolved. The scheduler's lock guards it.
  std::list<Command *> Open;
};

/// What the event of a node points at; its position is zero. Any other event
/// points at a timeline, and its position is the number of its ticket.
struct NodeEvent : Object {
  NodeEvent(Timeline &Queue, Command &Node) : Queue(Queue), Node(Node) {}

  const Ref<Timeline> Queue;
  const Ref<Command> Node;
};

/// Null for an event that stands for no command.
Timeline *timelineOf(const sycl::event &Event);
Dependency dependencyOf(const sycl::event &Event);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_COMMAND_H
