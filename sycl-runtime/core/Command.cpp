//===- Command.cpp - Nodes of the command graph ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Command.h"

namespace scythe::runtime {

void DependencySet::add(Command &Node) {
  if (Node.IsResolved)
    return add(Node.Done);
  Nodes.emplace_back(Node);
  if (Nodes.size() < NextSweep)
    return;
  // The readers of a buffer that nobody writes would pile up.
  const auto IsOpen = [](const Ref<Command> &Each) {
    return !Each->IsResolved;
  };
  const auto Resolved = std::partition(Nodes.begin(), Nodes.end(), IsOpen);
  for (auto Each = Resolved; Each != Nodes.end(); ++Each)
    add((*Each)->Done);
  Nodes.erase(Resolved, Nodes.end());
  NextSweep = std::max(FirstSweep, 2 * Nodes.size());
}

void DependencySet::add(const DependencySet &Others) {
  for (const Ticket Issued : Others.Tickets)
    add(Issued);
  for (const Ref<Command> &Node : Others.Nodes)
    add(*Node);
}

void DependencySet::clear() {
  Tickets.clear();
  Nodes.clear();
  NextSweep = FirstSweep;
}

Timeline *timelineOf(const sycl::event &Event) {
  Object *Target = Event.__impl.__get();
  if (Target && Event.__position == 0)
    return static_cast<NodeEvent *>(Target)->Queue.get();
  return static_cast<Timeline *>(Target);
}

Dependency dependencyOf(const sycl::event &Event) {
  Object *Target = Event.__impl.__get();
  if (!Target)
    return {};
  if (Event.__position == 0)
    return {{}, static_cast<NodeEvent *>(Target)->Node};
  return {{&static_cast<Timeline *>(Target)->Stream, Event.__position}, {}};
}

} // namespace scythe::runtime
