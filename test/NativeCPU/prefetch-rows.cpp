// Only a loop that skips cache lines in each turn fetches ahead.
// RUN: %clangxx -fsycl -fsycl-targets=native_cpu -fsycl-device-only -O2 -march=haswell -S -emit-llvm %s -o - | FileCheck %s
#include <sycl/sycl.hpp>

template <int Stride>
void sum(sycl::queue &Q, const float *In, float *Out, size_t Count) {
  Q.parallel_for(256, [=](sycl::id<1> I) {
    float Sum = 0;
    for (size_t K = 0; K < Count; ++K)
      Sum += In[I + K * Stride];
    Out[I] = Sum;
  });
}
template void sum<1>(sycl::queue &, const float *, float *, size_t);
template void sum<256>(sycl::queue &, const float *, float *, size_t);

// CHECK: call void @llvm.prefetch
// CHECK-NOT: call void @llvm.prefetch
