// The option sets the size for kernels that do not require their own.
// RUN: %clangxx -fsycl -fsycl-default-sub-group-size=8 %s -o %t && %on_cpu %t | FileCheck %s -DSIZE=8
// RUN: %clangxx -fsycl -fsycl-default-sub-group-size=automatic %s -o %t && %on_cpu %t | FileCheck %s -DSIZE=32
// RUN: not %clangxx -fsycl -fsycl-default-sub-group-size=7 %s 2>&1 | FileCheck %s --check-prefix=BAD
// CHECK: default [[SIZE]], required 16
// BAD: takes a power of two, 'automatic' or 'primary', not '7'
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  const sycl::nd_range<1> Range(32, 32);
  int *Sizes = sycl::malloc_shared<int>(2, Queue);
  Queue.parallel_for(Range, [=](sycl::nd_item<1> Item) {
    Sizes[0] = Item.get_sub_group().get_max_local_range()[0];
  });
  Queue.parallel_for(
      Range, [=](sycl::nd_item<1> Item) [[sycl::reqd_sub_group_size(16)]] {
        Sizes[1] = Item.get_sub_group().get_max_local_range()[0];
      });
  Queue.wait();
  std::printf("default %d, required %d\n", Sizes[0], Sizes[1]);
  sycl::free(Sizes, Queue);
}
