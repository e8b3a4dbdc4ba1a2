// joint_matrix uses the instructions that a chip has, and asks for no later PTX.
// DEFINE: %{build} = %clangxx -fsycl-device-only -O2 -S %s -o -
// RUN: %{build} -fsycl-targets=nvidia_gpu_sm_80 | FileCheck %s --check-prefixes=SM70,SM80 -DPTX=7.0 --implicit-check-not=shfl --implicit-check-not=.local
// RUN: %{build} -fsycl-targets=nvidia_gpu_sm_70 | FileCheck %s --check-prefix=SM70 -DPTX=6.3 --implicit-check-not=bf16
// RUN: %{build} -fsycl-targets=nvidia_gpu_sm_50 | FileCheck %s --check-prefix=SM50 --implicit-check-not=wmma
// RUN: %{build} -fsycl-targets=amd_gpu_gfx90a | FileCheck %s --check-prefix=AMD
// SM70: .version [[PTX]]
// SM70: wmma.load.a.sync.aligned.row.m16n16k16.global.f16
// SM70: wmma.load.b.sync.aligned.col.m16n16k16.shared.f16
// SM70: wmma.mma.sync.aligned.row.col.m16n16k16.f32.f32
// SM70: wmma.store.d.sync.aligned.col.m16n16k16.global.f32
// SM80: wmma.mma.sync.aligned.row.col.m8n32k16.f32.bf16.bf16.f32
// SM80: wmma.mma.sync.aligned.row.col.m32n8k16.s32.u8.u8.s32
// SM80: wmma.mma.sync.aligned.row.col.m16n16k8.f32.tf32.tf32.f32
// SM50: shfl.sync
// AMD: v_{{(pk_)?}}fma
#include <sycl/sycl.hpp>

using namespace sycl::ext::oneapi::experimental::matrix;

template <class T> auto as(void *Memory) {
  return sycl::address_space_cast<sycl::access::address_space::generic_space,
                                  sycl::access::decorated::no>(
      static_cast<T *>(Memory));
}

template <class T, class Stored, class Sum, int M, int N, int K>
void multiply(sycl::sub_group Group, void *Global, void *Local) {
  joint_matrix<sycl::sub_group, T, use::a, M, K, layout::row_major> A;
  joint_matrix<sycl::sub_group, T, use::b, K, N, layout::col_major> B;
  joint_matrix<sycl::sub_group, Sum, use::accumulator, M, N> C;
  joint_matrix_fill(Group, C, 1);
  joint_matrix_load(Group, A, as<Stored>(Global), 32);
  joint_matrix_load(Group, B, as<Stored>(Local), 32);
  joint_matrix_mad(Group, C, A, B, C);
  joint_matrix_store(Group, C, as<Sum>(Global), 32, layout::col_major);
}

void launch(sycl::handler &Handler, void *Memory) {
  sycl::local_accessor<float> Local(1024, Handler);
  Handler.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> Item) {
    using sycl::ext::oneapi::bfloat16;
    const sycl::sub_group Group = Item.get_sub_group();
    multiply<sycl::half, sycl::half, float, 16, 16, 16>(Group, Memory,
                                                        &Local[0]);
    multiply<bfloat16, bfloat16, float, 8, 32, 16>(Group, Memory, &Local[0]);
    multiply<std::uint8_t, std::uint8_t, int, 32, 8, 16>(Group, Memory,
                                                         &Local[0]);
    multiply<precision::tf32, float, float, 16, 16, 8>(Group, Memory,
                                                       &Local[0]);
  });
}
