// <cmath> agrees with the host's C library at zero, among denormals, at the ends of the range and beyond.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"
#include <algorithm>
#include <climits>
#include <cmath>

template <class T> struct Case {
  T X, Y, Result;
};

template <class T> bool agrees(T Got, T Want, T Ulps) {
  using Limits = std::numeric_limits<T>;
  if (std::isnan(Want))
    return std::isnan(Got);
  // Infinity is one step beyond the largest number.
  const auto Clamp = [](T X) {
    return std::clamp(X, Limits::lowest(), Limits::max());
  };
  if (std::isinf(Want) || (Want == 0 && Got == 0))
    return Got == Want && std::signbit(Got) == std::signbit(Want);
  return std::fabs(Clamp(Got) - Want) <=
         Ulps * std::fmax(std::fabs(Want) * Limits::epsilon(),
                          Limits::denorm_min());
}

template <class T> class Comparison {
public:
  explicit Comparison(Fixture &Test) : Test(Test) {
    using Limits = std::numeric_limits<T>;
    for (const T Size : {T(0),
                         Limits::denorm_min(),
                         Limits::min() / 3,
                         Limits::min(),
                         T(1e-20),
                         T(0.5),
                         T(1),
                         T(2.5),
                         T(3),
                         T(9.5),
                         T(88.5),
                         T(140.5),
                         T(180.5),
                         T(720),
                         T(1050),
                         T(1e13),
                         T(2e20),
                         Limits::max() / 3,
                         Limits::max(),
                         Limits::infinity(),
                         Limits::quiet_NaN()})
      Values.insert(Values.end(), {Size, -Size});
    Cases = Test.allocate<Case<T>>(Values.size() * Values.size());
  }

  template <class Function>
  void run(const char *Name, bool IsBinary, T Ulps, Function Compute) {
    std::size_t Count = 0;
    for (const T X : Values)
      for (const T Y : IsBinary ? Values : std::vector<T>(1))
        Cases[Count++] = {X, Y, 0};
    Test.Queue
        .parallel_for(Count,
                      [Compute, All = Cases](sycl::id<1> I) {
                        All[I].Result = Compute(All[I].X, All[I].Y);
                      })
        .wait();
    for (std::size_t I = 0; I < Count; ++I) {
      const auto [X, Y, Got] = Cases[I];
      if (const T Want = Compute(X, Y); !agrees(Got, Want, Ulps)) {
        ++Mismatches;
        std::printf("%s(%g, %g) of %zu bytes is %.17g, not %.17g\n", Name, X, Y,
                    sizeof(T), Got, Want);
      }
    }
  }

  int Mismatches = 0;

private:
  Fixture &Test;
  std::vector<T> Values;
  Case<T> *Cases;
};

#define UNARY(Name, Ulps)                                                      \
  Compare.run(#Name, false, Ulps, [](T X, T) { return std::Name(X); })
#define BINARY(Name, Ulps)                                                     \
  Compare.run(#Name, true, Ulps, [](T X, T Y) { return std::Name(X, Y); })

template <class T> int countMismatches(Fixture &Test) {
  Comparison<T> Compare(Test);
  UNARY(acos, 4), UNARY(asin, 4), UNARY(atan, 5), BINARY(atan2, 6);
  UNARY(acosh, 4), UNARY(asinh, 4), UNARY(atanh, 5);
  UNARY(cos, 4), UNARY(sin, 4), UNARY(tan, 5);
  UNARY(cosh, 4), UNARY(sinh, 4), UNARY(tanh, 5);
  UNARY(exp, 3), UNARY(exp2, 3), UNARY(expm1, 3), BINARY(pow, 16);
  UNARY(log, 3), UNARY(log2, 3), UNARY(log10, 3), UNARY(log1p, 2);
  UNARY(cbrt, 2), UNARY(logb, 0), BINARY(hypot, 4);
  UNARY(erf, 16), UNARY(erfc, 16);
  BINARY(fmod, 0), BINARY(remainder, 0), BINARY(fdim, 0), BINARY(nextafter, 0);
  Compare.run("ilogb", false, 0, [](T X, T) { return T(std::ilogb(X)); });
  // PoCL drops the sign of an underflow, and libclc has twelve good digits.
  Compare.run("tgamma", false, 4000,
              [](T X, T) { return std::tgamma(X) + T(0); });
  UNARY(lgamma, 4000);
  Compare.run("ldexp", true, 0, [](T X, T Y) {
    return std::ldexp(X, std::fabs(Y) < 2000 ? int(Y)
                         : Y < 0             ? INT_MIN
                                             : INT_MAX);
  });
  return Compare.Mismatches;
}

int main() {
  Fixture Test;
  return countMismatches<float>(Test) + countMismatches<double>(Test) != 0;
}
