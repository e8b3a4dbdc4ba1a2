// The high part of a product of 16-bit numbers keeps its sign, at any width and shift.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

template <class Wide, int Shift> void check(sycl::queue &Queue) {
  constexpr int Count = 256;
  auto *In = sycl::malloc_shared<short>(Count + 1, Queue);
  auto *Out = sycl::malloc_shared<short>(Count, Queue);
  for (int I = 0; I <= Count; ++I)
    In[I] = short(I * I * 7919);
  const auto High = [=](long I) {
    return short(Wide(In[I]) * Wide(In[I + 1]) >> Shift);
  };
  Queue.parallel_for(Count, [=](sycl::id<1> I) { Out[I] = High(I); }).wait();
  expect("high part", Out, Count, High);
  sycl::free(In, Queue);
  sycl::free(Out, Queue);
}

int main() {
  sycl::queue Queue;
  check<int, 16>(Queue);
  check<long, 20>(Queue);
  check<unsigned long, 24>(Queue);
  check<__int128, 17>(Queue);
}
