// Swizzles read and write the elements that they name.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#define SYCL_SIMPLE_SWIZZLES
#include "Inputs/Check.h"

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    sycl::int4 V(opaque(1), 2, 3, 4);
    Expect(holds(V.wzyx(), 4, 3, 2, 1) && holds(V.rrb(), 1, 1, 3));
    Expect(holds(V.hi() - V.lo(), 2, 2) && holds(V.even() * 2, 2, 6));
    Expect(holds(V.wzyx().odd(), 3, 1) && V.hi().lo() + 1 == 4);
    Expect(holds(sycl::int8(V.yx(), 0, V, V.w()), 2, 1, 0, 1, 2, 3, 4, 4));
    Expect(holds(sycl::max(V.xy(), V.yx()), 2, 2));

    V.xy() = V.yx();
    Expect(holds(V, 2, 1, 3, 4));
    V.odd() += 10;
    ++V.swizzle<sycl::elem::z>();
    V.lo() = V.lo();
    Expect(holds(V, 2, 11, 4, 14));
    V = V.wzyx();
    V.even() = 0;
    Expect(holds(V, 0, 4, 0, 2));

    const sycl::float3 Three(1, 2, 3);
    const sycl::float2 Upper = Three.hi();
    Expect(Upper.x() == 3 && holds(Three.lo().convert<int>(), 1, 2));
  });
}
