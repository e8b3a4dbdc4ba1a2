//===- Graph.h - A command graph that can be changed ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_GRAPH_GRAPH_H
#define SCYTHE_SYCL_RUNTIME_GRAPH_GRAPH_H

#include "core/CommandGroup.h"
#include "core/Queue.h"
#include <set>

namespace scythe::runtime {

class Graph;
struct GraphSnapshot;

/// Guards all graphs, their nodes, and what queues are recording to. Nothing of
/// the program's may be destroyed under it.
std::mutex &graphLock();

using SharedGroup = std::shared_ptr<const GroupContents>;

struct DynamicGroup final : Object {
  DynamicGroup() : Object(Kind::DynamicGroup) {}

  std::vector<SharedGroup> Choices;
  std::size_t Active = 0;
  const Object *Owner = nullptr;
};

/// What a node does at one time.
struct NodeAction {
  SharedGroup Group;
  /// For a subgraph, as it was when it was added.
  std::shared_ptr<const GraphSnapshot> Inner;
};

struct GraphNode final : Object {
  GraphNode() : Object(Kind::GraphNode) {}

  const GroupContents &group() const {
    return Dynamic ? *Dynamic->Choices[Dynamic->Active] : *Action.Group;
  }
  /// With the range and the arguments that it has now.
  NodeAction settle() const;
  void setShape(const Shape &New);

  /// Null once the graph is gone, and the edges with it.
  Graph *Owner = nullptr;
  std::size_t Index = 0;
  std::vector<GraphNode *> Predecessors, Successors;
  NodeAction Action;
  Ref<DynamicGroup> Dynamic;
  std::optional<Shape> Range;
};

/// The nodes of a graph at one time.
struct GraphSnapshot {
  struct Node {
    Ref<GraphNode> Source;
    NodeAction Action;
    /// Sorted.
    std::vector<std::size_t> Predecessors;
  };

  std::vector<Node> Nodes;
};

/// Its functions take the lock themselves.
class Graph final : public Object {
public:
  Graph(ContextImpl &Context, DeviceImpl &Device, const Properties &Options);
  ~Graph() override;

  /// \p Content is a CommandGroup or a DynamicGroup.
  Ref<GraphNode> add(Object &Content, const Properties &Edges);
  void connect(GraphNode &From, GraphNode &To);

  void beginRecording(QueueImpl &Queue);
  /// For null, all queues.
  void endRecording(QueueImpl *Queue);
  /// Adds the group to the graph that its queue is recording to, or that one of
  /// its events is from. Returns null if there is none.
  static Ref<Command> record(QueueImpl &Queue, CommandGroup &Group);

  std::shared_ptr<const GraphSnapshot> snapshot() const;
  std::vector<Ref<GraphNode>> nodes(bool OnlyRoots) const;

  const Ref<ContextImpl> Context;
  DeviceImpl &Device;

private:
  /// The order among the nodes that one queue has recorded.
  struct QueueOrder {
    Ref<Timeline> Queue;
    /// The last barrier, or in order, the last node.
    GraphNode *Fence = nullptr;
    std::vector<GraphNode *> SinceFence;
  };
  struct BufferUsers {
    GraphNode *Writer = nullptr;
    std::vector<GraphNode *> Readers;
  };

  Ref<GraphNode> makeNode(const CommandGroup &Group) const;
  void checkBuffers(const GroupContents &Group) const;
  void checkIsOwn(const GraphNode &Node) const;
  void checkIsNotRecording(const char *Function) const;
  void join(QueueImpl &Queue);
  std::vector<GraphNode *> nodesOf(Array<Ref<Command>> Events) const;
  void followBuffers(GraphNode &Node, const GroupContents &Group,
                     std::vector<GraphNode *> &Before);
  void insert(GraphNode &Node, std::vector<GraphNode *> Before);
  void addEdge(GraphNode &From, GraphNode &To);

  const Properties Options;
  std::vector<Ref<GraphNode>> Nodes;
  /// The indices of the nodes without a successor.
  std::set<std::size_t> Leaves;
  std::map<const Timeline *, QueueOrder> Queues;
  std::size_t RecordingQueues = 0;
  std::map<const Storage *, BufferUsers> Buffers;
};

/// Writes \p Source in Graphviz's language.
void printGraph(const GraphSnapshot &Source, const std::string &Path,
                bool IsVerbose);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_GRAPH_GRAPH_H
