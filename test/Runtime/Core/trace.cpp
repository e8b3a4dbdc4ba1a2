// SCYTHE_TRACE gives a timeline in JSON, or a table, by source name.
// RUN: %compile %s -o %t
// RUN: %each_device 'env SCYTHE_TRACE=%t.json %t && %python %S/Inputs/list-slices.py %t.json | FileCheck %s'
// RUN: %each_device 'env SCYTHE_TRACE=summary %t 2>&1 | FileCheck %s --check-prefix=TABLE'
// RUN: not env SCYTHE_TRACE=%t.none/trace.json %t | grep 'cannot write the trace'
// CHECK: 1 host {{.*}}trace.cpp:
// CHECK: 300 kernel Scale ({{.*}}trace.cpp:{{[0-9]+}})
// CHECK: 1 kernel {{.*}} (a "quoted\ né.cpp:2)
// CHECK: 1 memory copy 400
// CHECK: 1 memory fill 400
// TABLE: total ms share calls mean us name
// TABLE: % 300 {{[0-9.]+}} Scale (
#include "expect.h"

static void launchFromOddFile(sycl::queue &Queue);

int main() try {
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *Cells = sycl::malloc_device<int>(100, Queue), Copies[100];
  Queue.fill(Cells, 1, 100);
  for (int Round = 0; Round < 300; ++Round)
    Queue.parallel_for<class Scale>(100, [=](int I) { ++Cells[I]; });
  Queue.copy(Cells, Copies, 100);
  Queue.submit([](sycl::handler &Group) { Group.host_task([] {}); }).wait();
  expect(Copies[99] == 301);
  sycl::free(Cells, Queue);
  launchFromOddFile(Queue);
} catch (const sycl::exception &Problem) {
  std::puts(Problem.what());
  return 1;
}

#line 1 "a \"quoted\\ né.cpp"
static void launchFromOddFile(sycl::queue &Queue) {
  Queue.single_task([] {});
}
