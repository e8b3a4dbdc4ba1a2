// A launch whose private memory would overflow a driver's stack gets smaller groups, or is refused.
// REQUIRES: opencl
// RUN: %clangxx -fsycl -O2 %s -o %t && (ulimit -s 8192 && %on_opencl %t | FileCheck %s)
#include <sycl/sycl.hpp>

template <int Words, class Range>
void launch(sycl::queue &Queue, Range Items, int *Out) try {
  Queue
      .parallel_for(Items,
                    [=](auto) {
                      int Own[Words];
                      for (int I = 0; I < Words; ++I)
                        Own[I] = I * Out[0];
                      sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                       sycl::memory_scope::device>(Out[1]) +=
                          Own[Out[0]];
                    })
      .wait();
  std::printf("ran %d\n", std::exchange(Out[1], 0));
} catch (const sycl::exception &Refusal) {
  std::puts(Refusal.what());
}

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(2, Queue);
  Out[0] = 2;
  Out[1] = 0;
  // CHECK: ran 256
  launch<1 << 18>(Queue, sycl::range<1>(64), Out);
  // CHECK-NEXT: {{more work-items than the limit of 7|ran 256}}
  launch<1 << 18>(Queue, sycl::nd_range<1>(64, 64), Out);
  // CHECK-NEXT: {{needs 12288 KiB of private memory|ran 256}}
  launch<3 << 20>(Queue, sycl::range<1>(64), Out);
}
