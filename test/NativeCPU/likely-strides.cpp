// Indices that are clamped, wrap around or are divided need no gather in most
// units, and stay exact at the edges.
// RUN: %cpu_build -O2 %s -o %t -Rpass-missed=sycl 2>&1 | count 0
// RUN: %each_isa %t
// RUN: %cpu_build -O2 -c -o %t.o %s -Rpass-missed=sycl -mllvm -scythe-cpu-guess-strides=false 2>&1 | FileCheck %s
// CHECK: load becomes a gather
#include "Inputs/expect.h"
#include <numeric>
#include <sycl/sycl.hpp>

int main() {
  constexpr int Count = 300;
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *In = sycl::malloc_shared<int>(2 * Count, Queue);
  int *Out = sycl::malloc_shared<int>(Count, Queue);
  std::iota(In, In + 2 * Count, 1000);
  auto Check = [&](const char *What, auto Compute) {
    Queue.parallel_for(Count, [=](sycl::id<1> I) { Out[I] = Compute(I[0]); });
    Queue.wait();
    expect(What, Out, Count, Compute);
  };
  for (int N : {1, 5, 63, 100, 255}) {
    Check("clamp", [=](int I) { return In[sycl::clamp(I - 7, 0, N)]; });
    Check("backwards", [=](int I) { return In[sycl::max(N - I, 0)]; });
    Check("mask", [=](int I) { return In[(I + 3) & N]; });
    Check("pairs", [=](int I) { return In[I % N * 2]; });
    Check("row", [=](int I) { return In[I / N]; });
    Check("some lanes", [=](int I) { return I % 7 > 2 ? In[I % N] : 0; });

    Queue.parallel_for(Count, [=](sycl::id<1> Id) {
      const int I = int(Id[0]);
      Out[I + N < Count ? I + N : I + N - Count] = I;
    });
    Queue.wait();
    expect("rotated store", Out, Count,
           [=](int I) { return (I + Count - N) % Count; });
  }
}
