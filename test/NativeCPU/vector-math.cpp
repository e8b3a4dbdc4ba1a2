// Math in kernels is vector code, within SYCL's bounds, and links with g++.
// RUN: %cpu_build -O2 -c %s -o %t.o
// RUN: llvm-nm %t.o | FileCheck %s
// RUN: %host_cxx %t.o -L%build/lib -Wl,-rpath,%build/lib -lscythe -o %t
// RUN: %each_isa %t
// CHECK-DAG: U _ZGVdN8v_sinf
// CHECK-DAG: U _ZGVeN8v_log
#include <cmath>
#include <sycl/sycl.hpp>

constexpr int Count = 20000;

template <class T> bool isClose(T Got, long double Exact, int Ulps) {
  const T Nearest = T(Exact);
  if (!std::isfinite(Nearest))
    return std::isnan(Nearest) ? std::isnan(Got) : Got == Nearest;
  const T Size = std::fabs(Nearest);
  return std::fabs(Got - Exact) <=
         Ulps * (std::nextafter(Size, T(INFINITY)) - Size);
}

template <class T, class Device, class Host>
bool check(sycl::queue &Queue, const char *Name, int Ulps, Device Kernel,
           Host Reference) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> Inputs = {0,
                           -T(0),
                           1,
                           -1,
                           Limits::infinity(),
                           -Limits::infinity(),
                           Limits::quiet_NaN(),
                           Limits::denorm_min(),
                           Limits::max()};
  for (int I = Inputs.size(); I < Count; ++I)
    Inputs.push_back(std::ldexp(std::sin(T(I)), I % 2 ? I % 9 : I % 250 - 125));
  T *Data = sycl::malloc_shared<T>(Count, Queue);
  std::copy(Inputs.begin(), Inputs.end(), Data);
  Queue.parallel_for(Count, [=](sycl::id<1> I) { Data[I] = Kernel(Data[I]); });
  Queue.wait();
  for (int I = 0; I < Count; ++I)
    if (!isClose(Data[I], Reference(Inputs[I]), Ulps)) {
      std::printf("%s(%a) gave %a\n", Name, double(Inputs[I]), double(Data[I]));
      return false;
    }
  sycl::free(Data, Queue);
  return true;
}

#define CHECK_TYPE(T, Name, Ulps, ...)                                         \
  check<T>(                                                                    \
      Queue, #Name, Ulps,                                                      \
      [](T X) {                                                                \
        const T Y = 1.75;                                                      \
        return sycl::Name(__VA_ARGS__);                                        \
      },                                                                       \
      [](long double X) {                                                      \
        const long double Y = 1.75;                                            \
        return Name##l(__VA_ARGS__);                                           \
      })
#define BOTH(...)                                                              \
  Good &= CHECK_TYPE(float, __VA_ARGS__) & CHECK_TYPE(double, __VA_ARGS__)

/// A base near 1 with a large exponent magnifies the error of the logarithm.
bool checkPowers(sycl::queue &Queue) {
  const float Odd[] = {0, 1, 0.5, 2, 3, 2.5, 1e-45, 0x1p23 + 1, INFINITY, NAN};
  std::vector<sycl::float3> Cases;
  for (float X : Odd)
    for (float Y : Odd)
      for (int Signs = 0; Signs < 4; ++Signs)
        Cases.emplace_back(Signs & 1 ? -X : X, Signs & 2 ? -Y : Y, 0);
  for (int I = 1; I < Count; ++I) {
    const float X = 1 + std::sin(I) / 2, Y = (I % 200 - 105) / std::log(X);
    Cases.emplace_back(I % 3 ? X : -X, I % 2 ? Y : std::rint(Y), 0);
  }
  sycl::buffer Buffer(Cases);
  Queue.submit([&](sycl::handler &Handler) {
    sycl::accessor Data(Buffer, Handler);
    Handler.parallel_for(Cases.size(), [=](sycl::id<1> I) {
      Data[I].z() = sycl::pow(Data[I].x(), Data[I].y());
    });
  });
  for (const sycl::float3 &Case : sycl::host_accessor(Buffer)) {
    const long double Exact = powl(Case.x(), Case.y());
    if (!isClose(Case.z(), Exact, 4) ||
        (!std::isnan(Exact) && std::signbit(Exact) != std::signbit(Case.z()))) {
      std::printf("pow(%a, %a) gave %a\n", Case.x(), Case.y(), Case.z());
      return false;
    }
  }
  return true;
}

int main() {
  sycl::queue Queue;
  bool Good = checkPowers(Queue);
  BOTH(acos, 4, X);
  BOTH(acosh, 4, X);
  BOTH(asin, 4, X);
  BOTH(asinh, 4, X);
  BOTH(atan, 5, X);
  BOTH(atan2, 6, X, Y);
  BOTH(atanh, 5, X);
  BOTH(cbrt, 2, X);
  BOTH(cos, 4, X);
  BOTH(cosh, 4, X);
  BOTH(erf, 16, X);
  BOTH(erfc, 16, X);
  BOTH(exp, 3, X);
  BOTH(exp10, 3, X);
  BOTH(exp2, 3, X);
  BOTH(expm1, 3, X);
  BOTH(hypot, 4, X, Y);
  BOTH(log, 3, X);
  BOTH(log10, 3, X);
  BOTH(log1p, 2, X);
  BOTH(log2, 3, X);
  BOTH(pow, 16, X, Y);
  BOTH(sin, 4, X);
  BOTH(sinh, 4, X);
  BOTH(tan, 5, X);
  BOTH(tanh, 5, X);
  return !Good;
}
