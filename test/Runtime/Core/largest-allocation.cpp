// Neither rounding nor padding takes an allocation past the device's limit.
// UNSUPPORTED: sanitizer
// REQUIRES: opencl
// RUN: %compile %s -o %t && %on_opencl %t
// RUN: %on_opencl SCYTHE_CPU_ISA=sse not --crash %t 2>&1 | FileCheck %s
// CHECK: SCYTHE_CPU_ISA
#include <sycl/sycl.hpp>

int main() {
  const sycl::queue Queue;
  const std::size_t Limit =
      Queue.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  for (const std::size_t Size : {Limit, Limit - 100}) {
    void *Memory = sycl::malloc_device(Size, Queue);
    if (!Memory)
      return 1;
    sycl::free(Memory, Queue);
  }
  sycl::buffer<int>(1).get_host_access()[0] = 1;
}
