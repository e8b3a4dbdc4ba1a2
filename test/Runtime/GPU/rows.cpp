// Rows that lie apart take one call of the driver.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s
// RUN: %on_hip %t | FileCheck %s
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  char *Device = sycl::malloc_device<char>(12, Queue), Text[13] = {};
  Queue.memset(Device, '.', 12);
  // CHECK: mock: set 3 rows of 3 bytes
  Queue.ext_oneapi_memset2d(Device, 4, '-', 3, 3);
  // CHECK: mock: copy 3 rows of 2 bytes
  Queue.ext_oneapi_memcpy2d(Device, 4, "abcdef", 2, 2, 3);
  Queue.memcpy(Text, Device, 12).wait();
  // CHECK: ab-.cd-.ef-.
  std::puts(Text);
  sycl::free(Device, Queue);
}
