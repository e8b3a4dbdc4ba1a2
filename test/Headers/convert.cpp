// vec::convert honours each rounding mode.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

using Mode = sycl::rounding_mode;

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    const sycl::float4 Reals(opaque(2.5f), -2.5f, 3.5f, -0.7f);
    Expect(holds(Reals.convert<int>(), 2, -2, 4, -1));
    Expect(holds(Reals.convert<int, Mode::rtz>(), 2, -2, 3, 0));
    Expect(holds(Reals.convert<int, Mode::rte>(), 2, -2, 4, -1));
    Expect(holds(Reals.convert<int, Mode::rtp>(), 3, -2, 4, 0));
    Expect(holds(Reals.convert<int, Mode::rtn>(), 2, -3, 3, -1));

    // Floats near 2^24 are two apart.
    constexpr int Big = 1 << 24;
    const sycl::int3 Odd(opaque(Big + 1), -Big - 3, 0x7fffffff);
    Expect(holds(Odd.convert<float, Mode::rte>(), Big, -Big - 4, 0x1p31f));
    Expect(holds(Odd.convert<float, Mode::rtp>(), Big + 2, -Big - 2, 0x1p31f));
    Expect(
        holds(Odd.convert<float, Mode::rtn>(), Big, -Big - 4, 0x1.fffffep30f));
    Expect(
        holds(Odd.convert<float, Mode::rtz>(), Big, -Big - 2, 0x1.fffffep30f));

    const sycl::double2 Extremes(opaque(1e300), -1e-300);
    Expect(holds(Extremes.convert<float, Mode::rtn>(), 0x1.fffffep127f,
                 -0x1p-149f));
  });
}
