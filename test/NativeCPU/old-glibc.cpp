// Before glibc 2.35, libmvec lacks most functions, so kernels call them lane by lane.
// RUN: %cpu_build -O2 -c -DMINOR=34 %s -o %t.o && llvm-nm %t.o | FileCheck %s --implicit-check-not=_tanhf --check-prefix=OLD
// RUN: %clangxx -fsycl %t.o -o %t && %each_isa %t
// RUN: %cpu_build -O2 -c -DMINOR=35 %s -o %t.o && llvm-nm %t.o | FileCheck %s --check-prefix=NEW
// OLD: U _ZGVdN8v_sinf
// NEW: U _ZGVdN8v_tanhf
#include <cmath>
#include <sycl/sycl.hpp>

#undef __GLIBC_MINOR__
// NOLINTBEGIN(bugprone-reserved-identifier): it plays another glibc.
#if MINOR == 34
#define __GLIBC_MINOR__ 34
#else
#define __GLIBC_MINOR__ 35
#endif
// NOLINTEND(bugprone-reserved-identifier)

int main() {
  constexpr int Count = 100;
  sycl::queue Q;
  float *Out = sycl::malloc_shared<float>(Count, Q);
  Q.parallel_for(Count, [=](sycl::id<1> I) {
     Out[I] = sycl::sin(float(I)) + sycl::tanh(float(I) / Count);
   }).wait();
  for (int I = 0; I < Count; ++I)
    if (std::abs(Out[I] - std::sin(float(I)) - std::tanh(float(I) / Count)) >
        1e-5F)
      return 1;
}
