// An empty range or copy does nothing, but keeps its place among commands.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

template <class Function>
static void check(Function Command, int Line = __builtin_LINE()) {
  sycl::queue Queue;
  int *Touched = sycl::malloc_host<int>(1, Queue);
  *Touched = 0;
  Gate Before(Queue);
  const sycl::event Empty = Queue.submit([&](sycl::handler &Group) {
    Group.depends_on(Before.event());
    Command(Group, Touched);
  });
  const sycl::event After = Queue.fill(Touched, 0, 0, Empty);
  expect(!isComplete(Empty) && !isComplete(After), Line);
  Before.open();
  After.wait_and_throw();
  expect(isComplete(Empty) && *Touched == 0, Line);
  sycl::free(Touched, Queue);
}

int main() {
  using Range = sycl::range<2>;
  for (const Range Global : {Range(16, 0), Range(0, 16), Range(0, 0)}) {
    check([&](sycl::handler &Group, int *Touched) {
      Group.parallel_for(Global, [=](sycl::id<2>) { *Touched = 1; });
    });
    for (const Range Local : {Range(4, 4), Range(4, 0), Range(3, 1 << 20)}) {
      check([&](sycl::handler &Group, int *Touched) {
        Group.parallel_for(sycl::nd_range(Global, Local),
                           [=](sycl::nd_item<2>) { *Touched = 1; });
      });
      check([&](sycl::handler &Group, int *Touched) {
        Group.parallel_for_work_group(Global, Local,
                                      [=](sycl::group<2>) { *Touched = 1; });
      });
    }
  }
  check([](sycl::handler &Group, int *Touched) {
    Group.memcpy(Touched, nullptr, 0);
  });
  check(
      [](sycl::handler &Group, int *Touched) { Group.memset(Touched, 1, 0); });
  check([](sycl::handler &, int *) {});
}
