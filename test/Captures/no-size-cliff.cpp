// A capture's code does not grow with its element count, and no work-item copies a block that it only reads.
// DEFINE: %{ir} = %clangxx -fsycl -fsycl-targets=spir64 -fsycl-device-only -S %s -o -
// RUN: %{ir} -O2 -DCOUNT=100 | wc -l > %t.small
// RUN: %{ir} -O2 > %t.s && wc -l < %t.s | diff - %t.small
// RUN: FileCheck %s --implicit-check-not='OpVariable {{.*}} Function' < %t.s
// RUN: %{ir} -O0 -DCOUNT=20 | FileCheck %s --implicit-check-not='OpVariable {{.*}} Function'
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
// CHECK: OpEntryPoint Kernel
#include "Inputs/Expect.h"
#include <sycl/sycl.hpp>

#ifndef COUNT
#define COUNT 10000
#endif

struct Link {
  const int *Target;
  int Bias;
};

int main() {
  sycl::queue Queue;
  int *Pool = sycl::malloc_shared<int>(COUNT, Queue);
  Link Links[COUNT];
  for (int I = 0; I < COUNT; ++I) {
    Pool[I] = 3 * I;
    Links[I] = {Pool + COUNT - 1 - I, I};
  }
  sycl::buffer<int> Results(COUNT);
  Queue.submit([&](sycl::handler &Group) {
    sycl::accessor Out(Results, Group, sycl::write_only);
    Group.parallel_for(COUNT, [=](sycl::id<1> I) {
      Out[I] = *Links[I].Target + Links[I].Bias;
    });
  });
  const sycl::host_accessor Got(Results);
  for (int I = 0; I < COUNT; ++I)
    expect("sum", Got[I], 3 * (COUNT - 1 - I) + I);
  sycl::free(Pool, Queue);
  return Failures != 0;
}
