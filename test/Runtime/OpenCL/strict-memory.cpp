// Without Intel's USM, kernels are given only memory that they can reach, and all of it is named to the driver.
// RUN: mkdir -p %t.lib
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/strict-driver.cpp -o %t.lib/libOpenCL.so.1
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -I %S/../Core/Inputs %s -o %t
// DEFINE: %{svm} = %on_opencl LD_LIBRARY_PATH=%t.lib MOCK_DEVICES=2 MOCK_EXTENSIONS=
// DEFINE: %{addresses} = %{svm}cl_ext_buffer_device_address
// RUN: %{svm} MOCK_SVM=11 %t | FileCheck %s -DASPECTS='1 1 1 1'
// RUN: %{svm} MOCK_SVM=3 %t | FileCheck %s -DASPECTS='1 1 0 0'
// RUN: %{svm} MOCK_SVM=1 %t | FileCheck %s -DASPECTS='0 0 0 0' --check-prefixes=CHECK,LACKS
// RUN: %{addresses} %t | FileCheck %s -DASPECTS='0 0 0 0' --check-prefixes=CHECK,LACKS

// RUN: %{addresses} MOCK_ADDRESS=0xffff800100000000 not %t | FileCheck %s --check-prefix=TAKEN
// TAKEN: the driver gives an address that the host or another device uses
#include "expect.h"
#include <cassert>

int main() try {
  using sycl::aspect;
  const std::vector<sycl::device> Devices = sycl::device::get_devices();
  expect(Devices.at(0).get_platform() != Devices.at(1).get_platform());
  sycl::queue Queue(Devices[0], sycl::property::queue::in_order()),
      Other(Devices[1]);
  int *Elsewhere = sycl::malloc_device<int>(1, Other);
  int *Data = sycl::malloc_device<int>(8, Queue);

  // CHECK: aspects [[ASPECTS]]
  const sycl::device &Device = Devices[0];
  std::printf("aspects %d %d %d %d\n", Device.has(aspect::usm_host_allocations),
              Device.has(aspect::usm_shared_allocations),
              Device.has(aspect::usm_atomic_host_allocations),
              Device.has(aspect::usm_atomic_shared_allocations));
  // LACKS: lacks aspect::usm_host_allocations; use malloc_device or a buffer
  // LACKS: lacks aspect::usm_shared_allocations; use malloc_device or a buffer
  for (const auto Kind : {sycl::usm::alloc::host, sycl::usm::alloc::shared})
    if (Device.has(aspect::usm_host_allocations))
      *sycl::malloc<int>(1, Queue, Kind) = 1;
    else
      expectError(sycl::errc::feature_not_supported,
                  [&] { sycl::malloc<int>(1, Queue, Kind); });

  std::array<int, 4> Host = {1, 2, 3, 4}, Copy = {};
  Queue.copy(Host.data(), Data + 1, 2);
  Queue.fill(Data + 3, 70000, 1);
  Queue.copy(Data + 1, Data + 4, 3);
  Queue.copy(Data + 4, Host.data() + 1, 3);
  Queue.fill(Host.data(), 9, 1);
  Queue.copy(Host.data(), Copy.data(), 4).wait();
  expect(Copy == std::array{9, 1, 2, 70000});

  // CHECK: was given memory of device 'Strict device', which is in another platform
  expectError(sycl::errc::invalid, [&] { Queue.copy(Elsewhere, Data, 1); });

  // One kernel, while allocations come and go. The pool keeps none so large.
  // CHECK-COUNT-3: launch
  const auto Launch = [&] { Queue.single_task([=] { assert(*Data); }); };
  Launch();
  {
    sycl::buffer<char> Large(40 << 20);
    sycl::event Filled = Queue.submit([&](sycl::handler &Group) {
      Group.fill(sycl::accessor(Large, Group, sycl::range(1)), 'x');
    });
    Filled.wait();
    Launch();
  }
  Launch();

  // CHECK: launch
  Queue.submit([&](sycl::handler &Group) {
    const sycl::stream Out(100, 10, Group);
    Group.single_task([=] { Out << 1; });
  });
  Queue.wait_and_throw();
} catch (const sycl::exception &Failure) {
  std::puts(Failure.what());
  return 1;
}
