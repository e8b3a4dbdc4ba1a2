// Sub-groups that span rows are vectors in a large kernel too.
// RUN: %cpu_build -O2 %s -o %t -Rpass-missed=sycl 2>&1 | FileCheck %s
// CHECK: is not vectorised for AVX-512: it has {{[0-9]+}} instructions
// RUN: llvm-nm %t | grep 'scythe_cpu.*avx2' | count 2
// RUN: %each_isa %t
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

template <int Steps> unsigned scramble(unsigned X) {
  if constexpr (Steps == 1)
    return (X ^ X >> 7) * 2654435761U + 1;
  else
    return scramble<Steps / 2>(scramble<Steps / 2>(X));
}

int main() {
  sycl::queue Queue;
  unsigned *Out = sycl::malloc_shared<unsigned>(64, Queue);
  Queue.parallel_for(sycl::nd_range<2>({64, 1}, {64, 1}), [=](auto Item) {
    const unsigned Id = Item.get_local_linear_id();
    Out[Id] =
        sycl::permute_group_by_xor(Item.get_sub_group(), scramble<256>(Id), 1);
  });
  Queue.wait();
  expect("swapped", Out, 64, [](unsigned I) { return scramble<256>(I ^ 1); });
}
