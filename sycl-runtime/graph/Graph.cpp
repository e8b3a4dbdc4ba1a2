//===- Graph.cpp - A command graph that can be changed --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Graph.h"
#include "ExecutableGraph.h"
#include "core/LaunchChecks.h"

namespace scythe::runtime {

std::mutex &graphLock() {
  static std::mutex Lock;
  return Lock;
}

NodeAction GraphNode::settle() const {
  const SharedGroup &Given =
      Dynamic ? Dynamic->Choices[Dynamic->Active] : Action.Group;
  if (!Range && Given->Arguments.empty())
    return {Given, Action.Inner};
  auto Settled = std::make_shared<GroupContents>(*Given);
  Settled->settleArguments();
  if (Range && Range->__dims == Given->Range.__dims)
    Settled->Range = *Range;
  return {std::move(Settled), Action.Inner};
}

void GraphNode::setShape(const Shape &New) {
  const std::lock_guard Guard(graphLock());
  const GroupContents &Group = group();
  if (Group.Type != NodeType::kernel)
    raise(errc::invalid, "only a kernel's node has a range to update");
  // The launches of these are planned for the range that they were given.
  if (Group.ScratchBytes != 0 || isHierarchical(Group.Range))
    raise(
        errc::feature_not_supported,
        "the range of a reduction or a hierarchical kernel cannot be updated; "
        "record the graph again, and update the whole of it");
  if (New.__dims != Group.Range.__dims)
    raise(errc::invalid,
          "a node's new range must have the dimensions of its old one");
  if (New.__groups != Group.Range.__groups &&
      !std::holds_alternative<NativeKernelCommand>(Group.Action)) {
    if (New.__groups == Shape::__any_groups)
      raise(errc::invalid,
            "a kernel that takes an nd_item needs update_nd_range");
    Range = New;
    Range->__groups = Shape::__any_groups;
    return;
  }
  Range = New;
}

static ContextImpl &checked(ContextImpl &Context, const DeviceImpl &Device) {
  if (!Context.holds(Device))
    raise(errc::invalid,
          "the context given to a graph does not hold " + Device.describe());
  return Context;
}

Graph::Graph(ContextImpl &Context, DeviceImpl &Device,
             const Properties &Options)
    : Object(Kind::Graph), Context(checked(Context, Device)),
      Device(Context.workerFor(Device)), Options(Options) {}

Graph::~Graph() {
  endRecording(nullptr);
  const std::lock_guard Guard(graphLock());
  for (const Ref<GraphNode> &Node : Nodes) {
    Node->Owner = nullptr;
    Node->Predecessors.clear();
    Node->Successors.clear();
  }
}

void Graph::checkIsOwn(const GraphNode &Node) const {
  if (Node.Owner != this)
    raise(errc::invalid,
          "a graph was given a node, or its event, of another graph");
}

void Graph::checkIsNotRecording(const char *Function) const {
  if (RecordingQueues != 0)
    raise(errc::invalid,
          std::string("command_graph::") + Function +
              " cannot be called while a queue is recording to the graph");
}

void Graph::checkBuffers(const GroupContents &Group) const {
  if (!Group.Required.empty() &&
      !Options.has(PropertyId::__assume_buffer_outlives_graph))
    raise(errc::invalid, "a graph can use buffers only if it has "
                         "property::graph::assume_buffer_outlives_graph");
}

Ref<GraphNode> Graph::makeNode(const CommandGroup &Group) const {
  auto Node = Ref<GraphNode>::make();
  const auto Contents = std::make_shared<GroupContents>(Group.Contents);
  Node->Action.Group = Contents;
  if (const auto *Inner = std::get_if<GraphCommand>(&Contents->Action)) {
    auto &Executable = static_cast<ExecutableGraph &>(*Inner->Executable);
    Executable.checkTarget(*Context, Device);
    Node->Action.Inner = Executable.snapshot();
    Contents->Action.emplace<std::monostate>();
  }
  return Node;
}

std::vector<GraphNode *> Graph::nodesOf(Array<Ref<Command>> Events) const {
  std::vector<GraphNode *> Found;
  for (const Ref<Command> &Event : Events) {
    if (!Event->Recorded)
      raise(errc::invalid, "a node of a graph cannot depend on an event from "
                           "outside it; let the graph's launch depend on that");
    checkIsOwn(
        *Found.emplace_back(static_cast<GraphNode *>(Event->Recorded.get())));
  }
  return Found;
}

void Graph::addEdge(GraphNode &From, GraphNode &To) {
  From.Successors.push_back(&To);
  To.Predecessors.push_back(&From);
  Leaves.erase(From.Index);
}

void Graph::followBuffers(GraphNode &Node, const GroupContents &Group,
                          std::vector<GraphNode *> &Before) {
  for (const GroupContents::Requirement &Each : Group.Required) {
    BufferUsers &Users = Buffers[Each.Buffer->Memory.get()];
    Before.push_back(Users.Writer);
    if (!(Each.Core.__identity & Accessor::__writes)) {
      Users.Readers.push_back(&Node);
      continue;
    }
    Before.insert(Before.end(), Users.Readers.begin(), Users.Readers.end());
    Users = {&Node, {}};
  }
}

/// Adds the groups of \p Action, those of its subgraphs too.
static void listGroups(const NodeAction &Action,
                       std::vector<SharedGroup> &Groups) {
  Groups.push_back(Action.Group);
  if (Action.Inner)
    for (const GraphSnapshot::Node &Each : Action.Inner->Nodes)
      listGroups(Each.Action, Groups);
}

/// \p Before may hold null, and the same node twice.
void Graph::insert(GraphNode &Node, std::vector<GraphNode *> Before) {
  std::vector<SharedGroup> Groups;
  listGroups(Node.settle(), Groups);
  checkBuffers(*Groups.front());
  if (Node.Dynamic)
    for (const SharedGroup &Choice : Node.Dynamic->Choices)
      checkBuffers(*Groups.emplace_back(Choice));
  for (const SharedGroup &Group : Groups)
    followBuffers(Node, *Group, Before);

  Before.erase(std::remove_if(Before.begin(), Before.end(),
                              [&](const GraphNode *Each) {
                                return !Each || Each == &Node;
                              }),
               Before.end());
  std::sort(Before.begin(), Before.end(),
            [](const GraphNode *A, const GraphNode *B) {
              return A->Index < B->Index;
            });
  Before.erase(std::unique(Before.begin(), Before.end()), Before.end());
  Node.Owner = this;
  Node.Index = Nodes.size();
  Nodes.emplace_back(Node);
  Leaves.insert(Node.Index);
  for (GraphNode *Earlier : Before)
    addEdge(*Earlier, Node);
}

Ref<GraphNode> Graph::add(Object &Content, const Properties &Edges) {
  auto *Group = Content.Is == Kind::Group
                    ? static_cast<CommandGroup *>(&Content)
                    : nullptr;
  Ref<GraphNode> Node = Group ? makeNode(*Group) : Ref<GraphNode>::make();
  const std::lock_guard Guard(graphLock());
  checkIsNotRecording("add");
  std::vector<GraphNode *> Before;
  if (Group) {
    if (Group->Contents.Type == NodeType::ext_oneapi_barrier)
      raise(errc::invalid, "a barrier can only be recorded from a queue; use "
                           "property::node::depends_on_all_leaves");
    Before = nodesOf({Group->After.data(), Group->After.size()});
  } else {
    Node->Dynamic = static_cast<DynamicGroup &>(Content);
    if (Node->Dynamic->Owner != this)
      raise(errc::invalid,
            "a dynamic_command_group was added to another graph than its own");
  }
  if (Edges.has(PropertyId::__depends_on))
    for (const Ref<Object> &Each :
         Edges.Values->find(PropertyId::__depends_on).Objects)
      checkIsOwn(*Before.emplace_back(static_cast<GraphNode *>(Each.get())));
  if (Edges.has(PropertyId::__depends_on_all_leaves))
    for (const std::size_t Leaf : Leaves)
      Before.push_back(Nodes[Leaf].get());
  insert(*Node, std::move(Before));
  return Node;
}

static bool leadsTo(const GraphNode &Start, const GraphNode &Goal) {
  std::set<const GraphNode *> Seen = {&Start};
  for (std::vector<const GraphNode *> Pending = {&Start}; !Pending.empty();) {
    const GraphNode *Next = Pending.back();
    Pending.pop_back();
    for (const GraphNode *Later : Next->Successors)
      if (Seen.insert(Later).second)
        Pending.push_back(Later);
  }
  return Seen.count(&Goal) != 0;
}

void Graph::connect(GraphNode &From, GraphNode &To) {
  const std::lock_guard Guard(graphLock());
  checkIsNotRecording("make_edge");
  checkIsOwn(From);
  checkIsOwn(To);
  if (&From == &To || (!Options.has(PropertyId::__no_cycle_check) &&
                       !From.Predecessors.empty() && leadsTo(To, From)))
    raise(errc::invalid, "the edge would give the graph a cycle");
  // The shorter list keeps a fan of edges linear.
  const bool Exists =
      From.Successors.size() < To.Predecessors.size()
          ? std::count(From.Successors.begin(), From.Successors.end(), &To) != 0
          : std::count(To.Predecessors.begin(), To.Predecessors.end(), &From) !=
                0;
  if (!Exists)
    addEdge(From, To);
}

void Graph::join(QueueImpl &Queue) {
  Timeline &Commands = *Queue.Commands;
  if (Commands.Recorder)
    raise(errc::invalid, "the queue is already recording to a graph");
  if (Queue.Context.get() != Context.get() || &Commands.Device != &Device)
    raise(errc::invalid,
          "a queue can record only to a graph of its own context and device");
  Queues[&Commands].Queue = Commands;
  Commands.Recorder = this;
  ++RecordingQueues;
}

void Graph::beginRecording(QueueImpl &Queue) {
  const std::lock_guard Guard(graphLock());
  join(Queue);
}

void Graph::endRecording(QueueImpl *Queue) {
  const std::lock_guard Guard(graphLock());
  const auto End = [&](Timeline &Commands) {
    if (Commands.Recorder != this)
      return;
    Commands.Recorder = nullptr;
    --RecordingQueues;
  };
  if (!Queue) {
    for (const auto &[Key, Order] : Queues)
      End(*Order.Queue);
    return;
  }
  if (const Object *Current = Queue->Commands->Recorder;
      Current && Current != this)
    raise(errc::invalid, "the queue is recording to another graph");
  End(*Queue->Commands);
}

Ref<Command> Graph::record(QueueImpl &Queue, CommandGroup &Group) {
  Timeline &Commands = *Queue.Commands;
  const auto Recorded =
      std::find_if(Group.After.begin(), Group.After.end(),
                   [](const auto &Event) { return bool(Event->Recorded); });
  if (!Commands.Recorder && Recorded == Group.After.end())
    return {};

  Ref<Graph> Target;
  {
    const std::lock_guard Guard(graphLock());
    if (!Commands.Recorder && Recorded != Group.After.end()) {
      Graph *Owner = static_cast<GraphNode &>(*(*Recorded)->Recorded).Owner;
      if (!Owner || Owner->RecordingQueues == 0)
        raise(errc::invalid,
              "a command cannot depend on an event that a graph has "
              "recorded; depend on the event of the graph's launch");
      Owner->join(Queue);
    }
    if (!Commands.Recorder)
      return {};
    Target = static_cast<Graph &>(*Commands.Recorder);
  }

  const Ref<GraphNode> Node = Target->makeNode(Group);
  const std::lock_guard Guard(graphLock());
  std::vector<GraphNode *> Before =
      Target->nodesOf({Group.After.data(), Group.After.size()});
  QueueOrder &Order = Target->Queues[&Commands];
  const auto *Barrier = std::get_if<BarrierCommand>(&Group.Contents.Action);
  Before.push_back(Order.Fence);
  if (Barrier && Barrier->FollowsAll)
    Before.insert(Before.end(), Order.SinceFence.begin(),
                  Order.SinceFence.end());
  Target->insert(*Node, std::move(Before));
  if (Barrier && Barrier->FollowsAll)
    Order.SinceFence.clear();
  if (Barrier || Commands.IsInOrder)
    Order.Fence = Node.get();
  else
    Order.SinceFence.push_back(Node.get());

  Ref<Command> Event = Command::resolved(&Commands.Device);
  Event->Recorded = *Node;
  return Event;
}

std::shared_ptr<const GraphSnapshot> Graph::snapshot() const {
  auto Result = std::make_shared<GraphSnapshot>();
  const std::lock_guard Guard(graphLock());
  for (const Ref<GraphNode> &Node : Nodes) {
    std::vector<std::size_t> Before;
    Before.reserve(Node->Predecessors.size());
    for (const GraphNode *Earlier : Node->Predecessors)
      Before.push_back(Earlier->Index);
    std::sort(Before.begin(), Before.end());
    Result->Nodes.push_back({Node, Node->settle(), std::move(Before)});
  }
  return Result;
}

std::vector<Ref<GraphNode>> Graph::nodes(bool OnlyRoots) const {
  const std::lock_guard Guard(graphLock());
  std::vector<Ref<GraphNode>> Found;
  for (const Ref<GraphNode> &Node : Nodes)
    if (!OnlyRoots || Node->Predecessors.empty())
      Found.push_back(Node);
  return Found;
}

} // namespace scythe::runtime
