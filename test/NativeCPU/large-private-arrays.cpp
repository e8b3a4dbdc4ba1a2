// Private arrays need no stack, keep their alignment, and survive barriers.
// RUN: %cpu_build -O2 %s -o %t && (ulimit -s 256 && %each_isa %t)
// RUN: %cpu_build -O0 %s -o %t && (ulimit -s 256 && %each_isa %t)
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

int main(int One, char **) {
  constexpr int Length = 100000;
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(40, Queue);
  Queue.parallel_for(sycl::nd_range<1>(40, 20), [=](sycl::nd_item<1> Item) {
    const int Id = Item.get_global_id(0);
    int Large[Length];
    alignas(512) int Aligned[2] = {Id, Id};
    for (int I = 0; I < Length; ++I)
      Large[I] = I + Id;
    int *volatile Address = Aligned;
    sycl::group_barrier(Item.get_group());
    Out[Id] = Large[Length - One] + Large[Id * One] + Address[One] +
              reinterpret_cast<std::uintptr_t>(Address) % 512;
  });
  Queue.wait();
  expect("sum", Out, 40, [](int Id) { return Length - 1 + 4 * Id; });
}
