// Group scope prints once, and a fault in either scope ends the whole group.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device '%t | FileCheck %s'
#include <cassert>
#include <cstdio>
#include <sycl/sycl.hpp>

using Group = sycl::group<1>;
using Item = sycl::h_item<1>;
constexpr int Items = 64;

void print(sycl::queue &Queue) {
  Queue.submit([&](sycl::handler &Handler) {
    const sycl::stream Out(1024, 128, Handler);
    Handler.parallel_for_work_group(sycl::range(1), sycl::range(Items),
                                    [=](Group G) {
                                      int Last = 0;
                                      Out << "before " << Last << sycl::endl;
                                      G.parallel_for_work_item([&](Item I) {
                                        if (I.get_local_id(0) == Items - 1)
                                          Last = Items;
                                      });
                                      Out << "after " << Last << sycl::endl;
                                    });
  });
  Queue.wait();
  // CHECK: before 0
  // CHECK-NEXT: after 64
  Queue.submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(
        sycl::range(1), sycl::range(Items), [=](Group G) {
          sycl::ext::oneapi::experimental::printf("group\n");
          G.parallel_for_work_item(2, [](Item) {
            sycl::ext::oneapi::experimental::printf("item\n");
          });
        });
  });
  Queue.wait();
  // CHECK-NEXT: group
  // CHECK-NEXT: item
  // CHECK-NEXT: item
}

[[gnu::noinline]] int next(int *Round, int Victim) {
  assert(Victim != Items || *Round != 2);
  return ++*Round;
}

/// The loop would never end if the others went on without \p Victim.
void count(sycl::queue &Queue, int *Round, int Victim) {
  *Round = 0;
  Queue.submit([&](sycl::handler &Handler) {
    Handler.parallel_for_work_group(
        sycl::range(1), sycl::range(Items), [=](Group G) {
          for (bool Done = false; !Done;) {
            const int Now = next(Round, Victim);
            G.parallel_for_work_item([&](Item I) {
              const auto Id = static_cast<int>(I.get_local_id(0));
              assert(Id != Victim || Now != 2);
              if (Id == 40)
                Done = Now == 5;
            });
          }
        });
  });
  Queue.wait_and_throw();
}

int main() {
  int Faults = 0;
  sycl::queue Queue([&](sycl::exception_list List) { Faults += List.size(); });
  print(Queue);
  int *Round = sycl::malloc_shared<int>(1, Queue);
  for (const int Victim : {0, 40, Items, -1}) {
    count(Queue, Round, Victim);
    std::printf("%d faults by round %d\n", Faults, *Round);
  }
  // CHECK-NEXT: 1 faults by round 2
  // CHECK-NEXT: 2 faults by round 2
  // CHECK-NEXT: 3 faults by round 2
  // CHECK-NEXT: 3 faults by round 5
  sycl::free(Round, Queue);
}
