// The host's rounding mode, flush-to-zero and traps do not reach kernels, and kernels leave them as they were.
// RUN: %clangxx -fsycl -O2 -frounding-math -Werror %s -o %t && %each_device %t
#include "../Headers/Inputs/Check.h"
#include <cfenv>
#include <xmmintrin.h>

int main() {
  std::fesetround(FE_UPWARD);
  _mm_setcsr(_mm_getcsr() | 0x8040); // Flush denormal results and operands.
  feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW);
  const unsigned Settings = _mm_getcsr() & ~_MM_EXCEPT_MASK;

  Fixture Test;
  Test.inEachWorkItem(sycl::nd_range<1>(4096, 64), [](auto, Check Expect) {
    Expect(opaque(1.0F) + 0x1p-30F == 1);
    Expect(sycl::bit_cast<int>(opaque(0x1p-126F) / 2) == 1 << 22);
    Expect(sycl::isinf(1 / opaque(0.0F)));
  });
  return (_mm_getcsr() & ~_MM_EXCEPT_MASK) != Settings;
}
