// AddressSanitizer reports a kernel's access past a USM allocation, by line.
// REQUIRES: compiler-rt
// RUN: %cpu_build -O2 -g -fsanitize=address %s -o %t
// RUN: not %on_cpu %t 2>&1 | FileCheck %s
// RUN: %cpu_build -O0 -g -fsanitize=address %s -o %t
// RUN: not %on_cpu %t 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Data = sycl::malloc_device<int>(100, Queue);
  Queue.parallel_for(101, [=](sycl::id<1> I) {
    // CHECK: AddressSanitizer: heap-buffer-overflow
    // CHECK: WRITE of size 4
    // CHECK-NEXT: #0 {{.*}}address-sanitizer.cpp:[[@LINE+1]]
    Data[I] = 1;
  });
  Queue.wait();
  // CHECK: 0 bytes after 400-byte region
  sycl::free(Data, Queue);
}
