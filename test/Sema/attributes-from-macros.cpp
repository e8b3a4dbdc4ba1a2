// Any part of a kernel attribute may come out of a macro.
// RUN: %clangxx -fsycl -Werror %s -o %t && %on_cpu %t
#include <sycl/sycl.hpp>

#define SYCL_ATTRIBUTE(Text) [[sycl::Text]]
#define VENDOR sycl

int main() {
  sycl::queue Queue;
  auto *Width = sycl::malloc_shared<unsigned>(2, Queue);
  const sycl::nd_range<1> Range(32, 32);
  Queue.parallel_for(
      Range, [=](sycl::nd_item<1> Item) SYCL_ATTRIBUTE(reqd_sub_group_size(8)) {
        Width[0] = Item.get_sub_group().get_local_linear_range();
      });
  Queue.parallel_for(
      Range, [=](sycl::nd_item<1> Item) [[VENDOR::reqd_sub_group_size(4)]] {
        Width[1] = Item.get_sub_group().get_local_linear_range();
      });
  Queue.wait();
  return Width[0] != 8 || Width[1] != 4;
}
