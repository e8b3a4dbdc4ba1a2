// An AMD kernel asks for the inputs that its final code reads, and its atomics work on fine-grained memory.
// DEFINE: %{build} = %clangxx -fsycl-device-only -fsycl-targets=amd_gpu_gfx90a -S %s -o -
// RUN: %{build} -O2 | FileCheck %s --implicit-check-not=hidden_hostcall_buffer --implicit-check-not=hidden_heap
// RUN: %{build} -O0 | FileCheck %s --implicit-check-not=hidden_hostcall_buffer --implicit-check-not=hidden_heap
// CHECK: global_atomic_cmpswap
// CHECK: .amdhsa_system_sgpr_workgroup_id_y 1
// CHECK: .amdhsa_system_vgpr_workitem_id 1
// RUN: %{build} -O2 -fno-atomic-fine-grained-memory -fno-atomic-remote-memory | FileCheck %s --check-prefix=COARSE
// COARSE: global_atomic_add_f64
#include <sycl/sycl.hpp>

void count(sycl::queue &Queue, double *Total) {
  Queue.parallel_for(sycl::range<2>(300, 300), [=](auto) {
    sycl::atomic_ref<double, sycl::memory_order::relaxed,
                     sycl::memory_scope::device>(*Total)
        .fetch_add(1);
  });
}
