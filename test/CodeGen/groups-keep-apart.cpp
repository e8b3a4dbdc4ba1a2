// Work-groups that run at once each have their own group-local variables.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t

// A race is a matter of luck, so also check the names that PoCL goes by.
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -fsycl-device-only -O2 -S %s -o - | FileCheck %s
// CHECK: OpEntryPoint Kernel %{{[0-9]+}} "[[KERNEL:[^"]+]]"
// CHECK: OpName %[[SLOT:[0-9]+]] "[[KERNEL]].variable"
// CHECK: %[[SLOT]] = OpVariable %{{[0-9]+}} Workgroup
#include <sycl/sycl.hpp>

int main() {
  constexpr std::size_t Items = 1 << 21, GroupSize = 64;
  sycl::queue Queue;
  int *Mistakes = sycl::malloc_shared<int>(1, Queue);
  *Mistakes = 0;
  Queue.parallel_for(
      sycl::nd_range<1>(Items, GroupSize), [=](sycl::nd_item<1> Item) {
        const std::size_t Id = Item.get_global_id(0);
        if (sycl::group_broadcast(Item.get_group(), Id) != Id - Id % GroupSize)
          *Mistakes = 1;
      });
  Queue.wait();
  const int Result = *Mistakes;
  sycl::free(Mistakes, Queue);
  return Result;
}
