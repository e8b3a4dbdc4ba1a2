// A load is non-coherent only if nothing in the kernel can write what it reads.
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvidia_gpu_sm_90 -fsycl-device-only -S %s -o %t
// RUN: FileCheck %s < %t && FileCheck %s --check-prefix=FORMS < %t
// FORMS:     .entry {{.*}}Accessors{{_[0-9a-f]+}}(
// FORMS-NOT: ld.global.nc
// FORMS:     .entry
// FORMS:     .entry {{.*}}Accessors{{.*}}_unaliased(
// FORMS:     ld.global.nc
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvidia_gpu_sm_90 -fsycl-device-only -S %s -o - -fno-sycl-specialize -mllvm -scythe-invariant-loads=false | not grep '\.nc'
#include <sycl/sycl.hpp>

static void shift(const float *__restrict In, float *__restrict Out,
                  sycl::nd_item<1> I) {
  Out[I.get_global_id(0)] = In[I.get_global_id(0) + 1];
  sycl::group_barrier(I.get_group());
}

void launch(sycl::queue &Q, float *A, float *B, int Turns) {
  const sycl::nd_range<1> Range(64, 64);
  sycl::buffer<float> From(64), To(64);
  Q.submit([&](sycl::handler &H) {
    const sycl::accessor In(From, H, sycl::read_only);
    const sycl::accessor Out(To, H, sycl::write_only);
    H.parallel_for<class Accessors>(64, [=](sycl::id<1> I) { Out[I] = In[I]; });
  });
  // CHECK-LABEL: .entry {{.*}}Promised
  // CHECK:       ld.global.nc
  Q.parallel_for<class Promised>(Range,
                                 [=](sycl::nd_item<1> I) { shift(A, B, I); });
  // CHECK-LABEL: .entry {{.*}}Swapped
  // CHECK-NOT:   ld.global.nc
  Q.parallel_for<class Swapped>(Range, [=](sycl::nd_item<1> I) {
    for (int Turn = 0; Turn < Turns; ++Turn)
      shift(Turn % 2 ? A : B, Turn % 2 ? B : A, I);
  });
  // CHECK-LABEL: .entry {{.*}}Synchronized
  // CHECK-NOT:   ld.global.nc
  Q.parallel_for<class Synchronized>(Range, [=](sycl::nd_item<1> I) {
    sycl::atomic_fence(sycl::memory_order::acquire, sycl::memory_scope::device);
    shift(A, B, I);
  });
  // CHECK-LABEL: .entry {{.*}}WrittenFirst
  // CHECK-NOT:   ld.global.nc
  Q.parallel_for<class WrittenFirst>(Range, [=](sycl::nd_item<1> I) {
    A[Turns] = 1;
    sycl::group_barrier(I.get_group());
    shift(A, B, I);
  });
  // CHECK-LABEL: _unaliased(
}
