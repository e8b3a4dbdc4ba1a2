// A struct is copied through registers, in pieces as wide as its alignment.
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvidia_gpu_sm_90 -fsycl-device-only -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=.local --implicit-check-not=ld.global --implicit-check-not=st.global
#include <sycl/sycl.hpp>

struct alignas(16) Wide {
  int Values[12];
};
struct Narrow {
  short Values[3];
};

template <class T> void copy(sycl::queue &Q, const T *In, T *Out) {
  Q.parallel_for<T>(sycl::nd_range<1>(256, 256), [=](sycl::nd_item<1> I) {
    const T Held = In[I.get_global_id(0)];
    sycl::group_barrier(I.get_group());
    Out[I.get_global_id(0)] = Held;
  });
}

// CHECK-LABEL:   .entry {{.*}}Wide
// CHECK-COUNT-3: ld.global.{{v4.b32|v2.b64}}
// CHECK-COUNT-3: st.global.{{v4.b32|v2.b64}}
template void copy(sycl::queue &, const Wide *, Wide *);
// CHECK-LABEL:   .entry {{.*}}Narrow
// CHECK-COUNT-3: ld.global.b16
// CHECK-COUNT-3: st.global.b16
template void copy(sycl::queue &, const Narrow *, Narrow *);
