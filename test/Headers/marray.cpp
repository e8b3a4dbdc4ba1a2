// marray has any length, and compares to an marray of bool.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

static_assert(sizeof(sycl::mfloat3) == 12);
static_assert(std::is_same_v<decltype(sycl::mint2() < 1), sycl::mbool2>);
static_assert((sycl::marray{1, 2} * 3)[1] == 6);

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    sycl::marray<int, 5> M(sycl::mint2(opaque(1), 2), 3, sycl::mint2(9));
    Expect(holds(M << 1, 2, 4, 6, 18, 18));
    Expect(holds(M == 9, false, false, false, true, true));
    Expect(sycl::any(M > 8) && !sycl::all(M > 1));
    Expect(holds(sycl::select(M, -M, M < 3), -1, -2, 3, 9, 9));
    M %= 4;
    int Sum = 0;
    for (int Element : M)
      Sum += Element;
    Expect(Sum == 8);
    Expect(holds(sycl::sqrt(sycl::mfloat2(opaque(4), 9)), 2, 3));
    Expect(sycl::marray<float, 1>(2) * 2 + 1.f == 5);
  });
}
