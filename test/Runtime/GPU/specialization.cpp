// What is compiled into a GPU's kernel follows its launches.
// RUN: %clangxx %for_gpus %s -o %t
// DEFINE: %{run} = rm -rf %t.cache && env SCYTHE_CACHE_DIR=%t.cache SCYTHE_NO_GPU_TOOLKITS=1 SCYTHE_SPECIALIZE=eager,verbose
// DEFINE: %{code} = cat %t.cache/kernels/llvmcache-* | tr -d '\000' | FileCheck %s --check-prefix

// RUN: %{run} %on_cuda %t apart && %{code}=APART
// APART:     .reqntid 64, 1, 1
// APART-NOT: {{div|rem}}.
// APART:     ld.global.nc.v4.b32

// RUN: %{run} %on_cuda %t same && %{code}=MAY-ALIAS
// RUN: %{run} %on_cuda %t inside && %{code}=MAY-ALIAS
// RUN: %{run},no-pointers %on_cuda %t apart && %{code}=MAY-ALIAS
// MAY-ALIAS-NOT: .nc
// MAY-ALIAS:     ld.global
// MAY-ALIAS-NOT: .nc

// RUN: %{run},no-sizes,no-scalars %on_cuda %t apart && %{code}=POINTERS
// POINTERS-NOT: .reqntid
// POINTERS:     div.s32

// A scalar that keeps changing is left out of the second form, which then stays.
// RUN: %{run} %on_cuda %t changing 2>&1 | grep -c 'is specialised' | FileCheck %s --check-prefix=TWO
// TWO: 2

// RUN: %{run} %on_cuda %t constant && %{code}=CONSTANT
// CONSTANT: 123456
// RUN: %{run} %on_hip %t constant 2>&1 | FileCheck %s --check-prefix=AMD
// AMD: is specialised
#include <sycl/sycl.hpp>

constexpr sycl::specialization_id<int> Answer{0};

int main(int, char **Argv) {
  const std::string Mode = Argv[1];
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *Out = sycl::malloc_device<int>(4096, Queue);
  int *Other = sycl::malloc_device<int>(4096, Queue);
  const int *In = Mode == "same" ? Out : Mode == "inside" ? Other + 4 : Other;
  for (int Turn = 0; Turn < 50 && Mode != "constant"; ++Turn) {
    const int Divisor = Mode == "changing" ? 7 + Turn : 7;
    Queue.parallel_for(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> I) {
      const std::size_t First = I.get_global_id(0) * 4;
      for (int K = 0; K < 4; ++K)
        Out[First + K] = In[First + K] / Divisor;
    });
  }
  if (Mode == "constant")
    Queue.submit([&](sycl::handler &H) {
      H.set_specialization_constant<Answer>(123456);
      H.single_task([=](sycl::kernel_handler K) {
        *Out = K.get_specialization_constant<Answer>();
      });
    });
  Queue.wait();
}
