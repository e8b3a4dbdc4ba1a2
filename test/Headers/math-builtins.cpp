// The math builtins that C lacks give the values that SYCL defines.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

template <class T> void checkScalars(Check Expect) {
  const T One = opaque(T(1)), Infinity = One / 0;
  Expect(near(sycl::sinpi(One * 1000.25f), 0.70710678));
  Expect(sycl::sinpi(One * 3) == 0 && sycl::cospi(One * 1001.5f) == 0);
  Expect(sycl::cospi(One * 3) == -1 && near(sycl::tanpi(One / 4), 1));
  Expect(near(sycl::acospi(One / 2), 1. / 3));
  Expect(near(sycl::atan2pi(One, -One), 0.75));
  Expect(near(sycl::exp10(One * 3), 1000) && near(sycl::rsqrt(One * 4), 0.5));
  Expect(near(sycl::pown(One * -2, 3), -8) &&
         sycl::pown(-One, 0x7fffffff) == -1);
  Expect(near(sycl::rootn(One * -1e30f, 3), -1e10));
  Expect(sycl::isnan(sycl::rootn(-One, 2)) && sycl::isnan(sycl::powr(-One, 2)));
  Expect(sycl::maxmag(One * -3, One) == -3 && sycl::minmag(One * -3, One) == 1);
  Expect(sycl::ldexp(One, 4) == 16 && sycl::ilogb(One * 40) == 5);
  Expect(near(sycl::degrees(One), 57.2957795) && sycl::sign(One * -4) == -1);
  Expect(sycl::mix(One, One * 5, One / 4) == 2 && sycl::step(One, One) == 1);
  Expect(sycl::smoothstep(One * 0, One * 2, One) == 0.5f);
  Expect(sycl::clamp(One * 9, 0, 2) == 2 && sycl::pow(One * 2, 0) == 1);
  Expect(sycl::signbit(-One * 0) && !sycl::isfinite(Infinity));
  Expect(sycl::isnormal(One) && !sycl::isnormal(One * 0));

  T Second;
  int Number;
  Expect(sycl::fract(One * -1.25f, &Second) == 0.75f && Second == -2);
  Expect(sycl::fract(One * -1e-30f, &Second) < 1);
  Expect(sycl::modf(-Infinity, &Second) == 0 && Second == -Infinity);
  Expect(sycl::frexp(One * 12, &Number) == 0.75f && Number == 4);
  Expect(sycl::remquo(One * -1000, One * 3, &Number) == -1 && Number == -77);
  Expect(near(sycl::lgamma_r(One / -2, &Number), 1.2655121, 1e-5) &&
         Number == -1);
  Expect(near(sycl::sincos(One, sycl::private_ptr<T>(&Second)), 0.84147098) &&
         near(Second, 0.54030231));
}

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    checkScalars<float>(Expect);
    checkScalars<double>(Expect);

    const sycl::float2 V(opaque(1.5f), -4);
    Expect(holds(sycl::fmax(V, 0), 1.5f, 0) &&
           holds(sycl::isless(V, -V), 0, -1));
    Expect(holds(sycl::ldexp(V, sycl::int2(1, -1)), 3, -2));
    Expect(holds(sycl::clamp(V, -1.0, 1.0), 1, -1));
    sycl::int2 Exponents;
    Expect(holds(sycl::frexp(V, &Exponents), .75f, -.5f) &&
           holds(Exponents, 1, 3));
    Expect(near(sycl::native::exp(V).x(), 4.4816891, 1e-4));
    Expect(near(sycl::native::powr(V.x(), 2.f), 2.25, 1e-4));
    Expect(near(sycl::half_precision::recip(V.y()), -0.25, 1e-3));

    // The C library's functions stay usable beside ours.
    using namespace sycl;
    using namespace std;
    Expect(sqrt(opaque(4.0)) == 2 && fabs(V.y()) == 4 &&
           min(3, opaque(2)) == 2);
  });
}
