// A kernel's attributes may differ by target, and each device gets its own.
// RUN: %clangxx -fsycl -fsycl-targets=native_cpu,nvptx64-nvidia-cuda %s -o %t.cpu-first
// RUN: %clangxx -fsycl -fsycl-targets=nvptx64-nvidia-cuda,native_cpu %s -o %t.gpu-first
// RUN: %on_cpu %t.cpu-first | FileCheck %s --check-prefix=CPU
// RUN: %on_cpu %t.gpu-first | FileCheck %s --check-prefix=CPU
// RUN: %on_cuda %t.cpu-first | FileCheck %s --check-prefix=GPU
// RUN: %on_cuda %t.gpu-first | FileCheck %s --check-prefix=GPU
#include <sycl/sycl.hpp>

#ifdef __SPIR__
#define REQUIREMENTS                                                           \
  [[sycl::reqd_sub_group_size(16), sycl::reqd_work_group_size(16),             \
    sycl::device_has(sycl::aspect::cpu)]]
#else
#define REQUIREMENTS [[sycl::reqd_work_group_size(64)]]
#endif

int main() {
  sycl::queue Queue;
  for (const std::size_t Items : {16, 64})
    try {
      Queue
          .parallel_for(sycl::nd_range<1>(64, Items),
                        [](sycl::nd_item<1>) REQUIREMENTS {})
          .wait();
      std::printf("%zu runs\n", Items);
    } catch (const sycl::exception &Error) {
      std::puts(Error.what());
    }
}
// CPU: 16 runs
// CPU: is not its reqd_work_group_size {16}
// GPU: is not its reqd_work_group_size {64}
// GPU: 64 runs
