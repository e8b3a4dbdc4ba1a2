// Hierarchical kernels share group variables and keep private ones.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

int main() {
  Fixture F;
  int *Out = F.allocate<int>(3 * 8);
  F.Queue
      .submit([=](sycl::handler &H) {
        H.parallel_for_work_group(
            sycl::range(3, 1), sycl::range(2, 4), [=](sycl::group<2> Group) {
              int Shared[8], Visits = 0;
              sycl::private_memory<int, 2> Small(Group);
              sycl::private_memory<long, 2> Large(Group);
              Group.parallel_for_work_item([&](sycl::h_item<2> Item) {
                Small(Item) = Item.get_local().get_linear_id();
                Large(Item) = Item.get_global().get_linear_id();
                Shared[Small(Item)] = Large(Item);
              });
              Group.parallel_for_work_item({5, 5}, [&](sycl::h_item<2> Item) {
                if (Item.get_logical_local_id() == sycl::id(4, 4))
                  Visits = 100 + Item.get_physical_local().get_linear_id();
              });
              Group.parallel_for_work_item([&](sycl::h_item<2> Item) {
                Out[Large(Item)] = Shared[7 - Small(Item)] + Visits;
              });
            });
      })
      .wait();
  F.onHost([=](Check Expect) {
    for (int I = 0; I < 3 * 8; ++I)
      Expect(Out[I] == 100 + (I ^ 7));
  });

  // The required size is that of the h_items, not of the launch.
  F.Queue
      .submit([=](sycl::handler &H) {
        H.parallel_for_work_group(
            sycl::range(3), sycl::range(8),
            [=](sycl::group<1> Group) [[sycl::reqd_work_group_size(8)]] {
              Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
                Out[Item.get_global_id(0)] += Item.get_local_id(0);
              });
            });
      })
      .wait();
  F.onHost([=](Check Expect) {
    for (int I = 0; I < 3 * 8; ++I)
      Expect(Out[I] == 100 + (I ^ 7) + I % 8);
  });
}
