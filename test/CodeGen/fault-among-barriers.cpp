// A kernel that can fault keeps its barriers, and a fault in any round ends its group without a hang.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device '%t | FileCheck %s'
// RUN: %clangxx -fsycl -O0 %s -o %t && %each_device '%t | FileCheck %s'
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

constexpr int Items = 64;

/// Work-item \p Victim fails in round \p Round; the last round is past the loop.
void sum(sycl::queue &Queue, int *Out, int Victim, int Round) {
  Queue.submit([&](sycl::handler &Group) {
    sycl::local_accessor<int> Partial(Items, Group);
    Group.parallel_for(sycl::nd_range<1>(2 * Items, Items), [=](auto Item) {
      const int Global = Item.get_global_id(0), Local = Global % Items;
      Partial[Local] = Global;
      int Current = 0;
      for (int Step = Items / 2; Step; Step /= 2, ++Current) {
        assert(Global != Victim || Current != Round);
        sycl::group_barrier(Item.get_group());
        if (Local < Step)
          Partial[Local] += Partial[Local + Step];
      }
      assert(Global != Victim || Current != Round);
      const int Lane = sycl::group_broadcast(Item.get_sub_group(), Local);
      if (Local == 0)
        Out[Global / Items] = Partial[0] + Lane;
    });
  });
  Queue.wait_and_throw();
}

int main() {
  int Faults = 0;
  sycl::queue Queue([&](sycl::exception_list List) { Faults += List.size(); });
  int *Out = sycl::malloc_shared<int>(2, Queue);
  for (int Victim : {0, 5, 127})
    for (int Round : {0, 3, 6})
      sum(Queue, Out, Victim, Round);
  Out[0] = Out[1] = 0;
  sum(Queue, Out, -1, 0);
  // CHECK: 9 faults, then 2016 and 6112
  std::printf("%d faults, then %d and %d\n", Faults, Out[0], Out[1]);
  sycl::free(Out, Queue);
}
