// Each required sub-group size works, also where sub-groups span rows or end short.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
// RUN: %cpu_build -O0 %s -o %t && %on_cpu %t
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

template <int Size> void check(sycl::queue &Queue, sycl::range<2> Group) {
  const int Count = Group.size();
  int *Out = sycl::malloc_shared<int>(Count, Queue);
  Queue.parallel_for(
      sycl::nd_range<2>(Group, Group),
      [=](sycl::nd_item<2> Item) [[sycl::reqd_sub_group_size(Size)]] {
        const sycl::sub_group Part = Item.get_sub_group();
        const int Id = Item.get_local_linear_id();
        Out[Id] = sycl::reduce_over_group(Part, Id, sycl::plus<>()) * 100 +
                  Part.get_local_linear_id() + Part.get_group_linear_id();
      });
  Queue.wait();
  expect("sum", Out, Count, [&](int Id) {
    const int First = Id / Size * Size, End = std::min(First + Size, Count);
    return (First + End - 1) * (End - First) / 2 * 100 + Id % Size + Id / Size;
  });
  sycl::free(Out, Queue);
}

int main() {
  sycl::queue Queue;
  for (sycl::range<2> Group :
       {sycl::range<2>(1, 1), {1, 70}, {3, 64}, {5, 12}, {16, 16}}) {
    check<4>(Queue, Group);
    check<8>(Queue, Group);
    check<16>(Queue, Group);
    check<32>(Queue, Group);
  }
}
