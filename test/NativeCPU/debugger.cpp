// gdb stops at a breakpoint in a kernel, and at -O0 shows its variables.
// REQUIRES: gdb
// DEFINE: %{gdb} = %on_cpu gdb -nx -batch -ex 'break debugger.cpp:22' -ex run
// RUN: %cpu_build -O0 -g %s -o %t
// RUN: %{gdb} -ex 'print Twice + Scale' %t | FileCheck %s --check-prefixes=CHECK,VALUE
// RUN: %cpu_build -O2 -g %s -o %t
// RUN: %{gdb} %t | FileCheck %s
#include <sycl/sycl.hpp>

// CHECK: Breakpoint 1{{.*}} at {{.*}}debugger.cpp:22
// VALUE: $1 = 17

int main(int Count, char **) {
  sycl::queue Queue;
  int *Data = sycl::malloc_shared<int>(8, Queue);
  const int Scale = Count + 2;
  Queue.parallel_for(sycl::nd_range<1>(8, 8), [=](sycl::nd_item<1> Item) {
    const int Twice = 2 * Item.get_local_id(0);
    sycl::group_barrier(Item.get_group());
    if (Twice != 14)
      return;
    Data[0] = Twice * Scale;
  });
  Queue.wait();
  sycl::free(Data, Queue);
}
