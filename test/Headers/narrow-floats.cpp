// half and bfloat16 round to nearest even and mix with other numbers.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

using sycl::half;
using sycl::ext::oneapi::bfloat16;

static_assert(std::is_same_v<decltype(half() * 2), half>);
static_assert(std::is_same_v<decltype(half() * 2.0), double>);
static_assert(std::is_same_v<decltype(sycl::exp(half())), half>);
static_assert(std::numeric_limits<half>::max() == 65504);
static_assert(std::numeric_limits<half>::epsilon() == 0x1p-10f);
static_assert(std::numeric_limits<half>::min_exponent == -13);
static_assert(std::numeric_limits<bfloat16>::min() == 0x1p-126f);

/// A GPU computes two elements at a time, and must get what scalars do.
template <class V> void matchScalars(Check Expect) {
  using namespace sycl::ext::oneapi::experimental;
  using T = typename V::value_type;
  V A, B;
  for (int I = 0; I < int(V::size()); ++I) {
    A[I] = opaque(I * 1.37f - 2);
    B[I] = opaque(0.3f - I * 0.71f);
  }
  const V Sum = A + B, Rest = A - T(3), Product = A * B, Fused = fma(A, B, A);
  const V Larger = fmax(-A, B), Smaller = fmin(fabs(A), T(1));
  for (int I = 0; I < int(V::size()); ++I) {
    const float X = A[I], Y = B[I];
    Expect(Sum[I] == T(X + Y) && Rest[I] == T(X - 3) && Product[I] == T(X * Y));
    Expect(Fused[I] == T(X * Y + X) && Larger[I] == std::max(-X, Y));
    Expect(Smaller[I] == std::min(std::abs(X), 1.f));
  }
}

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    half H = opaque(2049.f);
    Expect(H == 2048 && H + half(3) == 2052 && H + 3.f == 2051);
    H /= 4;
    Expect(H-- == 512 && -H == -511);
    Expect(sycl::isinf(H * H) && sycl::sqrt(half(opaque(9.f))) == 3);
    Expect(sycl::nextafter(H, half(0)) == 510.75f);
    Expect(holds(sycl::half2(H, 1) * 2, 1022, 2));

    bfloat16 B = opaque(257.f);
    Expect(B == 256 && B + 3 == 260 && bfloat16(H) == 512);
    Expect(sycl::ext::oneapi::experimental::sqrt(B) == 16);
    Expect(sycl::isnan(float(bfloat16(sycl::nan(opaque(0x3fffffu))))));
    Expect(holds(sycl::vec<bfloat16, 2>(B, 1).convert<float>() + 1, 257, 2));

    matchScalars<sycl::half3>(Expect);
    matchScalars<sycl::half8>(Expect);
    matchScalars<sycl::vec<bfloat16, 2>>(Expect);
    matchScalars<sycl::marray<bfloat16, 5>>(Expect);
  });
}
