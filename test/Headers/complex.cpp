// std::complex agrees with the host's C library, also at the ends of the range, on branch cuts and for infinities.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"
#include <complex>

constexpr int FunctionCount = 19;

template <class T> std::complex<T> evaluate(int Function, std::complex<T> Z) {
  switch (Function) {
  case 0:
    return {std::abs(Z), std::arg(Z)};
  case 1:
    return std::proj(Z);
  case 2:
    return std::exp(Z);
  case 3:
    return std::log(Z);
  case 4:
    return std::sqrt(Z);
  case 5:
    return std::sin(Z);
  case 6:
    return std::cos(Z);
  case 7:
    return std::tan(Z);
  case 8:
    return std::sinh(Z);
  case 9:
    return std::cosh(Z);
  case 10:
    return std::tanh(Z);
  case 11:
    return std::asin(Z);
  case 12:
    return std::acos(Z);
  case 13:
    return std::atan(Z);
  case 14:
    return std::asinh(Z);
  case 15:
    return std::acosh(Z);
  case 16:
    return std::atanh(Z);
  case 17:
    return std::pow(std::complex<T>(2, 1),
                    std::complex<T>(std::atan(Z.real()), 1));
  default: {
    // The C library itself overflows in some quotients, but this one is known.
    const std::complex<T> Turned(-Z.imag(), Z.real());
    const bool IsOrdinary =
        std::isfinite(Z.real()) && std::isfinite(Z.imag()) && Z != T(0);
#ifdef __SYCL_DEVICE_ONLY__
    return IsOrdinary ? Turned / Z : Turned;
#else
    return IsOrdinary ? std::complex<T>(0, 1) : Turned;
#endif
  }
  }
}

template <class T> bool agrees(T Got, T Want, T Other) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(Want))
    return std::isnan(Got);
  // Where one part is NaN, C leaves the sign of the other open.
  if (std::isnan(Other)) {
    Got = std::fabs(Got);
    Want = std::fabs(Want);
  }
  if (std::isinf(Want))
    return Got == Want;
  const T Size =
      std::fmax(std::fabs(Want), std::isfinite(Other) ? std::fabs(Other) : 0);
  return std::fabs(Got - Want) <= 32 * Limits::epsilon() * Size + Limits::min();
}

template <class T> int countMismatches(Fixture &Test) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> Parts;
  for (const T Size :
       {T(0), Limits::denorm_min(), Limits::min(), T(1e-20), T(1e-3), T(0.5),
        T(1), T(1.001), T(3), T(15), T(40), T(89), T(120), T(710), T(6000),
        T(2e20), Limits::max(), Limits::infinity(), Limits::quiet_NaN()})
    Parts.insert(Parts.end(), {Size, -Size});
  std::vector<std::complex<T>> Inputs;
  for (const T Re : Parts)
    for (const T Im : Parts)
      Inputs.insert(Inputs.end(), FunctionCount, {Re, Im});
  auto *Values = Test.allocate<std::complex<T>>(Inputs.size());
  std::copy(Inputs.begin(), Inputs.end(), Values);
  Test.Queue
      .parallel_for(Inputs.size(),
                    [=](sycl::id<1> I) {
                      Values[I] =
                          evaluate(int(I[0] % FunctionCount), Values[I]);
                    })
      .wait();

  int Mismatches = 0;
  for (std::size_t I = 0; I < Inputs.size(); ++I) {
    const int Function = int(I % FunctionCount);
    const std::complex<T> Z = Inputs[I], Got = Values[I],
                          Want = evaluate(Function, Z);
    if (agrees(Got.real(), Want.real(), Want.imag()) &&
        agrees(Got.imag(), Want.imag(), Want.real()))
      continue;
    ++Mismatches;
    std::printf("function %d of (%g, %g) is (%g, %g), not (%g, %g)\n", Function,
                Z.real(), Z.imag(), Got.real(), Got.imag(), Want.real(),
                Want.imag());
  }
  return Mismatches;
}

int main() {
  Fixture Test;
  return countMismatches<float>(Test) + countMismatches<double>(Test) != 0;
}
