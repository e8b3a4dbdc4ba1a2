// HIP refuses printf where the bus has no atomics, and the exception says so.
// RUN: %clangxx -fsycl -fsycl-targets=amd_gpu_gfx90a %s -o %t
// RUN: %on_hip MOCK_FAIL='launch 401' %t | FileCheck %s
#include <sycl/sycl.hpp>

template <class Kernel> static void launch(Kernel Body) {
  try {
    sycl::queue Queue{[](const sycl::exception_list &Failures) {
      std::rethrow_exception(*Failures.begin());
    }};
    Queue.single_task(Body);
    Queue.wait_and_throw();
  } catch (const sycl::exception &Failure) {
    std::puts(Failure.what());
  }
}

int main() {
  // CHECK: printf needs PCIe atomics{{.*}}; use sycl::stream
  launch([] { sycl::ext::oneapi::experimental::printf("%d\n", 1); });
  // CHECK: cannot launch the kernel: HIP error 401
  launch([] {});
}
