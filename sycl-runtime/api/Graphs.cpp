//===- Graphs.cpp - Command graphs ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "graph/ExecutableGraph.h"

using namespace scythe::runtime;

__scythe_status __scythe_graph_create(Object *Context, Object *Device,
                                      __scythe_properties Options,
                                      Object **Result) noexcept {
  return guarded([&] {
    *Result = new Graph(implOf<ContextImpl>(Context),
                        implOf<DeviceImpl>(Device), Options);
  });
}

__scythe_status __scythe_graph_add(Object *Owner, Object *Content,
                                   __scythe_properties Edges,
                                   Object **Result) noexcept {
  return guarded([&] {
    *Result = implOf<Graph>(Owner).add(implOf<Object>(Content), Edges).leak();
  });
}

__scythe_status __scythe_graph_connect(Object *Owner, Object *From,
                                       Object *To) noexcept {
  return guarded([&] {
    implOf<Graph>(Owner).connect(implOf<GraphNode>(From),
                                 implOf<GraphNode>(To));
  });
}

__scythe_status __scythe_graph_record(Object *Owner, Object *Queue,
                                      bool Begins) noexcept {
  return guarded([&] {
    if (Begins)
      implOf<Graph>(Owner).beginRecording(implOf<QueueImpl>(Queue));
    else
      implOf<Graph>(Owner).endRecording(static_cast<QueueImpl *>(Queue));
  });
}

__scythe_status __scythe_graph_finalize(Object *Source,
                                        __scythe_properties Options,
                                        Object **Result) noexcept {
  return guarded(
      [&] { *Result = new ExecutableGraph(implOf<Graph>(Source), Options); });
}

__scythe_status __scythe_graph_update(Object *Target,
                                      __scythe_objects From) noexcept {
  return guarded([&] {
    auto &Executable = implOf<ExecutableGraph>(Target);
    std::vector<GraphNode *> Nodes;
    for (Object *Each : Array<Object *>{From.__first, From.__count}) {
      if (implOf<Object>(Each).Is == Object::Kind::Graph)
        return Executable.update(implOf<Graph>(Each));
      Nodes.push_back(&implOf<GraphNode>(Each));
    }
    Executable.update(Nodes);
  });
}

__scythe_status __scythe_graph_print(Object *Source, const char *Path,
                                     bool IsVerbose) noexcept {
  return guarded(
      [&] { printGraph(*implOf<Graph>(Source).snapshot(), Path, IsVerbose); });
}

__scythe_status __scythe_node_set_shape(Object *Node,
                                        const Shape *Range) noexcept {
  return guarded(
      [&] { implOf<GraphNode>(Node).setShape(checkedSize(*Range)); });
}

__scythe_status
__scythe_dynamic_parameter_set(Object **Target,
                               const __scythe_argument_entry *Given) noexcept {
  return guarded([&] {
    Argument Value(*Given);
    if (Value.Form == __scythe_argument_entry::__local_accessor &&
        !Value.isUnplacedLocalMemory())
      raise(errc::feature_not_supported,
            "a local accessor cannot be a dynamic_parameter; use a "
            "dynamic_local_accessor");
    if (!*Target) {
      *Target = new DynamicParameter(std::move(Value));
      return;
    }
    auto &Parameter = implOf<DynamicParameter>(*Target);
    const std::lock_guard Guard(Parameter.Lock);
    std::swap(Parameter.Current, Value);
  });
}

__scythe_status __scythe_dynamic_group_add(Object **Target,
                                           Object *Given) noexcept {
  return guarded([&] {
    const auto &Group = implOf<CommandGroup>(Given);
    if (!*Target)
      *Target = new DynamicGroup;
    auto &Dynamic = implOf<DynamicGroup>(*Target);
    const NodeType Type = Group.Contents.Type;
    if ((Type != NodeType::kernel && Type != NodeType::host_task) ||
        (!Dynamic.Choices.empty() && Type != Dynamic.Choices[0]->Type))
      raise(errc::invalid, "the groups of a dynamic_command_group must all be "
                           "kernels, or all be host tasks");
    if (!Group.After.empty())
      raise(
          errc::feature_not_supported,
          "the groups of a dynamic_command_group cannot depend on events; give "
          "the node property::node::depends_on");
    Dynamic.Owner = &Group.Target;
    Dynamic.Choices.push_back(
        std::make_shared<const GroupContents>(Group.Contents));
  });
}

__scythe_status __scythe_dynamic_group_select(Object *Target,
                                              Word Index) noexcept {
  return guarded([&] {
    auto &Dynamic = implOf<DynamicGroup>(Target);
    if (Index >= Dynamic.Choices.size())
      raise(errc::invalid, "a dynamic_command_group of " +
                               std::to_string(Dynamic.Choices.size()) +
                               " groups has none with the index " +
                               std::to_string(Index));
    const std::lock_guard Guard(graphLock());
    Dynamic.Active = Index;
  });
}

static bool answerAboutNode(const GraphNode &Node, Query &Q) {
  const std::lock_guard Guard(graphLock());
  switch (Q.Id) {
  case named("node::type"):
    return Q.give(Node.group().Type);
  case named("node::predecessors"):
    return Q.give(Node.Predecessors);
  case named("node::successors"):
    return Q.give(Node.Successors);
  default:
    return false;
  }
}

static bool answerAboutRecording(const Timeline &Commands, Query &Q) {
  using State = sycl::ext::oneapi::experimental::queue_state;
  if (Q.Id == named("queue::state"))
    return Q.give(Commands.Recorder ? State::recording : State::executing);
  if (Q.Id != named("queue::graph"))
    return false;
  const std::lock_guard Guard(graphLock());
  if (!Commands.Recorder)
    raise(errc::invalid, "the queue is not recording to a graph");
  return Q.give(*Commands.Recorder);
}

bool scythe::runtime::answerAboutGraphs(Object &Subject, Query &Q) {
  switch (Subject.Is) {
  case Object::Kind::GraphNode:
    return answerAboutNode(static_cast<GraphNode &>(Subject), Q);
  case Object::Kind::Queue:
    return answerAboutRecording(*static_cast<QueueImpl &>(Subject).Commands, Q);
  case Object::Kind::Graph:
    return (Q.Id == named("graph::nodes") || Q.Id == named("graph::roots")) &&
           Q.give(static_cast<Graph &>(Subject).nodes(Q.Id ==
                                                      named("graph::roots")));
  case Object::Kind::DynamicGroup: {
    const std::lock_guard Guard(graphLock());
    return Q.Id == named("active_index") &&
           Q.give(static_cast<DynamicGroup &>(Subject).Active);
  }
  case Object::Kind::Command:
    if (Q.Id != named("event::node"))
      return false;
    if (const Ref<Object> &Node = static_cast<Command &>(Subject).Recorded)
      return Q.give(Node);
    raise(errc::invalid,
          "the event was not recorded by a graph, so it has no node");
  default:
    return false;
  }
}
