// LLVM's tracing options reach each target's passes, and an error of code generation names its kernel and line.
// DEFINE: %{build} = %clangxx -fsycl -O2 -c %s -o %t.o
// RUN: %{build} -fsycl-targets=all -mllvm -print-after=build-entry-points 2>&1 | FileCheck %s --check-prefix=AFTER
// AFTER-DAG: target triple = "spirv64
// AFTER-DAG: target triple = "nvptx64
// AFTER-DAG: target triple = "amdgcn
// RUN: %{build} -fsycl-targets=native_cpu -mllvm -print-after=cpu-guard-narrow-products 2>&1 | grep 'triple = "x86_64'
// RUN: %{build} -fsycl-device-only -mllvm -print-after-all 2>&1 | FileCheck %s --check-prefix=ALL
// ALL: IR Dump After inline-into-kernels
// ALL: IR Dump After SROAPass
// ALL: IR Dump After spirv-restrict-to-subset
// RUN: %clangxx -fsycl -O2 %s -o %t -mllvm -opt-bisect-limit=0 2>&1 | FileCheck %s --check-prefix=BISECT
// RUN: %each_device %t
// BISECT: NOT running pass (1) read-copies-in-place
// RUN: not %{build} -fsycl-targets=spir64 -DNARROW_ATOMIC 2>&1 | FileCheck %s --check-prefix=ERROR
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(1, Queue);
  Queue
      .single_task<class Answer>([=] {
#ifdef NARROW_ATOMIC
        // ERROR: in the kernel '{{.*}}Answer' at {{.*}}pass-tracing.cpp:[[@LINE-2]]: {{.*}}pass-tracing.cpp:[[@LINE+1]]: SPIR-V cannot express
        __atomic_fetch_add(reinterpret_cast<short *>(Out), 1, __ATOMIC_RELAXED);
#endif
        *Out = 42;
      })
      .wait();
  return *Out != 42;
}
