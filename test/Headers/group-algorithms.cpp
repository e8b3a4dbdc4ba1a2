// Group algorithms work for any group size, whole sub-groups or not.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

template <class Group> void checkCollectives(Group G, Check Expect) {
  const int Id = G.get_local_linear_id(), Size = G.get_local_linear_range();
  const sycl::plus<> Add;
  Expect(sycl::reduce_over_group(G, Id, Add) == Size * (Size - 1) / 2);
  Expect(sycl::reduce_over_group(G, Id, 2.5, sycl::maximum<>()) ==
         sycl::max(2.5, Size - 1));
  Expect(
      holds(sycl::reduce_over_group(G, sycl::int2(Id, -Id), sycl::minimum<>()),
            0, 1 - Size));
  Expect(sycl::inclusive_scan_over_group(G, Id, Add) == Id * (Id + 1) / 2);
  Expect(sycl::exclusive_scan_over_group(G, 2, 7L, Add) == 7 + 2 * Id);
  Expect(sycl::group_broadcast(G, Id * 3, Size - 1) == 3 * Size - 3);
  Expect(sycl::any_of_group(G, Id == Size - 1));
  Expect(!sycl::all_of_group(G, Id != Size - 1));
  Expect(sycl::none_of_group(G, Id, [=](int X) { return X >= Size; }));
}

int main() {
  Fixture F;
  constexpr int Count = 300;
  int *Ones = F.allocate(Count, 1), *Sums = F.allocate<int>(Count);
  for (sycl::range<2> Size : {sycl::range{1, 1}, {5, 9}, {4, 64}}) {
    F.inEachWorkItem(sycl::nd_range(Size * 2, Size),
                     [](auto Item, Check Expect) {
                       checkCollectives(Item.get_group(), Expect);
                       checkCollectives(Item.get_sub_group(), Expect);
                     });
    F.inEachWorkItem(sycl::nd_range(Size, Size), [=](auto Item, Check Expect) {
      const auto G = Item.get_group();
      const sycl::plus<int> Add;
      Expect(sycl::joint_reduce(G, Ones, Ones + Count, 5, Add) == Count + 5);
      Expect(
          sycl::joint_all_of(G, Ones, Ones + Count, [](int X) { return X; }));
      Expect(sycl::joint_exclusive_scan(G, Ones, Ones + Count, Sums, Add) ==
             Sums + Count);
      sycl::joint_inclusive_scan(G, Sums, Sums + Count, Sums, Add);
      for (int I = 0; I < Count; ++I)
        Expect(Sums[I] == I * (I + 1) / 2);
    });
  }
}
