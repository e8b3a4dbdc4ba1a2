//===- ExecutableGraph.cpp - A command graph that can be run --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ExecutableGraph.h"
#include "core/Binder.h"

namespace scythe::runtime {

namespace {

/// A node that is no subgraph, bound to the device.
struct Task {
  bool callsProgram() const {
    return Work.blocksHost() ||
           std::any_of(Work.Steps.begin(), Work.Steps.end(),
                       [](const Step &Each) {
                         return std::holds_alternative<NativeStep>(Each);
                       });
  }

  Request Work{*std::pmr::new_delete_resource()};
  /// Earlier tasks.
  std::vector<std::size_t> After;
  /// The most tasks that call the program on a path to this one.
  std::size_t Level = 0;
};

using Tasks = std::deque<Task>;

} // namespace

static std::vector<std::size_t> sortTopologically(const GraphSnapshot &Source) {
  const std::size_t Count = Source.Nodes.size();
  std::vector<std::vector<std::size_t>> Successors(Count);
  std::vector<std::size_t> Blockers(Count), Order;
  for (std::size_t Index = 0; Index < Count; ++Index) {
    for (const std::size_t Earlier : Source.Nodes[Index].Predecessors)
      Successors[Earlier].push_back(Index);
    Blockers[Index] = Source.Nodes[Index].Predecessors.size();
    if (Blockers[Index] == 0)
      Order.push_back(Index);
  }
  for (std::size_t Next = 0; Next < Order.size(); ++Next)
    for (const std::size_t Later : Successors[Order[Next]])
      if (--Blockers[Later] == 0)
        Order.push_back(Later);
  if (Order.size() != Count)
    raise(errc::invalid, "a graph that has a cycle cannot be finalized");
  return Order;
}

/// Adds the nodes, with those of subgraphs in their place. The roots come after
/// \p Start. Returns the task that each node ends with.
static std::vector<std::size_t> flatten(const GraphSnapshot &Source,
                                        const std::vector<std::size_t> &Start,
                                        DeviceImpl &Device, Tasks &All) {
  std::vector<std::size_t> Ends(Source.Nodes.size());
  for (const std::size_t Index : sortTopologically(Source)) {
    const GraphSnapshot::Node &Node = Source.Nodes[Index];
    std::vector<std::size_t> After;
    if (Node.Predecessors.empty())
      After = Start;
    for (const std::size_t Earlier : Node.Predecessors)
      After.push_back(Ends[Earlier]);
    if (Node.Action.Inner && !Node.Action.Inner->Nodes.empty())
      After = flatten(*Node.Action.Inner, After, Device, All);
    Ends[Index] = All.size();
    Task &Added = All.emplace_back();
    bind(*Node.Action.Group, Device, Added.Work, /*IsReplayed=*/true);
    for (const std::size_t Earlier : After)
      Added.Level = std::max(Added.Level,
                             All[Earlier].Level + All[Earlier].callsProgram());
    Added.After = std::move(After);
  }
  return Ends;
}

/// The tasks of each stage; there is at least one stage.
static std::vector<std::vector<std::size_t>> formStages(const Tasks &All) {
  std::map<std::pair<std::size_t, std::size_t>, std::vector<std::size_t>>
      ByRank;
  for (std::size_t Index = 0; Index < All.size(); ++Index)
    ByRank[{All[Index].Level, All[Index].callsProgram() ? Index + 1 : 0}]
        .push_back(Index);
  std::vector<std::vector<std::size_t>> Stages;
  Stages.reserve(ByRank.size());
  for (auto &[Rank, Members] : ByRank)
    Stages.push_back(std::move(Members));
  Stages.resize(std::max<std::size_t>(Stages.size(), 1));
  return Stages;
}

/// Null if the driver has no graphs. \p Earlier may be changed and used again.
static std::shared_ptr<CapturedGraph>
capture(const Tasks &All, const std::vector<std::size_t> &Members,
        DeviceImpl &Device, std::shared_ptr<NativeGraph> Earlier) {
  const std::unique_ptr<GraphRecorder> Recorder =
      Device.use().createGraphRecorder();
  if (!Recorder)
    return nullptr;
  auto Result = std::make_shared<CapturedGraph>(Device);
  for (const std::size_t Index : Members) {
    // The tasks of earlier stages are complete.
    std::vector<std::size_t> After;
    for (const std::size_t Before : All[Index].After)
      if (const auto Found =
              std::lower_bound(Members.begin(), Members.end(), Before);
          Found != Members.end() && *Found == Before)
        After.push_back(Found - Members.begin());
    Stream &On = Recorder->beginNode(After);
    Workspace &Space = Result->Spaces.emplace_back(Device, Result->Faults,
                                                   Workspace::Use::ByOneNode);
    // A native graph takes no hints.
    for (const Step &Each : All[Index].Work.Steps)
      if (!std::holds_alternative<PrefetchStep>(Each))
        enqueue(Each, On, Space);
  }
  Result->Code = Recorder->finish(std::move(Earlier));
  return Result;
}

/// Keeps one access for each range, in the way of its first.
static std::vector<Access>
mergeAccesses(const Tasks &All, const std::vector<std::size_t> &Members) {
  if (Members.size() == 1)
    return {All[Members[0]].Work.Accesses.begin(),
            All[Members[0]].Work.Accesses.end()};
  std::vector<Access> Merged;
  std::map<
      std::tuple<Storage *, std::size_t, std::size_t, std::size_t, std::size_t>,
      std::size_t>
      Known;
  for (const std::size_t Index : Members)
    for (const Access &Use : All[Index].Work.Accesses) {
      const auto [Found, IsNew] = Known.try_emplace(
          {Use.Memory, Use.Begin, Use.End, Use.DataBegin, Use.DataEnd},
          Merged.size());
      if (IsNew)
        Merged.push_back(Use);
      Access &Kept = Merged[Found->second];
      Kept.Writes |= Use.Writes;
      Kept.Discards &= Use.Discards;
    }
  return Merged;
}

ExecutableGraph::ExecutableGraph(const Graph &Source, const Properties &Options)
    : Context(Source.Context), Device(Source.Device),
      IsUpdatable(Options.has(PropertyId::__updatable)) {
  build(Source.snapshot());
}

void ExecutableGraph::build(std::shared_ptr<const GraphSnapshot> From) {
  Tasks All;
  flatten(*From, {}, Device, All);
  std::vector<Stage> Built;
  const std::lock_guard Guard(Lock);
  for (const std::vector<std::size_t> &Members : formStages(All)) {
    const std::size_t Number = Built.size();
    Stage &New = Built.emplace_back();
    New.Plan = std::make_shared<GraphPlan>();
    New.Accesses = mergeAccesses(All, Members);
    for (const std::size_t Index : Members)
      for (const Step &Each : All[Index].Work.Steps)
        New.Plan->Steps.push_back(Each);
    if (!Members.empty() && All[Members[0]].callsProgram()) {
      New.OnHost = All[Members[0]].Work.OnHost;
      New.Mutexes = All[Members[0]].Work.Mutexes;
      continue;
    }
    if (New.Plan->Steps.empty())
      continue;
    // A launch that is held back must still find the old code.
    std::shared_ptr<NativeGraph> Earlier;
    if (Number < Stages.size() && Stages[Number].Plan.use_count() == 1 &&
        Stages[Number].Plan->Captured)
      Earlier = Stages[Number].Plan->Captured->Code;
    New.Plan->Captured = capture(All, Members, Device, std::move(Earlier));
  }
  // The old ones are destroyed after the guard.
  Stages.swap(Built);
  Nodes.swap(From);
}

void ExecutableGraph::checkTarget(const ContextImpl &Other,
                                  const DeviceImpl &Worker) const {
  if (&Other != Context.get() || &Worker != &Device)
    raise(errc::invalid,
          "a graph can run only in its own context, on its own device");
}

std::shared_ptr<const GraphSnapshot> ExecutableGraph::snapshot() {
  const std::lock_guard Guard(Lock);
  return Nodes;
}

Ref<Command> ExecutableGraph::launch(Timeline &Queue,
                                     Array<Ref<Command>> After) {
  const std::lock_guard Guard(Lock);
  std::vector<Ref<Command>> Before(After.begin(), After.end());
  if (LastLaunch)
    Before.push_back(LastLaunch);
  Ref<Command> First;
  for (const Stage &Each : Stages) {
    Request Work(*std::pmr::new_delete_resource());
    if (!Each.Plan->Steps.empty())
      Work.Steps.emplace_back(GraphStep{Each.Plan});
    Work.OnHost = Each.OnHost;
    Work.Mutexes = Each.Mutexes;
    Work.Accesses.assign(Each.Accesses.begin(), Each.Accesses.end());
    Work.Opening = First;
    LastLaunch = submit(Queue, Work, {Before.data(), Before.size()});
    Before = {LastLaunch};
    if (!First)
      First = LastLaunch;
  }
  return LastLaunch;
}

void ExecutableGraph::checkIsUpdatable() const {
  if (!IsUpdatable)
    raise(errc::invalid, "a graph can be updated only if it was finalized with "
                         "property::graph::updatable");
}

void ExecutableGraph::update(const Graph &From) {
  checkIsUpdatable();
  checkTarget(*From.Context, From.Device);
  const std::shared_ptr<const GraphSnapshot> Old = snapshot(),
                                             Given = From.snapshot();
  if (!std::equal(Old->Nodes.begin(), Old->Nodes.end(), Given->Nodes.begin(),
                  Given->Nodes.end(), [](const auto &A, const auto &B) {
                    return A.Action.Group->Type == B.Action.Group->Type &&
                           A.Predecessors == B.Predecessors;
                  }))
    raise(errc::invalid,
          "a graph can be updated only from one that has the same "
          "kinds of nodes and the same edges, added in the same order");
  auto New = std::make_shared<GraphSnapshot>(*Old);
  for (std::size_t Index = 0; Index < New->Nodes.size(); ++Index)
    New->Nodes[Index].Action = Given->Nodes[Index].Action;
  build(std::move(New));
}

void ExecutableGraph::update(const std::vector<GraphNode *> &Changed) {
  checkIsUpdatable();
  const std::shared_ptr<const GraphSnapshot> Old = snapshot();
  auto New = std::make_shared<GraphSnapshot>(*Old);
  {
    const std::lock_guard Guard(graphLock());
    for (const GraphNode *Node : Changed) {
      if (Node->Index >= New->Nodes.size() ||
          New->Nodes[Node->Index].Source.get() != Node)
        raise(errc::invalid,
              "a graph was asked to update a node that it does not have");
      New->Nodes[Node->Index].Action = Node->settle();
    }
  }
  build(std::move(New));
}

} // namespace scythe::runtime
