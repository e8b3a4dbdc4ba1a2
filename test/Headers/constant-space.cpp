// A format in OpenCL's constant address space counts as const.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t | FileCheck %s
// CHECK: standard 1, GNU 2, array 3
#include <sycl/sycl.hpp>

#ifdef __SYCL_DEVICE_ONLY__
#define STANDARD [[clang::opencl_constant]]
#define GNU __attribute__((opencl_constant))
#else
#define STANDARD
#define GNU
#endif

int main() {
  sycl::queue()
      .single_task([] {
        static const char *STANDARD First = "standard %d, ";
        static const char *GNU Second = "GNU %d, ";
        static const GNU char Third[] = "array %d\n";
        sycl::ext::oneapi::experimental::printf(First, 1);
        sycl::ext::oneapi::experimental::printf(Second, 2);
        sycl::ext::oneapi::experimental::printf(Third, 3);
      })
      .wait();
}
