// Command graphs are recorded or built, replayed, and updated.
// RUN: %compile -fsycl-kernel-exceptions %s -o %t
// RUN: %each_device '%t %t.dot' && FileCheck %s < %t.dot
#include "expect.h"
#include <numeric>

using namespace sycl::ext::oneapi::experimental;
using sycl::errc, sycl::handler;
namespace options = sycl::ext::oneapi::experimental::property;

constexpr int Length = 5000;

struct Fixture {
  explicit Fixture(const sycl::property_list &Options = {}) : Queue(Options) {
    std::fill_n(Cells, 2 * Length, 0);
  }
  ~Fixture() { sycl::free(Cells, Queue); }
  auto append(int Digit) const {
    return [Digit, Out = Cells](handler &Group) {
      Group.single_task([=] { *Out = *Out * 10 + Digit; });
    };
  }
  int run(const command_graph<graph_state::executable> &Executable) {
    Queue.ext_oneapi_graph(Executable).wait_and_throw();
    return std::exchange(*Cells, 0);
  }

  sycl::queue Queue;
  int *const Cells = sycl::malloc_shared<int>(2 * std::size_t{Length}, Queue);
  command_graph<> Graph{Queue, options::graph::assume_buffer_outlives_graph()};
};

static void recordEachKindOfCommand() {
  Fixture F({sycl::property::queue::in_order(),
             sycl::ext::intel::property::queue::no_immediate_command_list()});
  int *Cells = F.Cells, *Copies = F.Cells + Length, Seen = 0;
  sycl::buffer<int> Sum(1);
  sycl::host_accessor{Sum}[0] = 0;
  F.Graph.begin_recording(F.Queue);
  expect(F.Queue.ext_oneapi_get_state() == queue_state::recording);
  F.Queue.fill(Copies, 2, Length);
  F.Queue.parallel_for(Length, [=](int I) { Copies[I] += Cells[I]; });
  F.Queue.prefetch(Cells, Length);
  F.Queue.copy(Copies, Cells, Length);
  F.Queue.submit(
      [&](handler &Group) { Group.host_task([&] { Seen += Cells[9]; }); });
  F.Queue.submit([&](handler &Group) {
    Group.parallel_for(Length, sycl::reduction(Sum, Group, sycl::plus<>()),
                       [=](sycl::id<1> I, auto &Each) { Each += Cells[I]; });
  });
  expectError(errc::invalid, [&] { F.Queue.wait(); });
  F.Graph.end_recording();
  const auto Executable = F.Graph.finalize();
  expect(Cells[9] == 0);
  for (int Round = 0; Round < 3; ++Round)
    F.Queue.ext_oneapi_graph(Executable);
  expect(sycl::host_accessor(Sum)[0] == 12 * Length && Seen == 12);
}

static void recordFromTwoQueues() {
  Fixture F;
  sycl::queue Other(F.Queue.get_context(), F.Queue.get_device());
  F.Graph.begin_recording(F.Queue);
  sycl::event First = F.Queue.submit(F.append(1));
  Other.submit([&](handler &Group) {
    Group.depends_on(First);
    F.append(2)(Group);
  });
  Other.ext_oneapi_submit_barrier();
  Other.submit(F.append(3));
  expectError(errc::invalid, [&] { First.wait(); });
  F.Graph.end_recording();
  expect(F.run(F.Graph.finalize()) == 123);
}

// CHECK: digraph
// CHECK: n0 [label="kernel
// CHECK: n1 -> n0;
static void addNodesAndEdges(const char *Picture) {
  Fixture F;
  const node Second = F.Graph.add(F.append(2)),
             First = F.Graph.add(F.append(1));
  F.Graph.make_edge(First, Second);
  const node Empty = F.Graph.add(options::node::depends_on_all_leaves());
  F.Graph.add(F.append(3), options::node::depends_on(Empty));
  expectError(errc::invalid, [&] { F.Graph.make_edge(Empty, First); });
  expect(F.Graph.get_root_nodes() == std::vector{First} &&
         Empty.get_predecessors() == std::vector{Second} &&
         Empty.get_type() == node_type::empty);
  F.Graph.print_graph(Picture);
  const auto Inner = F.Graph.finalize();

  command_graph Outer(F.Queue);
  for (int Round = 0; Round < 2; ++Round) {
    Outer.add([&](handler &Group) { Group.ext_oneapi_graph(Inner); },
              options::node::depends_on_all_leaves());
    Outer.add(F.append(9), options::node::depends_on_all_leaves());
  }
  expect(F.run(Inner) == 123 && F.run(Outer.finalize()) == 12391239);
}

static void updateWholeGraph() {
  Fixture F;
  F.Graph.add(F.append(1));
  auto Executable = F.Graph.finalize(options::graph::updatable());
  command_graph Next(F.Queue);
  Next.add(F.append(2));
  expectError(errc::invalid, [&] { F.Graph.finalize().update(Next); });

  // A launch that is held back keeps the graph that it was given.
  Gate Held(F.Queue);
  F.Queue.ext_oneapi_graph(Executable, Held.event());
  Executable.update(Next);
  Held.open();
  expect(F.run(Executable) == 12);
  F.Queue.ext_oneapi_graph(Executable);
  Executable.update(F.Graph);
  expect(F.run(Executable) == 21);
  Next.add(F.append(3));
  expectError(errc::invalid, [&] { Executable.update(Next); });
}

static void updateNodes() {
  Fixture F;
  int *Cells = F.Cells;
  dynamic_parameter Target(F.Graph, Cells);
  node Count = F.Graph.add([&](handler &Group) {
    Group.set_arg(0, Target);
    Group.parallel_for(4, [=](int I) { ++Cells[I]; });
  });
  dynamic_command_group Digits(F.Graph, {F.append(5), F.append(6)});
  const node Digit = F.Graph.add(Digits, options::node::depends_on(Count));
  auto Executable = F.Graph.finalize(options::graph::updatable());
  expect(F.run(Executable) == 15 && Cells[3] == 1 && Cells[4] == 0);

  Target.update(Cells + 2);
  Count.update_range(sycl::range(8));
  Digits.set_active_index(1);
  expect(F.run(Executable) == 15);
  Executable.update({Count, Digit});
  expect(F.run(Executable) == 6 && Cells[3] == 3 && Cells[9] == 1);
}

static void resizeLocalMemory() {
  Fixture F;
  int *Cells = F.Cells;
  dynamic_local_accessor<int> Ones(F.Graph, 8);
  dynamic_local_accessor<int, 2> Tens({2, 3});
  const sycl::nd_range<1> Items(4, 4);
  const node Sum = F.Graph.add([&](handler &Group) {
    const sycl::local_accessor<int> Fixed(1, Group);
    Group.set_args(Ones, Tens);
    Group.parallel_for(Items, [Ones, Tens, Fixed, Cells](auto Item) {
      const auto First = Ones.get();
      const auto Second = dynamic_local_accessor<int, 2>(Tens).get();
      if (Item.get_local_id(0) == 1) {
        Fixed[0] = 10000;
        std::fill(First.begin(), First.end(), 1);
        std::fill(Second.begin(), Second.end(), 10);
      }
      sycl::group_barrier(Item.get_group());
      if (Item.get_local_id(0) == 2)
        *Cells = std::accumulate(First.begin(), First.end(), Fixed[0]) +
                 std::accumulate(Second.begin(), Second.end(), 0);
    });
  });
  auto Executable = F.Graph.finalize(options::graph::updatable());
  expect(F.run(Executable) == 10068);
  Ones.update(3000);
  dynamic_local_accessor<int, 2>(Tens).update({4, 5});
  expect(F.run(Executable) == 10068);
  Executable.update(Sum);
  expect(F.run(Executable) == 13200);

  expectError(errc::invalid, [&] { Ones.get(); });
  expectError(errc::kernel_argument, [&] {
    F.Queue.parallel_for(Items, [=](auto) { *Cells = Ones.get()[0]; });
  });
  Ones.update(std::size_t{1} << 62);
  expectError(errc::memory_allocation, [&] { Executable.update(Sum); });
}

static void reportFaultOfReplay() {
  int Faults = 0;
  sycl::queue Queue([&](const sycl::exception_list &) { ++Faults; });
  int *Cell = sycl::malloc_shared<int>(1, Queue);
  command_graph Graph(Queue);
  Graph.add([&](handler &Group) {
    Group.single_task([=] {
      if (*Cell)
        throw 1;
    });
  });
  const auto Executable = Graph.finalize();
  for (const int Fails : {0, 1, 0, 1}) {
    *Cell = Fails;
    Queue.ext_oneapi_graph(Executable).wait_and_throw();
    expect(std::exchange(Faults, 0) == Fails);
  }
  sycl::free(Cell, Queue);
}

int main(int, char **Arguments) {
  recordEachKindOfCommand();
  recordFromTwoQueues();
  addNodesAndEdges(Arguments[1]);
  updateWholeGraph();
  updateNodes();
  resizeLocalMemory();
  reportFaultOfReplay();
}
