// Runs of 32 work-items pass values through local memory with no barrier.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
// RUN: %cpu_build -O0 %s -o %t && %each_isa %t
// RUN: %clangxx -fsycl -O0 %s -o %t && %each_device %t
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(128, Queue);
  auto Run = [&](auto Body) {
    Queue.submit([&](sycl::handler &Handler) {
      sycl::local_accessor<int> Shared(128, Handler);
      Handler.parallel_for(sycl::nd_range<1>(128, 64), [=](sycl::nd_item<1> I) {
        const int Id = I.get_local_id(0);
        Out[I.get_global_id(0)] = Body(&Shared[Id / 32 * 64], Id % 32);
      });
    });
    Queue.wait();
  };

  Run([](volatile int *Warp, int Lane) {
    Warp[Lane] = 0;
    Warp[Lane + 32] = 1;
    for (int Step = 1; Step < 32; Step *= 2)
      Warp[Lane + 32] = Warp[Lane + 32] + Warp[Lane + 32 - Step];
    return Warp[Lane + 32];
  });
  expect("volatile scan", Out, 128, [](int I) { return I % 32 + 1; });

  Run([](int *Warp, int Lane) {
    Warp[Lane] = Lane * Lane;
    return Warp[31 - Lane];
  });
  expect("plain reversal", Out, 128,
         [](int I) { return (31 - I % 32) * (31 - I % 32); });
}
