// Kernels can use the standard library's math and complex numbers.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"
#include <complex>

template <class T> void checkComplex(Check Expect) {
  const std::complex<T> Z(opaque(3), 4), I(0, 1);
  Expect(Z * I == std::complex<T>(-4, 3) && near((Z / I).imag(), -3));
  Expect(near(std::abs(Z), 5) && near(std::arg(Z), 0.92729522));
  Expect(near(std::sqrt(Z).real(), 2) && near(std::log(Z).real(), 1.6094379));
  Expect(near(std::exp(Z).imag(), -15.200784, 1e-5));
  Expect(near(std::pow(Z, T(2)).imag(), 24, 1e-5));
  Expect(near(std::sin(Z).real(), 3.8537380, 1e-5));
  Expect(near(std::tanh(Z).real(), 1.0007095, 1e-5));
}

int main() {
  Fixture().onHostAndDevice([](Check Expect) {
    checkComplex<float>(Expect);
    checkComplex<double>(Expect);
    const float Half = opaque(0.5f);
    Expect(near(std::erf(Half), 0.52049988) && near(expf(Half), 1.6487213));
    Expect(near(std::pow(Half, 3), 0.125) && std::lround(Half * 5) == 3);
    Expect(std::isnan(std::sqrt(-Half)) && std::abs(opaque(-2)) == 2);
  });
}
