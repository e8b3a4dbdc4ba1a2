// Groups load and store blocks, and opportunistic groups claim slots.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

namespace ext = sycl::ext::oneapi::experimental;

int main() {
  constexpr int Items = 16;
  Fixture F;
  int *Block = F.allocate<int>(2 * Items), *Claimed = F.allocate<int>(1);
  std::iota(Block, Block + 2 * Items, 0);
  F.inEachWorkItem(
      sycl::nd_range<1>(Items, Items), [=](auto Item, Check Expect) {
        const int Id = Item.get_local_id(0);
        int Pair[2];
        ext::group_load(Item.get_group(), Block, sycl::span(Pair));
        Expect(Pair[0] == 2 * Id && Pair[1] == 2 * Id + 1);
        ext::group_store(
            Item.get_group(), sycl::span(Pair), Block,
            ext::properties{ext::data_placement_striped, ext::full_group});
        Expect(Block[1] == 2 && Block[Items] == 1);

        if (Id % 4 == 0) {
          const auto Here = ext::this_kernel::get_opportunistic_group();
          const int Count = sycl::reduce_over_group(Here, 1, sycl::plus<>());
          if (Here.leader())
            sycl::atomic<int>(sycl::global_ptr<int>(Claimed)).fetch_add(Count);
        }
      });
  F.onHost([=](Check Expect) { Expect(*Claimed == Items / 4); });
}
