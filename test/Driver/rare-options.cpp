// Options that change how Clang works inside either work, or are refused.
// RUN: %clangxx -fsycl -gmodules -fwritable-strings %s -o %t
// RUN: %each_device %t | FileCheck %s
// RUN: not %clangxx -fsycl -fglobal-isel -c %s 2>&1 | FileCheck %s --check-prefix=REFUSED

// CHECK: answer 42
// REFUSED: error: '-fglobal-isel' cannot be used with '-fsycl'
#include <sycl/sycl.hpp>

int main() {
  sycl::queue().single_task([] { std::printf("answer %d\n", 42); }).wait();
}
