//===- random.tcc - <random> for a device -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Every real distribution of libstdc++ calls generate_canonical, which
/// computes with long double. This one does so while compiling, and gives the
/// same bits.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_DEVICE_WRAPPERS_BITS_RANDOM_TCC
#define __SCYTHE_DEVICE_WRAPPERS_BITS_RANDOM_TCC

// Later releases follow C++26, which defines the function by integers.
#if _GLIBCXX_RELEASE >= 16
#include_next <bits/random.tcc>
#else

#define generate_canonical __generate_canonical_of_host
#include_next <bits/random.tcc>
#undef generate_canonical

namespace __scythe {

/// How many numbers of \p _Engine give \p _Bits, and the weight of each.
template <class _Real, std::size_t _Bits, class _Engine> struct __canonical {
  static constexpr long double __range =
      static_cast<long double>(_Engine::max() - _Engine::min()) + 1;

  /// The host divides two logarithms, and so is one short for 2^7 and others.
  static constexpr std::size_t __bits_per_number() {
    std::size_t __bits = 0;
    long double __power = 1;
    for (; 2 * __power <= __range; __power *= 2)
      ++__bits;
    if (__power != __range)
      return __bits;
    // Products with the first part of ln 2 are exact.
    constexpr long double __high = 0xb17217f7d1cf7p-52L,
                          __low = 0x9abc9e3b39803f2fp-116L;
    return std::size_t((__bits * __high + __bits * __low) / (__high + __low));
  }

  static constexpr std::size_t __digits = std::numeric_limits<_Real>::digits;
  static constexpr std::size_t __wanted = _Bits < __digits ? _Bits : __digits;
  static constexpr std::size_t __count =
      __wanted ? (__wanted - 1) / __bits_per_number() + 1 : 1;

  static constexpr _Real __weight(std::size_t __index) {
    return __index ? _Real(__weight(__index - 1) * __range) : _Real(1);
  }

  template <std::size_t _Index = 0>
  static _Real __draw(_Engine &__engine, _Real __sum = 0) {
#pragma clang fp contract(off)
    constexpr _Real __factor = __weight(_Index);
    if constexpr (_Index == __count)
      return __sum / __factor;
    else
      return __draw<_Index + 1>(
          __engine, __sum + _Real(__engine() - _Engine::min()) * __factor);
  }
};

} // namespace __scythe

template <class _Real, std::size_t _Bits, class _Engine>
[[clang::annotate("scythe.extension")]] _Real
std::generate_canonical(_Engine &__engine) {
  const _Real __result =
      __scythe::__canonical<_Real, _Bits, _Engine>::__draw(__engine);
  return __result < 1 ? __result
                      : 1 - std::numeric_limits<_Real>::epsilon() / 2;
}

#endif

#endif // __SCYTHE_DEVICE_WRAPPERS_BITS_RANDOM_TCC
