// A work_group_static is one object for each variable and work-group.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -O0 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 -O2 -S %s -o - | FileCheck %s
// CHECK: .shared .align 64 .b8 {{.*}}[128];
#include "Inputs/Check.h"

using sycl::ext::oneapi::experimental::work_group_static;
constexpr int Items = 32;

alignas(64) work_group_static<int[Items]> AtFileScope;

template <int> int &local() {
  work_group_static<int> Cell;
  return Cell;
}

struct Pair {
  float First, Second;
};

int main() {
  Fixture F;
  F.inEachWorkItem(sycl::nd_range<1>(8 * Items, Items),
                   [](sycl::nd_item<1> Item, Check Expect) {
                     const int Id = Item.get_local_id(0),
                               Group = Item.get_group(0);
                     static work_group_static<Pair> Static;
                     int *Twins[2];
                     {
                       work_group_static<int> Twin;
                       Twins[0] = &Twin;
                     }
                     {
                       work_group_static<int> Twin;
                       Twins[1] = &Twin;
                     }
                     AtFileScope[Id] = Group * Items + Id;
                     if (Id == 3) {
                       Static = {1, float(Group)};
                       local<0>() = Group, local<1>() = -Group;
                       *Twins[0] = 5, *Twins[1] = 6;
                     }
                     sycl::group_barrier(Item.get_group());
                     Expect(AtFileScope[Id ^ 31] == Group * Items + (Id ^ 31));
                     Expect((&Static)->Second == Group);
                     Expect(local<0>() == Group && local<1>() == -Group);
                     Expect(*Twins[0] == 5 && *Twins[1] == 6);
                   });
}
