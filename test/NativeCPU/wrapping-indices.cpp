// A narrow index that wraps around between neighbouring work-items stays exact.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
#include "Inputs/expect.h"
#include <numeric>
#include <sycl/sycl.hpp>

int main() {
  constexpr unsigned Count = 300;
  sycl::queue Queue{sycl::property::queue::in_order()};
  long *In = sycl::malloc_shared<long>(Count, Queue);
  long *Out = sycl::malloc_shared<long>(Count, Queue);
  std::iota(In, In + Count, 1000);
  auto Check = [&](const char *What, auto Compute) {
    Queue.parallel_for(Count, [=](sycl::id<1> I) { Out[I] = Compute(I[0]); });
    Queue.wait();
    expect(What, Out, Count, Compute);
  };
  for (unsigned Shift : {1U, 5U, 19U}) {
    Check("below zero",
          [=](unsigned I) { return I - Shift < Count ? In[I - Shift] : 0; });
    Check("up to the top", [=](unsigned I) {
      const unsigned Start = -Shift - 100, Index = Start + I;
      return Index >= Start ? In[std::size_t(Index) - Start] : 0;
    });
    Check("byte", [=](unsigned I) { return In[std::uint8_t(I + Shift)]; });
    Check("value", [=](unsigned I) {
      return long(I - Shift) + int(I + 0x7fffff80 + Shift);
    });
  }
}
