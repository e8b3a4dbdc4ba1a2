// Each function of <cmath> and <complex> gives the host's result in a kernel.
// RUN: %clangxx -fsycl -std=c++20 -O2 -w %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -w -fsycl-targets=native_cpu %s -o %t && %on_cpu %t
#include "Inputs/same-on-host.h"

#include <cmath>
#include <complex>

template <class T> void real(int I, Log &Out) {
  const T X = T(I + 1) / 41, Y = T(I + 5) / 3.7f;
  int Exponent;
  T Whole;
  Out(std::acos(X));
  Out(std::asin(X));
  Out(std::atan(X));
  Out(std::atanh(X));
  Out(std::cbrt(X));
  Out(std::ceil(X));
  Out(std::cos(X));
  Out(std::cosh(X));
  Out(std::erf(X));
  Out(std::erfc(X));
  Out(std::exp(X));
  Out(std::exp2(X));
  Out(std::expm1(X));
  Out(std::fabs(X));
  Out(std::abs(X));
  Out(std::floor(X));
  Out(std::ilogb(X));
  Out(std::lgamma(X));
  Out(std::llrint(X));
  Out(std::llround(X));
  Out(std::log(X));
  Out(std::log10(X));
  Out(std::log1p(X));
  Out(std::log2(X));
  Out(std::logb(X));
  Out(std::lrint(X));
  Out(std::lround(X));
  Out(std::nearbyint(X));
  Out(std::rint(X));
  Out(std::round(X));
  Out(std::sin(X));
  Out(std::sinh(X));
  Out(std::sqrt(X));
  Out(std::tan(X));
  Out(std::tanh(X));
  Out(std::tgamma(X));
  Out(std::trunc(X));
  Out(std::asinh(X));
  Out(std::fpclassify(X));
  Out(std::isfinite(X));
  Out(std::isinf(X));
  Out(std::isnan(X));
  Out(std::isnormal(X));
  Out(std::signbit(X));
  Out(std::atan2(X, Y));
  Out(std::copysign(X, Y));
  Out(std::fdim(X, Y));
  Out(std::fmax(X, Y));
  Out(std::fmin(X, Y));
  Out(std::fmod(X, Y));
  Out(std::hypot(X, Y));
  Out(std::nextafter(X, Y));
  Out(std::pow(X, Y));
  Out(std::remainder(X, Y));
  Out(std::isgreater(X, Y));
  Out(std::isgreaterequal(X, Y));
  Out(std::isless(X, Y));
  Out(std::islessequal(X, Y));
  Out(std::islessgreater(X, Y));
  Out(std::isunordered(X, Y));
  Out(std::acosh(Y));
  Out(std::fma(X, Y, X));
  Out(std::hypot(X, Y, X));
  Out(std::lerp(X, Y, X));
  Out(std::ldexp(X, I));
  Out(std::scalbn(X, I));
  Out(std::scalbln(X, long(I)));
  Out(std::frexp(Y, &Exponent) + Exponent);
  Out(std::modf(Y, &Whole) - Whole);
  Out(std::remquo(Y, X, &Exponent));
  Out(std::isnan(std::nan("")));
}

template <class T> void complex(int I, Log &Out) {
  const T X = T(I + 1) / 41, Y = T(I + 5) / 3.7f;
  const std::complex<T> Z(X, Y / 3);
  auto Both = [&](std::complex<T> Value, int Line = __builtin_LINE()) {
    Out(Value.real(), Line);
    Out(Value.imag(), Line);
  };
  Both(std::acos(Z));
  Both(std::acosh(Z));
  Both(std::asin(Z));
  Both(std::asinh(Z));
  Both(std::atan(Z));
  Both(std::atanh(Z));
  Both(std::conj(Z));
  Both(std::cos(Z));
  Both(std::cosh(Z));
  Both(std::exp(Z));
  Both(std::log(Z));
  Both(std::log10(Z));
  Both(std::proj(Z));
  Both(std::sin(Z));
  Both(std::sinh(Z));
  Both(std::sqrt(Z));
  Both(std::tan(Z));
  Both(std::tanh(Z));
  Both(std::polar(Y, X));
  Both(std::pow(Z, Z));
  Both(std::pow(Z, X));
  Both(std::pow(Y, Z));
  Both(std::complex<T>(std::pow(Z, 3)));
  Both(Z * Z / (Z + Y));
  Out(std::abs(Z));
  Out(std::arg(Z));
  Out(std::norm(Z));
}

int main() {
  sameOnHost([](int I, Log &Out) {
    real<float>(I, Out);
    real<double>(I, Out);
  });
  sameOnHost([](int I, Log &Out) {
    complex<float>(I, Out);
    complex<double>(I, Out);
  });
#ifndef _LIBCPP_VERSION
  sameOnHost([](int I, Log &Out) {
    const double X = (I + 1) / 41.0, Y = (I + 5) / 3.7;
    Out(std::assoc_laguerre(3, 1, X));
    Out(std::assoc_legendre(3, 1, X));
    Out(std::beta(X, Y));
    Out(std::comp_ellint_1(X));
    Out(std::comp_ellint_2(X));
    Out(std::comp_ellint_3(X, X));
    Out(std::cyl_bessel_i(X, Y));
    Out(std::cyl_bessel_j(X, Y));
    Out(std::cyl_bessel_k(X, Y));
    Out(std::cyl_neumann(X, Y));
    Out(std::ellint_1(X, Y));
    Out(std::ellint_2(X, Y));
    Out(std::ellint_3(X, X, Y));
    Out(std::expint(Y));
    Out(std::hermite(4, X));
    Out(std::laguerre(4, X));
    Out(std::legendre(4, X));
    Out(std::riemann_zeta(Y + 1));
    Out(std::sph_bessel(2, Y));
    Out(std::sph_legendre(3, 1, X));
    Out(std::sph_neumann(2, Y));
  });
#endif
  return Differences;
}
