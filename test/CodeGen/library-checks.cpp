// The checked modes of both standard libraries give kernel faults.
// DEFINE: %{build} = %clangxx -fsycl -fsycl-targets=native_cpu,spir64,nvptx64-nvidia-cuda,amd_gpu_gfx90a -O1 -g1 %s -o %t
// RUN: %{build} -D_GLIBCXX_DEBUG
// RUN: %each_device 'not %t 2>&1 | FileCheck %s --check-prefixes=CHECK,GNU'
// RUN: %if libcxx %{ %{build} -stdlib=libc++ -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG %}
// RUN: %if libcxx %{ %each_device 'not %t 2>&1 | FileCheck %s --check-prefixes=CHECK,LLVM' %}
// CHECK: sum 13
// GNU: failed a check of _GLIBCXX_DEBUG
// LLVM: out-of-bounds access in std::array
#include <array>
#include <cstdio>
#include <numeric>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Sum = sycl::malloc_shared<int>(1, Queue);
  const std::array<int, 3> Values = {1, 2, 10};
  for (const int End : {2, -1}) {
    Queue
        .single_task([=] {
          const int *First = Values.data() + 1;
#ifdef _GLIBCXX_DEBUG
          *Sum = std::accumulate(First, First + End, 1);
#else
          *Sum = Values[End] + *First + 1;
#endif
        })
        .wait();
    std::printf("sum %d\n", *Sum);
  }
}
