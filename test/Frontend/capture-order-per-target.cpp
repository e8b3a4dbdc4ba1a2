// A device compilation that orders captures its own way takes them as the header has them.
// RUN: %clangxx -fsycl-device-only -fsycl-targets=spir64,nvidia_gpu_sm_90 -O2 -S -emit-llvm %s -o %t.ll
// RUN: FileCheck %s < %t-nvidia_gpu_sm_90.ll
#include <sycl/sycl.hpp>

// CHECK: define {{.*}} @sycl_Subtract_{{.*}}(i32 {{[^,]*}}[[FIRST:%[^,]+]], i32 {{[^,]*}}[[SECOND:%[^,]+]], ptr
// CHECK: sub nsw i32 [[FIRST]], [[SECOND]]
void launch(sycl::queue &Q, int *Out, int First, int Second) {
  Q.single_task<class Subtract>([=] {
#ifdef __NVPTX__
    int Taken = Second, Difference = First - Taken;
#else
    int Difference = First - Second;
#endif
    *Out = Difference;
  });
}
