// SCYTHE_CPU_AS_GPU adds a GPU that is the CPU, and leaves the CPU there.
// RUN: %clangxx -fsycl -O2 %s -o %t
// RUN: %on_cpu SCYTHE_CPU_AS_GPU=1 %t | FileCheck %s
// RUN: env ONEAPI_DEVICE_SELECTOR='native_cpu:gpu,cpu' SCYTHE_CPU_AS_GPU=1 %t | FileCheck %s
// RUN: %on_cpu not %t | FileCheck %s --check-prefix=OFF
// RUN: %on_cpu SCYTHE_CPU_AS_GPU=0 not %t | FileCheck %s --check-prefix=OFF
// RUN: %on_cpu SCYTHE_CPU_AS_GPU=yes not %t | FileCheck %s --check-prefix=BAD
// CHECK: gpu=1 cpu=0 default=1 listed=1 x86=1 intel=0 sum=4951
// OFF: no device matches gpu_selector_v
// BAD: SCYTHE_CPU_AS_GPU is 'yes'; set it to 1 or 0
#include <sycl/sycl.hpp>

namespace ext = sycl::ext::oneapi::experimental;

int main() try {
  sycl::queue GPU(sycl::gpu_selector_v), CPU(sycl::cpu_selector_v);
  sycl::buffer<int> Sum(1);
  CPU.submit(
      [&](sycl::handler &Group) { Group.fill(sycl::accessor(Sum, Group), 1); });
  GPU.submit([&](sycl::handler &Group) {
    Group.parallel_for(100, sycl::reduction(Sum, Group, sycl::plus<>()),
                       [](sycl::id<1> Id, auto &Total) { Total += Id[0]; });
  });
  const sycl::device Device = GPU.get_device();
  std::printf("gpu=%d cpu=%d default=%d listed=%zu x86=%d intel=%d sum=%d\n",
              Device.is_gpu(), Device.is_cpu(), Device == sycl::device(),
              sycl::device::get_devices(sycl::info::device_type::gpu).size(),
              Device.ext_oneapi_architecture_is(ext::architecture::x86_64),
              Device.ext_oneapi_architecture_is(ext::arch_category::intel_gpu),
              sycl::host_accessor(Sum)[0]);
} catch (const sycl::exception &Error) {
  std::puts(Error.what());
  return 1;
}
