// Geometric builtins survive lengths whose squares do not fit.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    const sycl::float3 V(opaque(2), 3, 6), Up(0, 0, 1);
    Expect(sycl::dot(V, V) == 49 && holds(sycl::cross(V, Up), 3, -2, 0));
    Expect(near(sycl::length(V), 7) && near(sycl::distance(V * 3, V), 14));
    Expect(near(sycl::length(V * 1e30f), 7e30));
    Expect(near(sycl::length(V * 1e-30f), 7e-30));
    Expect(near(sycl::normalize(V * 1e30f).z(), 6. / 7));
    Expect(holds(sycl::normalize(V * 0), 0, 0, 0));
    Expect(near(sycl::fast_normalize(V).x(), 2. / 7, 1e-3));
    Expect(near(sycl::length(sycl::mdouble2(opaque(3e200), 4e200)), 5e200));
    Expect(sycl::length(-V.x()) == 2 && sycl::normalize(-V.x()) == -1);
  });
}
