// SPIR-V is of version 1.2 unless it has to be newer, and Intel's GPUs get their own instructions.
// DEFINE: %{device} = %clangxx -fsycl -fsycl-device-only -O2 %s
// RUN: %{device} -fsycl-targets=spir64_gen -o %t.spv && spirv-val --target-env spv1.2 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefixes=CHECK,INTEL --implicit-check-not=OpAtomicCompareExchange --implicit-check-not=Float64
// RUN: %{device} -fsycl-targets=spir64 -o - | spirv-dis | FileCheck %s --check-prefix=OTHER --implicit-check-not=OpExtension --implicit-check-not=Float16 --implicit-check-not=Float64
// RUN: %{device} -fsycl-targets=spir64 -DNO_SUB_GROUPS -o - | spirv-dis | FileCheck %s
// RUN: %{device} -fsycl-targets=spir64 -DNO_SUB_GROUPS -ffast-math -o - | spirv-dis | FileCheck %s --implicit-check-not=ContractionOff
// RUN: %if ocloc %{ ocloc compile -q -spirv_input -file %t.spv -device dg2 -out_dir %t.out %}
// CHECK: Version: 1.2
// OTHER: Version: 1.3
#include <sycl/sycl.hpp>

void launch(sycl::queue &Queue, float *Reals, sycl::half *Halves) {
  // INTEL-DAG: OpExtInst %half %{{.*}} fma
  // INTEL-DAG: OpFConvert %half
  Queue.parallel_for(64, [=](sycl::id<1> I) {
    Halves[I] = sycl::fma(Halves[I], Halves[0], sycl::half(Reals[I]));
  });

  // INTEL-DAG: OpAtomicFAddEXT %float
  Queue.parallel_for(64, [=](sycl::id<1> I) {
    sycl::atomic_ref<float, sycl::memory_order::relaxed,
                     sycl::memory_scope::device>(Reals[0]) += Reals[I];
  });

  // INTEL-DAG: SubgroupSize 16
  Queue.parallel_for(sycl::nd_range<1>(64, 64),
                     [=](sycl::nd_item<1> Item)
                         [[sycl::reqd_sub_group_size(16)]] {
                           Reals[Item.get_global_id(0)] = 1;
                         });

  // Arc has no doubles.
  // CHECK-DAG: OpExtInst %uint %{{.*}} printf
  Queue.single_task([=] {
    sycl::ext::oneapi::experimental::printf("%f %g\n", Reals[0], 0.5f);
  });

#ifndef NO_SUB_GROUPS
  // INTEL-DAG: OpSubgroupShuffleDownINTEL
  // INTEL-DAG: OpGroupFMax %float %uint_3 InclusiveScan
  // OTHER: OpGroupNonUniformShuffle
  Queue.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> Item) {
    const sycl::sub_group Group = Item.get_sub_group();
    float &Own = Reals[Item.get_global_id(0)];
    Own = sycl::inclusive_scan_over_group(
        Group, sycl::shift_group_left(Group, Own), sycl::maximum<>());
  });

  // INTEL-DAG: OpGroupFAdd %float %uint_2 Reduce
  Queue.parallel_for(sycl::range(64), sycl::reduction(Reals, sycl::plus<>()),
                     [=](sycl::id<1> I, auto &Sum) { Sum += Reals[I]; });
#endif
}
