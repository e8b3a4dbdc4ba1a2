// Sub-groups may take different paths between two barriers, also in a group of two dimensions with a short last one.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
#include <cstdio>
#include <sycl/sycl.hpp>

constexpr int Rows = 8, Columns = 10, Items = Rows * Columns, Lanes = 32;

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(2 * Items, Queue);
  Queue.submit([&](sycl::handler &Group) {
    sycl::local_accessor<int> Shared(Items, Group);
    const sycl::nd_range<2> Shape({2 * Rows, Columns}, {Rows, Columns});
    Group.parallel_for(Shape, [=](sycl::nd_item<2> Item) {
      const sycl::sub_group Own = Item.get_sub_group();
      const int Local = Item.get_local_linear_id();
      const int Number = Own.get_group_linear_id();
      int Value = Local;
      for (int Step = 0; Step < Number; ++Step)
        Value = sycl::permute_group_by_xor(Own, Value, 1 << Step);
      if (Number == 2)
        Value += 1000 * sycl::any_of_group(Own, Local == Items - 1);
      Shared[Local] = Value;
      sycl::group_barrier(Item.get_group());
      Out[Item.get_global_linear_id()] = Shared[Items - 1 - Local];
    });
  });
  Queue.wait();

  int Failures = 0;
  for (int I = 0; I < 2 * Items; ++I) {
    const int Source = Items - 1 - I % Items, Number = Source / Lanes;
    const int Want = (Source ^ ((1 << Number) - 1)) + 1000 * (Number == 2);
    if (Out[I] != Want && ++Failures < 10)
      std::printf("item %d has %d, not %d\n", I, Out[I], Want);
  }
  sycl::free(Out, Queue);
  return Failures != 0;
}
