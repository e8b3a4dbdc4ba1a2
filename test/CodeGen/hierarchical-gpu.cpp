// A tiled hierarchical kernel becomes what one would write in CUDA: tiles in
// shared memory, two barriers for each, a sum in a register, and no leader.
// RUN: %clangxx -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 -O2 -S %s -o - \
// RUN:   | FileCheck %s --implicit-check-not=bar.sync --implicit-check-not=.local \
// RUN:       --implicit-check-not=st.shared
// RUN: %clangxx -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a -O0 -S -emit-llvm %s -o %t.ll
// RUN: cat %t-nvidia_gpu_sm_90.ll %t-amd_gpu_gfx90a.ll | not grep scythe-hierarchical
// CHECK: bar.sync
// CHECK-COUNT-2: st.shared
// CHECK: bar.sync
// CHECK-COUNT-16: fma.rn.f32
// CHECK: st.global

// RUN: %clangxx -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 -O2 -S %s -o %t.ptx -DTILE=128 \
// RUN:   -Rpass-missed=sycl 2>&1 | FileCheck %s --check-prefix=LARGE
// LARGE: hierarchical-gpu.cpp:{{.*}} remark: {{.*}} runs each work-group as one work-item: {{.*}}local memory
#include <sycl/sycl.hpp>

#ifndef TILE
#define TILE 16
#endif
constexpr int Tile = TILE;

void square(sycl::handler &H, const float *In, float *Out, std::size_t N) {
  H.parallel_for_work_group(
      sycl::range(N / Tile, N / Tile), sycl::range<2>(Tile, Tile),
      [=](sycl::group<2> G) {
        float Left[Tile][Tile], Right[Tile][Tile];
        sycl::private_memory<float, 2> Sum(G);
        G.parallel_for_work_item([&](sycl::h_item<2> I) { Sum(I) = 0; });
        for (std::size_t T = 0; T < N; T += Tile) {
          G.parallel_for_work_item([&](sycl::h_item<2> I) {
            const auto Y = I.get_local_id(0), X = I.get_local_id(1);
            Left[Y][X] = In[I.get_global_id(0) * N + T + X];
            Right[Y][X] = In[(T + Y) * N + I.get_global_id(1)];
          });
          G.parallel_for_work_item([&](sycl::h_item<2> I) {
            for (int K = 0; K < Tile; ++K)
              Sum(I) +=
                  Left[I.get_local_id(0)][K] * Right[K][I.get_local_id(1)];
          });
        }
        G.parallel_for_work_item([&](sycl::h_item<2> I) {
          Out[I.get_global().get_linear_id()] = Sum(I);
        });
      });
}
