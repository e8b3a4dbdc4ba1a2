// Integer builtins agree with 128-bit arithmetic at every width.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device %t
#include "Inputs/Check.h"

constexpr int Operations = 8, Samples = 9;

template <class T> T sample(int Index) {
  using Limits = std::numeric_limits<T>;
  const T Values[Samples] = {0,
                             1,
                             7,
                             T(-1),
                             T(-6),
                             Limits::min(),
                             Limits::max(),
                             T(Limits::max() / 3),
                             T(0x9e3779b97f4a7c15)};
  return Values[Index % Samples];
}

template <class T> std::array<T, 3> operands(int Case) {
  return {sample<T>(Case), sample<T>(Case / Samples),
          sample<T>(Case / Samples / Samples)};
}

template <class T> std::array<T, Operations> reference(int Case) {
  using Product =
      std::conditional_t<std::is_signed_v<T>, __int128, __uint128_t>;
  const auto Saturate = [](auto Value) {
    return T(std::clamp<decltype(Value)>(Value, std::numeric_limits<T>::min(),
                                         std::numeric_limits<T>::max()));
  };
  const auto [X, Y, Z] = operands<T>(Case);
  const __int128 Sum = __int128(X) + Y, Difference = __int128(X) - Y;
  return {Saturate(Sum),
          Saturate(Difference),
          T(Sum >> 1),
          T((Sum + 1) >> 1),
          T(Difference < 0 ? -Difference : Difference),
          T(Product(X) * Y >> 8 * sizeof(T)),
          T((Product(X) * Y >> 8 * sizeof(T)) + Z),
          Saturate(Product(X) * Y + Z)};
}

template <class T> void checkType(Fixture &F) {
  constexpr int Cases = Samples * Samples * Samples;
  auto *Results = F.allocate<std::array<T, Operations>>(Cases);
  F.Queue
      .parallel_for(Cases,
                    [=](int Case) {
                      const auto [X, Y, Z] = operands<T>(Case);
                      Results[Case] = {
                          sycl::add_sat(X, Y),   sycl::sub_sat(X, Y),
                          sycl::hadd(X, Y),      sycl::rhadd(X, Y),
                          sycl::abs_diff(X, Y),  sycl::mul_hi(X, Y),
                          sycl::mad_hi(X, Y, Z), sycl::mad_sat(X, Y, Z)};
                    })
      .wait();
  F.onHost([=](Check Expect) {
    for (int Case = 0; Case < Cases; ++Case)
      Expect(Results[Case] == reference<T>(Case));
  });
}

template <class... Ts> void checkTypes(Fixture &F) { (checkType<Ts>(F), ...); }

int main() {
  Fixture F;
  checkTypes<signed char, unsigned short, int, unsigned, long, unsigned long>(
      F);
  F.onHostAndDevice([](Check Expect) {
    const short Twelve = opaque(12);
    Expect(sycl::clz(Twelve) == 12 && sycl::ctz(Twelve) == 2);
    Expect(sycl::clz(opaque(0L)) == 64 && sycl::ctz(opaque('\0')) == 8);
    Expect(sycl::popcount(short(-Twelve)) == 13 && sycl::abs(-Twelve) == 12);
    Expect(sycl::rotate(Twelve, short(-3)) == short(0x8001));
    Expect(sycl::upsample(short(-Twelve), sycl::ushort(5)) == -12 * 65536 + 5);
    Expect(sycl::mad24(+Twelve, -3, 1) == -35);
    Expect(holds(sycl::clamp(sycl::short2(Twelve, -9), 0, 10), 10, 0));
    Expect(sycl::bitselect(0xf0, 0x0f, +Twelve) == 0xfc);
  });
}
