// With AVX-512, long chains of operations run 32 work-items at a time.
// DEFINE: %{ir} = %cpu_build -O2 -march=x86-64-v4 -fsycl-device-only -S -emit-llvm %s -o -
// RUN: %{ir} -DKERNEL='sycl::exp(In[I])' | FileCheck %s --check-prefix=TWO
// RUN: %{ir} -DKERNEL='filter(In + I, Rows)' | FileCheck %s --check-prefix=TWO
// RUN: %{ir} | FileCheck %s --check-prefix=ONE
// TWO: store <32 x float>
// ONE: store <16 x float>
#include <sycl/sycl.hpp>

#ifndef KERNEL
#define KERNEL (In[I] + Rows)
#endif

inline float filter(const float *Corner, int Rows) {
  float Sum = 0;
  for (int Row = 0; Row < Rows; ++Row, Corner += 100)
    Sum += Corner[0] + 2 * Corner[1] + 3 * Corner[2] + 4 * Corner[3];
  return Sum;
}

void launch(sycl::queue &Queue, const float *In, float *Out, int Rows) {
  Queue.parallel_for(96, [=](std::size_t I) { Out[I] = KERNEL; });
}
