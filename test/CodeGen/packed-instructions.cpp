// Small kernels become the instructions that nvcc would choose.
// DEFINE: %{build} = %clangxx -fsycl-device-only -O2 -S %s -o -
// RUN: %{build} -fsycl-targets=nvidia_gpu_sm_90 | FileCheck %s --implicit-check-not=.local
// RUN: %{build} -fsycl-targets=nvidia_gpu_sm_50 | FileCheck %s --check-prefix=OLD --implicit-check-not=f16x2
// RUN: %{build} -fsycl-targets=amd_gpu_gfx90a | FileCheck %s --check-prefix=AMD
// RUN: %{build} -fsycl-targets=nvidia_gpu_sm_90 -mllvm -scythe-align-elements=false -mllvm -scythe-keep-pairs=false -mllvm -scythe-expand-small-copies=false | FileCheck %s --check-prefix=OFF
// CHECK: .version 7.8
// OLD: .version 6.3
#include <sycl/sycl.hpp>

namespace ext = sycl::ext::oneapi;
using bfloat2 = sycl::vec<ext::bfloat16, 2>;

static_assert(ext::bfloat16(257.f) == 256 && -ext::bfloat16(2) * 3 == -6);
static_assert(-sycl::half(2) + sycl::half(2051.f) == 2050);

void launch(sycl::queue &Queue, void *Memory, int Count) {
  auto *Halves = static_cast<sycl::half8 *>(Memory);
  auto *Brains = static_cast<bfloat2 *>(Memory);
  auto *Floats = static_cast<sycl::float4 *>(Memory);
  auto *Ints = static_cast<int *>(Memory);

  // CHECK-LABEL: .entry sycl_InLoop
  // CHECK:         .pragma "nounroll"
  // CHECK-NEXT:    ld.global.v4.b32
  // CHECK-NEXT:    fma.rn.f16x2
  // CHECK-NEXT:    fma.rn.f16x2
  // CHECK-NEXT:    fma.rn.f16x2
  // CHECK-NEXT:    fma.rn.f16x2
  // CHECK-NOT:     mov.b32
  // CHECK:         st.global.v4.b32
  // OFF: mov.b32 {%rs
  // AMD-COUNT-4: v_pk_fma_f16
  Queue.single_task<class InLoop>([=] {
    sycl::half8 Sum = Halves[0];
#pragma nounroll
    for (int I = 1; I < Count; ++I)
      Sum = sycl::fma(Halves[I], Sum, Sum);
    Halves[0] = Sum;
  });

  // CHECK-LABEL: .entry sycl_Bfloats
  // CHECK-DAG:     abs.bf16x2
  // CHECK-DAG:     neg.bf16x2
  // CHECK-DAG:     max.bf16x2
  // CHECK-DAG:     cvt.rn.bf16x2.f32
  // CHECK-DAG:     add.rn.bf16x2
  Queue.single_task<class Bfloats>([=] {
    using namespace ext::experimental;
    Brains[0] = fmax(fabs(Brains[1]), -Brains[2]) +
                Floats[1].lo().convert<ext::bfloat16>();
  });

  // CHECK-LABEL: .entry sycl_Elements
  // CHECK:         ld.global.v4.b32
  // CHECK:         st.global.v2.b32
  // OFF-LABEL: .entry sycl_Elements
  // OFF-COUNT-4: ld.global.b32
  Queue.single_task<class Elements>([=] {
    const sycl::float4 &In = Floats[Count];
    const float First = In.x() + In.y(), Second = In.z() + In.w();
    Floats[0].z() = First;
    Floats[0].w() = Second;
  });

  // CHECK-LABEL: .entry sycl_Operands
  // CHECK-COUNT-3: ld.global.v4.b32
  Queue.single_task<class Operands>(
      [=] { Floats[0] += sycl::fabs(Floats[1]) * Floats[2]; });

  // CHECK-LABEL: .entry sycl_Copies
  // CHECK:         ld.global.v4.b32
  // CHECK-COUNT-2: st.global.v4.b32
  // OFF-LABEL: .entry sycl_Copies
  // OFF-COUNT-2: ld.global.b64
  Queue.single_task<class Copies>([=] {
    Floats[0] = Floats[Count];
    Floats[Count] = sycl::float4(0);
  });

  // CHECK-LABEL: .entry sycl_Integers
  // CHECK:         dp4a.s32.u32
  // CHECK:         cvt.rm.f32.s32
  Queue.single_task<class Integers>([=] {
    const sycl::vec<int, 1> Sum(ext::dot_acc(Ints[0], unsigned(Ints[1]), 0));
    Floats[0].x() = Sum.convert<float, sycl::rounding_mode::rtn>();
  });
}
