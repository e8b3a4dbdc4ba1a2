// An assertion under 2^24 paths of calls is compiled once, and its trace has each call that led to it.
// RUN: %clangxx -fsycl -O2 -g %s -o %t && %each_device 'not %t 2>&1 | FileCheck %s'
// RUN: %clangxx -fsycl -O0 -g %s -o %t && %each_device 'not %t 2>&1 | FileCheck %s'
// RUN: %clangxx -fsycl -O2 -g -fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a -c %s -o %t.o
#include <cassert>
#include <sycl/sycl.hpp>

// CHECK: Path != 5
template <int Depth> [[gnu::noinline]] int descend(const int *Limit, int Path) {
  if constexpr (Depth == 0) {
    // CHECK: [1] descend{{.*}}deep-faults.cpp:[[@LINE+1]]
    assert(Path != 5);
    return *Limit;
  } else {
    // CHECK-NEXT: [2] descend{{.*}}deep-faults.cpp:[[@LINE+3]]
    // CHECK-NEXT: [3] descend{{.*}}deep-faults.cpp:[[@LINE+1]]
    const int Left = descend<Depth - 1>(Limit, Path * 2);
    return Left + descend<Depth - 1>(Limit, Path * 2 + 1);
  }
}

int main() {
  sycl::queue Queue;
  int *Cell = sycl::malloc_shared<int>(1, Queue);
  *Cell = 0;
  // CHECK: [26] {{.*}}(lambda) at {{.*}}deep-faults.cpp:[[@LINE+1]]
  Queue.single_task([=] { *Cell = descend<24>(Cell, *Cell); }).wait();
}
