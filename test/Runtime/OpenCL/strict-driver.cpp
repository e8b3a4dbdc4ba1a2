// Launches stay within what the strictest OpenCL driver allows, and a driver that cannot serve is explained.
// RUN: mkdir -p %t.lib
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/strict-driver.cpp -o %t.lib/libOpenCL.so.1
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -std=c++20 -O2 %s -o %t
// DEFINE: %{mocked} = %on_opencl LD_LIBRARY_PATH=%t.lib
// RUN: %{mocked} %t | FileCheck %s

// RUN: %{mocked} MOCK_BUILD_LOG='out of registers' not %t 2>&1 | FileCheck %s --check-prefix=BUILD
// BUILD: the OpenCL driver cannot build its SPIR-V
// BUILD: out of registers
// RUN: %{mocked} MOCK_IL=SPIR-V_1.1 not %t 2>&1 | FileCheck %s --check-prefix=OLDER
// OLDER: needs SPIR-V 1.2, but the driver reads only up to 1.1
// RUN: %{mocked} MOCK_IL=SPIR-V_1.2 not %t 2>&1 | FileCheck %s --check-prefix=OLD
// OLD: launch {{[0-9]+}}x3 with
// OLD: needs SPIR-V 1.3 for its sub-group functions, but the driver reads only up to 1.2
// RUN: %{mocked} MOCK_IL= sycl-ls --verbose | FileCheck %s --check-prefix=NO-IL
// NO-IL: skipped 'Strict device': its driver takes no SPIR-V
// RUN: %{mocked} MOCK_EXTENSIONS= sycl-ls --verbose | FileCheck %s --check-prefix=NO-USM
// NO-USM: skipped 'Strict device': its driver lacks cl_intel_unified_shared_memory
#include <cstdio>
#include <sycl/sycl.hpp>

template <int Bytes> void launchWithBlock(sycl::queue &Queue, int *Out) {
  char Block[Bytes] = {};
  Queue.single_task([=] { *Out = Block[*Out]; }).wait();
}

template <int... Index>
void launchWithPointers(sycl::queue &Queue, int *Out,
                        std::integer_sequence<int, Index...>) {
  Queue.single_task([... Slots = Out + Index] { ((*Slots = 1), ...); }).wait();
}

int main() try {
  sycl::queue Queue;
  int *Out = sycl::malloc_device<int>(256, Queue);

  // CHECK: build
  // CHECK-NEXT: launch 1x1 with 2 arguments, 952 bytes, 3 kinds of indirect access
  launchWithBlock<944>(Queue, Out);
  // CHECK: launch 1x1 with 1 arguments, 8 bytes, 3 kinds of indirect access
  launchWithBlock<1020>(Queue, Out);
  // CHECK: launch 1x1 with {{[0-9]+}} arguments, 800 bytes
  launchWithPointers(Queue, Out, std::make_integer_sequence<int, 100>());
  // CHECK: launch 1x1 with 1 arguments, 8 bytes
  launchWithPointers(Queue, Out, std::make_integer_sequence<int, 200>());

  // A range is rounded up to whole groups, its last dimension first.
  // CHECK: launch 1008x3 with
  Queue.parallel_for(sycl::range<2>(3, 997), [=](auto) { *Out = 1; }).wait();

  // CHECK: build with sub-groups of 16
  // CHECK-NEXT: launch 32x1
  Queue.submit([&](sycl::handler &Group) {
    sycl::local_accessor<int> Empty(0, Group);
    Group.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> Item) {
      *Out = Empty[Item.get_sub_group().get_local_linear_id()];
    });
  });
  Queue.wait_and_throw();

  // CHECK: launch 16x1
  Queue.parallel_for(sycl::nd_range<1>(16, 16), [=](sycl::nd_item<1> Item) {
    *Out = sycl::group_broadcast(Item.get_sub_group(), *Out);
  });
  Queue.wait_and_throw();

  // The device has no doubles.
  // CHECK: launch 1x1
  Queue.single_task([=] { std::printf("%f\n", float(*Out)); }).wait();

  // CHECK: misaligned by 0
  void *Aligned = sycl::aligned_alloc_device(256, 100, Queue);
  std::printf("misaligned by %zu\n",
              Aligned ? reinterpret_cast<std::size_t>(Aligned) % 256 : 1);
  sycl::free(Aligned, Queue);
  sycl::free(Out, Queue);
} catch (const sycl::exception &Failure) {
  std::puts(Failure.what());
  return 1;
}
