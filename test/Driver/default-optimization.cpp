// With no -O, kernels get an optimising back end, and the host's code does not.
// RUN: %clangxx -fsycl -fsycl-targets=native_cpu -S %s -o - | FileCheck %s
#include <sycl/sycl.hpp>

// CHECK-LABEL: {{^}}onHost:
// CHECK: movl %edi, -{{[0-9]+}}(%rbp)
extern "C" int onHost(int X) { return X + 1; }

// CHECK-LABEL: {{^}}__scythe_cpu.sycl_Doubling_{{.*}}:
// CHECK-NOT: Spill
// CHECK: .Lfunc_end
void launch(sycl::queue &Q, int *Data, int Count) {
  Q.single_task<class Doubling>([=] {
    for (int *Next = Data; *Next != Count; ++Next)
      *Next *= 2;
  });
}
