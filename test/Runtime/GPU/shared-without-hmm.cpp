// HIP gives shared memory where Linux cannot move pages to the GPU; it is then not prefetched.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_hip MOCK_ARGUMENTS=p %t | FileCheck %s --check-prefixes=CHECK,MOVES
// RUN: %on_hip MOCK_ARGUMENTS=p MOCK_NO_HMM=1 %t | FileCheck %s --implicit-check-not=prefetch
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  // CHECK: shared=1
  std::printf("shared=%d\n",
              Queue.get_device().has(sycl::aspect::usm_shared_allocations));
  int *Data = sycl::malloc_shared<int>(1024, Queue);
  // MOVES: mock: prefetch 4096 bytes of shared
  Queue.prefetch(Data, 1024 * sizeof(int));
  // CHECK: mock: launch {{.*}}: shared
  Queue.single_task([=] { *Data = 1; }).wait();
  sycl::free(Data, Queue);
}
