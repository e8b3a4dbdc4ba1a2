// Quotients and remainders are exact, whether or not a unit's operands are all
// small enough for a vector division.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
// RUN: %cpu_build -O2 -ffast-math -DINTEGERS_ONLY %s -o %t && %each_isa %t
// RUN: %cpu_build -O2 -march=x86-64-v3 -fsycl-device-only -S %s -o - \
// RUN:   | FileCheck %s
// CHECK-COUNT-4: vroundpd
#include <random>
#include <sycl/sycl.hpp>

constexpr std::size_t Count = 1 << 16;

template <class T> bool isSame(T Got, T Wanted) {
  if constexpr (std::is_floating_point_v<T>)
    if (std::isnan(Wanted))
      return std::isnan(Got);
  return std::memcmp(&Got, &Wanted, sizeof(T)) == 0;
}

/// Every third lane is inactive, and would divide by zero.
template <class T, class Maker, class Operation>
bool check(sycl::queue &Queue, Maker MakeOperands, Operation Apply) {
  T *Left = sycl::malloc_shared<T>(3 * Count, Queue);
  T *Right = Left + Count, *Result = Right + Count;
  for (std::size_t I = 0; I < Count; ++I)
    std::tie(Left[I], Right[I]) = I % 3 ? MakeOperands(I) : std::pair<T, T>();
  Queue.parallel_for(Count, [=](sycl::id<1> I) {
    if (unsigned(I) % 3)
      Result[I] = Apply(Left[I], Right[I]);
  });
  Queue.wait();
  for (std::size_t I = 0; I < Count; ++I)
    if (I % 3 && !isSame<T>(Result[I], Apply(Left[I], Right[I]))) {
      std::cout << std::hexfloat << Left[I] << " and " << Right[I] << " gave "
                << Result[I] << '\n';
      return false;
    }
  sycl::free(Left, Queue);
  return true;
}

std::mt19937_64 Random(1);

/// Neighbours have the same number of bits, and lie close to a multiple.
template <class T> bool checkIntegers(sycl::queue &Queue) {
  const auto Make = [](std::size_t I) {
    using Word = std::make_unsigned_t<T>;
    constexpr int Bits = 8 * sizeof(T);
    const Word Left = Word(Random()) >> (I / 64 % Bits);
    const Word Right = (Left >> (Random() % Bits)) | 2;
    return std::pair<T, T>(
        I % 2 ? Left : Left / Right * Right - Random() % 2 * (Left > Right),
        Right);
  };
  return check<T>(Queue, Make, std::divides<T>()) &&
         check<T>(Queue, Make, std::modulus<T>()) &&
         check<T>(Queue, Make, [](T X, T) { return X % 1000 + X / -7; });
}

template <class T> bool checkReals(sycl::queue &Queue) {
  using Limits = std::numeric_limits<T>;
  const auto Make = [](std::size_t I) {
    const T Odd[] = {0,
                     -T(0),
                     1,
                     Limits::denorm_min(),
                     Limits::max(),
                     Limits::infinity(),
                     Limits::quiet_NaN()};
    if (I / 32 < 49)
      return std::pair(Odd[I / 32 % 7], Odd[I / 32 / 7]);
    const T Right =
        std::ldexp(T(std::int64_t(Random())), int(Random() % 240) - 230);
    const T Multiple = Right * T(Random() >> (I / 64 % 64));
    return std::pair(std::nextafter(Multiple, I % 2 ? T(0) : Multiple),
                     I % 5 ? Right : -Right);
  };
  return check<T>(Queue, Make, [](T X, T Y) { return sycl::fmod(X, Y); });
}

int main() {
  sycl::queue Queue;
  bool Good = checkIntegers<std::int64_t>(Queue) &&
              checkIntegers<std::uint64_t>(Queue) &&
              checkIntegers<std::int32_t>(Queue) &&
              checkIntegers<std::uint32_t>(Queue);
#ifndef INTEGERS_ONLY
  Good &= checkReals<float>(Queue) && checkReals<double>(Queue);
#endif
  return !Good;
}
