// A command graph becomes a CUDA graph with the same edges.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s --check-prefixes=CUDA,CHECK
// RUN: %on_hip %t | FileCheck %s
#include <sycl/sycl.hpp>

using namespace sycl::ext::oneapi::experimental;

static command_graph<> diamond(const sycl::queue &Queue, int *Cells, int Seed) {
  using property::node::depends_on;
  command_graph Graph(Queue);
  const auto Copy = [=](int From, int To, int Count) {
    return [=](sycl::handler &Group) {
      Group.copy(Cells + From, Cells + To, Count);
    };
  };
  const node Top =
      Graph.add([&](sycl::handler &Group) { Group.fill(Cells, Seed, 1); });
  const node Left = Graph.add(Copy(0, 1, 1), depends_on(Top));
  const node Right = Graph.add(Copy(0, 2, 1), depends_on(Top));
  Graph.add(Copy(1, 3, 2), depends_on(Graph.add(depends_on(Left, Right))));
  return Graph;
}

int main() {
  sycl::queue Queue;
  int *Cells = sycl::malloc_shared<int>(5, Queue);
  // CUDA: node 1 follows.
  // CUDA-NEXT: node 2 follows 1.
  // CUDA-NEXT: node 3 follows 1.
  // CUDA-NEXT: node 4 follows 2 3.
  // CUDA-NEXT: instantiate a graph
  auto Executable =
      diamond(Queue, Cells, 0x107).finalize(property::graph::updatable());
  // CUDA-NEXT: launch a graph
  // CHECK: got 107
  Queue.ext_oneapi_graph(Executable).wait();
  std::printf("got %x\n", Cells[4]);
  // CUDA: update a graph
  // CUDA-NEXT: launch a graph
  // CHECK: got 108
  Executable.update(diamond(Queue, Cells, 0x108));
  Queue.ext_oneapi_graph(Executable).wait();
  std::printf("got %x\n", Cells[4]);
}
