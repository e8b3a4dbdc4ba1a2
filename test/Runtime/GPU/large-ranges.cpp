// A range that one launch cannot cover is cut into several, and one that no grid can hold is refused.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda MOCK_ARGUMENTS=pl %t | FileCheck %s --check-prefixes=CHECK,CUDA
// RUN: %on_hip MOCK_ARGUMENTS=pl %t | FileCheck %s --check-prefixes=CHECK,HIP
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  auto *Out = sycl::malloc_device<std::size_t>(1, Queue);
  // CUDA:      launch 1x65535x1 groups of 32x1x1, 0 local bytes: device 0
  // CUDA-NEXT: launch 1x4465x1 groups of 32x1x1, 0 local bytes: device 65535
  // HIP:       launch 1x65536x1 groups of 32x1x1, 0 local bytes: device 0
  // HIP-NEXT:  launch 1x4464x1 groups of 32x1x1, 0 local bytes: device 65536
  Queue.parallel_for(sycl::nd_range<2>({70000, 32}, {1, 32}),
                     [=](sycl::nd_item<2> Item) { *Out = Item.get_group(0); });

  // CUDA:      launch 8388608x1x1 groups of 1024x1x1
  // HIP:       launch 4194303x1x1 groups of 1024x1x1
  // HIP-NEXT:  launch 4194303x1x1 groups of 1024x1x1
  // HIP-NEXT:  launch 2x1x1 groups of 1024x1x1
  const auto Flat = [=](sycl::nd_item<1> Item) {
    *Out = Item.get_group(0) + Item.get_global_range(0);
  };
  Queue.parallel_for(sycl::nd_range<1>(1UL << 33, 1024), Flat);

  try {
    Queue.parallel_for(sycl::nd_range<1>(1UL << 33, 1), Flat);
  } catch (const sycl::exception &Failure) {
    // CHECK: nd_range 1: {{.*}}at most 2147483647 work-groups in each dimension
    std::printf("nd_range %d: %s\n", Failure.code() == sycl::errc::nd_range,
                Failure.what());
  }
  Queue.wait();
}
