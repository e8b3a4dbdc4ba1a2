//===- ExecutableGraph.h - A command graph that can be run ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The nodes are bound once, and sorted into stages that run one after another.
/// A stage is either all that the device can do without the host, as one native
/// graph if the driver has those, or one node that calls the program.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_GRAPH_EXECUTABLEGRAPH_H
#define SCYTHE_SYCL_RUNTIME_GRAPH_EXECUTABLEGRAPH_H

#include "Graph.h"

namespace scythe::runtime {

class ExecutableGraph final : public Object {
public:
  ExecutableGraph(const Graph &Source, const Properties &Options);

  /// Throws unless they are the graph's own.
  void checkTarget(const ContextImpl &Other, const DeviceImpl &Worker) const;
  std::shared_ptr<const GraphSnapshot> snapshot();

  /// Launches of one graph do not overlap.
  Ref<Command> launch(Timeline &Queue, Array<Ref<Command>> After);
  void update(const Graph &From);
  void update(const std::vector<GraphNode *> &Changed);

private:
  struct Stage {
    std::shared_ptr<GraphPlan> Plan;
    std::vector<HostWork> OnHost;
    std::vector<pthread_mutex_t *> Mutexes;
    std::vector<Access> Accesses;
  };

  void checkIsUpdatable() const;
  void build(std::shared_ptr<const GraphSnapshot> From);

  const Ref<ContextImpl> Context;
  DeviceImpl &Device;
  const bool IsUpdatable;

  /// Guards the rest.
  std::mutex Lock;
  std::shared_ptr<const GraphSnapshot> Nodes;
  std::vector<Stage> Stages;
  Ref<Command> LastLaunch;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_GRAPH_EXECUTABLEGRAPH_H
