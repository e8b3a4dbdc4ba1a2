// Platforms, features and group sizes follow what the driver reports.
// RUN: mkdir -p %t.lib
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/strict-driver.cpp -o %t.lib/libOpenCL.so.1
// RUN: %clangxx -fsycl -fsycl-targets=spir64 %s -o %t
// DEFINE: %{mocked} = %on_opencl LD_LIBRARY_PATH=%t.lib
// RUN: %{mocked} MOCK_DEVICES=2 MOCK_LANES=32 %t | FileCheck %s --check-prefix=RICH
// RUN: %{mocked} MOCK_PLATFORMS=2 MOCK_LANES=64 MOCK_FLOATS=6 MOCK_ATOMICS=0x11 MOCK_HOST_MEMORY=15 %t | FileCheck %s --check-prefix=POOR
#include <cstdio>
#include <sycl/sycl.hpp>

int main() try {
  namespace info = sycl::info::device;
  // RICH: 1 platforms
  // POOR: 2 platforms
  std::printf("%zu platforms\n", sycl::platform::get_platforms().size());

  sycl::queue Queue;
  const sycl::device Device = Queue.get_device();
  // RICH: 6 float features, 5 orders, 4 scopes, atomics 0 0
  // POOR: 2 float features, 1 orders, 3 scopes, atomics 1 0
  std::printf("%zu float features, %zu orders, %zu scopes, atomics %d %d\n",
              Device.get_info<info::single_fp_config>().size(),
              Device.get_info<info::atomic_memory_order_capabilities>().size(),
              Device.get_info<info::atomic_memory_scope_capabilities>().size(),
              Device.has(sycl::aspect::usm_atomic_host_allocations),
              Device.has(sycl::aspect::usm_atomic_shared_allocations));

  // RICH: groups of 32
  // POOR: groups of 64
  // RICH: groups of 128
  // RICH: groups of 256
  int *Out = sycl::malloc_device<int>(1, Queue);
  for (const std::size_t Count : {1000, 20000, 40000})
    Queue.parallel_for(Count, [=](auto) { *Out = 1; }).wait();

  // RICH: launch 128x1
  // POOR: the driver gives it sub-groups of 64 work-items, but it needs at most 32
  Queue.parallel_for(sycl::nd_range<1>(128, 128), [=](sycl::nd_item<1> Item) {
    *Out = sycl::reduce_over_group(Item.get_sub_group(), *Out, sycl::plus<>());
  });
  Queue.wait();
} catch (const sycl::exception &Failure) {
  std::puts(Failure.what());
}
