// A launch that overflows the cache stores past it, unless it reads the array
// or has atomics.
// DEFINE: %{ir} = %cpu_build -O2 -fsycl-device-only -S -emit-llvm %s -o -
// RUN: %{ir} | FileCheck %s --check-prefixes=FETCH,BYPASS
// RUN: %{ir} -DALSO='Out[I] += In[I + 1]' | FileCheck %s --check-prefix=FETCH --implicit-check-not=nontemporal
// RUN: %{ir} -DALSO='__atomic_store_n(Flag, 1, __ATOMIC_RELEASE)' | FileCheck %s --check-prefix=FETCH --implicit-check-not=nontemporal
// FETCH: call void @llvm.prefetch
// BYPASS-DAG: store <16 x i32> {{.*}}, align 64, !nontemporal
// BYPASS-DAG: store <16 x i32> {{.*}}, align 16, !nontemporal
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

#ifndef ALSO
#define ALSO
#endif

int main() {
  // Only the first work-items do anything, so the range can exceed any cache.
  constexpr std::size_t Count = 1000, Range = 1 << 26;
  sycl::queue Queue;
  int *In = sycl::malloc_shared<int>(Count + 1, Queue);
  int *Room = sycl::aligned_alloc_shared<int>(64, Count + 32, Queue);
  [[maybe_unused]] int *Flag = In + Count;
  for (std::size_t I = 0; I < Count; ++I)
    In[I] = int(I);
  for (std::size_t Skip : {0, 4, 1}) {
    std::fill_n(Room, Count + 32, -1);
    int *Out = Room + Skip;
    Queue.parallel_for(Range, [=](std::size_t I) {
      if (I >= Count)
        return;
      Out[I] = In[I] + 1;
      ALSO;
    });
    Queue.wait();
    expect("stored", Room, Count + 32, [=](std::size_t I) {
      return I - Skip < Count ? int(I - Skip) + 1 : -1;
    });
  }
}
