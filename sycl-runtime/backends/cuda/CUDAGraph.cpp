//===- CUDAGraph.cpp - CUDA graphs ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CUDAGraph.h"
#include "backends/gpu/GPUStream.h"
#include <algorithm>
#include <utility>

namespace scythe::runtime::cuda {

using namespace gpu;

void GraphFunctions::load(const DriverLibrary &Library) {
  // The last of them to be added.
  Library.lookUp(instantiate, "cuGraphInstantiateWithFlags");
  if (!instantiate)
    return;
  Library.require(beginCapture, "cuStreamBeginCapture_v2");
  Library.require(endCapture, "cuStreamEndCapture");
  Library.require(getCaptureState, "cuStreamGetCaptureInfo_v2");
  Library.require(setDependencies, "cuStreamUpdateCaptureDependencies");
  Library.require(update, "cuGraphExecUpdate");
  Library.require(launch, "cuGraphLaunch");
  Library.require(destroyGraph, "cuGraphDestroy");
  Library.require(destroyExecutable, "cuGraphExecDestroy");
}

namespace {

class CUDAGraph final : public NativeGraph {
public:
  CUDAGraph(GPUDevice &Owner, const GraphFunctions &Calls, GraphHandle Source)
      : Owner(Owner), Calls(Calls) {
    Owner.Calls.check(Calls.instantiate(&Handle, Source, 0),
                      "instantiate a graph");
  }
  ~CUDAGraph() override {
    if (Owner.makeCurrent() == Success)
      Calls.destroyExecutable(Handle);
  }

  void launch(Stream &On) override {
    Owner.enter().check(
        Calls.launch(Handle, static_cast<GPUStream &>(On).handle()),
        "launch a graph");
  }

  /// The driver refuses, and changes nothing, if too much differs.
  bool tryToUpdate(GraphHandle Source) {
    NodeHandle Culprit = nullptr;
    int Reason = 0;
    return Calls.update(Handle, Source, &Culprit, &Reason) == Success;
  }

private:
  GPUDevice &Owner;
  const GraphFunctions &Calls;
  ExecutableHandle Handle = nullptr;
};

class CUDAGraphRecorder final : public GraphRecorder {
public:
  CUDAGraphRecorder(GPUDevice &Owner, const GraphFunctions &Calls)
      : Owner(Owner), Calls(Calls), Capturing(Owner) {
    // Steps allocate memory and load code, and so may other threads.
    constexpr int Relaxed = 2;
    Owner.Calls.check(Calls.beginCapture(Capturing.handle(), Relaxed),
                      "record a graph");
  }
  ~CUDAGraphRecorder() override {
    if (!Graph)
      Calls.endCapture(Capturing.handle(), &Graph);
    if (Graph)
      Calls.destroyGraph(Graph);
  }

  Stream &beginNode(const std::vector<std::size_t> &After) override {
    if (std::exchange(HasNode, true))
      noteEndOfNode();
    std::vector<NodeHandle> Before;
    for (const std::size_t Earlier : After)
      Before.insert(Before.end(), Ends[Earlier].begin(), Ends[Earlier].end());
    std::sort(Before.begin(), Before.end());
    Before.erase(std::unique(Before.begin(), Before.end()), Before.end());
    constexpr unsigned Replace = 1;
    Owner.Calls.check(Calls.setDependencies(Capturing.handle(), Before.data(),
                                            Before.size(), Replace),
                      "record a graph");
    return Capturing;
  }

  std::shared_ptr<NativeGraph>
  finish(std::shared_ptr<NativeGraph> Earlier) override {
    Owner.enter().check(Calls.endCapture(Capturing.handle(), &Graph),
                        "record a graph");
    if (Earlier && static_cast<CUDAGraph &>(*Earlier).tryToUpdate(Graph))
      return Earlier;
    return std::make_shared<CUDAGraph>(Owner, Calls, Graph);
  }

private:
  void noteEndOfNode() {
    int Status = 0;
    const NodeHandle *Last = nullptr;
    std::size_t Count = 0;
    Owner.Calls.check(Calls.getCaptureState(Capturing.handle(), &Status,
                                            nullptr, nullptr, &Last, &Count),
                      "record a graph");
    Ends.emplace_back(Last, Last + Count);
  }

  GPUDevice &Owner;
  const GraphFunctions &Calls;
  GPUStream Capturing;
  GraphHandle Graph = nullptr;
  bool HasNode = false;
  /// What each node ends with: a node with no steps passes on what it follows.
  std::vector<std::vector<NodeHandle>> Ends;
};

} // namespace

std::unique_ptr<GraphRecorder>
createGraphRecorder(GPUDevice &Owner, const GraphFunctions &Calls) {
  return Calls.instantiate ? std::make_unique<CUDAGraphRecorder>(Owner, Calls)
                           : nullptr;
}

} // namespace scythe::runtime::cuda
