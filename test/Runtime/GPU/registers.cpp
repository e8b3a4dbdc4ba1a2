// A kernel with too many registers for its work-group is compiled again with fewer, once.
// RUN: %clangxx -fsycl -fsycl-targets=nvptx64-nvidia-cuda %s -o %t
// RUN: %on_cuda MOCK_GROUP_ITEMS=256 %t | FileCheck %s --implicit-check-not=mock:
#include <sycl/sycl.hpp>

// CHECK: mock: load PTX
// CHECK: mock: launch 1x1x1 groups of 256x1x1
// CHECK: mock: at most 64 registers
// CHECK: mock: load PTX
// CHECK: mock: launch 1x1x1 groups of 1000x1x1
// CHECK: mock: launch 1x1x1 groups of 1024x1x1
int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  for (const std::size_t Size : {256, 1000, 1024})
    Queue.parallel_for(sycl::nd_range<1>(Size, Size), [](sycl::nd_item<1>) {});
  Queue.wait();
}
