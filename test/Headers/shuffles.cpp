// Sub-groups exchange values of any size, and vote.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

struct Padded {
  char Tag;
  double Value;
};

int main() {
  Fixture().inEachWorkItem(sycl::nd_range<1>(128, 64), [](auto, Check Expect) {
    const auto G = sycl::ext::oneapi::this_work_item::get_sub_group();
    const int Lane = G.get_local_linear_id(), Size = G.get_local_linear_range();
    const short Next = sycl::shift_group_left(G, short(Lane));
    Expect(Lane == Size - 1 || Next == Lane + 1);
    const float Before = sycl::shift_group_right(G, Lane * 0.5f, 2);
    Expect(Lane < 2 || Before == Lane * 0.5f - 1);
    Expect(sycl::permute_group_by_xor(G, Lane, Size - 1) == Size - 1 - Lane);
    const Padded Last =
        sycl::select_from_group(G, Padded{char(Lane), Lane / 4.0}, Size - 1);
    Expect(Last.Tag == Size - 1 && Last.Value == (Size - 1) / 4.0);

    auto Even = sycl::ext::oneapi::group_ballot(G, Lane % 2 == 0);
    Expect(int(Even.count()) == (Size + 1) / 2 &&
           Even[Lane] == (Lane % 2 == 0));
    unsigned char Bits;
    (Even | ~Even).extract_bits(Bits, Size - 1);
    Expect(Bits == 1 && Even.find_low() == 0);
  });
}
