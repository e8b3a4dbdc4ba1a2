// Kernels can read device_global tables, use ldg and dot_acc, and print.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device '%t | FileCheck %s'
#include <sycl/sycl.hpp>

namespace oneapi = sycl::ext::oneapi;

oneapi::experimental::device_global<const float[3]> Table{0.5, 1.5, 2.5};

int main() {
  sycl::queue Queue;
  int *Index = sycl::malloc_shared<int>(1, Queue);
  *Index = 2;
  Queue
      .single_task([=] {
        // CHECK: 2.5 -6
        const int I = oneapi::experimental::cuda::ldg(Index);
        oneapi::experimental::printf(
            "%.1f %d\n", Table[I],
            oneapi::dot_acc(sycl::char4(-1, -2, I, 0), 0x01010306u, 4));
      })
      .wait();
  sycl::free(Index, Queue);
}
