//===- integer.hpp - Integer builtins ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_INTEGER_HPP
#define __SCYTHE_SYCL_BUILTINS_INTEGER_HPP

#include <sycl/builtins/libm.hpp>

namespace __scythe {

template <class _T> inline constexpr int __bit_count = sizeof(_T) * 8;
template <class _T> constexpr auto __to_unsigned(_T __x) {
  return static_cast<std::make_unsigned_t<_T>>(__x);
}

/// Mixed integer arguments get the type that arithmetic on them would have.
template <class... _Ts>
using __common_integer =
    typename std::enable_if_t<(std::is_integral_v<_Ts> && ...),
                              std::common_type<_Ts...>>::type;

/// The end of the range of \p _T on one side of zero.
template <class _T> constexpr _T __extreme(bool __is_negative) {
  return __is_negative ? std::numeric_limits<_T>::lowest()
                       : (std::numeric_limits<_T>::max)();
}

template <class _T> _T __mul_hi(_T __x, _T __y) {
  if constexpr (sizeof(_T) < 8) {
    using _Wide =
        std::conditional_t<std::is_signed_v<_T>, std::int64_t, std::uint64_t>;
    return static_cast<_T>(_Wide(__x) * _Wide(__y) >> __bit_count<_T>);
  } else {
    const std::uint64_t __a = __x, __b = __y, __mask = 0xffffffff;
    const std::uint64_t __low = (__a & __mask) * (__b & __mask);
    const std::uint64_t __left = (__a >> 32) * (__b & __mask) + (__low >> 32);
    const std::uint64_t __right =
        (__a & __mask) * (__b >> 32) + (__left & __mask);
    std::uint64_t __high =
        (__a >> 32) * (__b >> 32) + (__left >> 32) + (__right >> 32);
    if constexpr (std::is_signed_v<_T>)
      __high -= (__x < 0 ? __b : 0) + (__y < 0 ? __a : 0);
    return static_cast<_T>(__high);
  }
}

template <class _T> _T __mad_sat(_T __x, _T __y, _T __z) {
  // The exact result, in two words.
  using _Word = std::make_unsigned_t<_T>;
  const auto __product =
      static_cast<_Word>(std::uint64_t(__x) * std::uint64_t(__y));
  const auto __low = static_cast<_Word>(__product + _Word(__z));
  const auto __high =
      static_cast<_T>(__mul_hi(__x, __y) + (__low < __product) - (__z < _T()));
  const auto __result = static_cast<_T>(__low);
  return __high == _T(__result < _T() ? -1 : 0) ? __result
                                                : __extreme<_T>(__high < _T());
}

template <class _T> _T __add_sat(_T __x, _T __y) {
  const auto __sum = static_cast<_T>(__to_unsigned(__x) + __to_unsigned(__y));
  return (__sum < __x) == (__y < _T()) ? __sum : __extreme<_T>(__y < _T());
}

template <class _T> _T __sub_sat(_T __x, _T __y) {
  const auto __rest = static_cast<_T>(__to_unsigned(__x) - __to_unsigned(__y));
  return (__rest > __x) == (__y < _T()) ? __rest : __extreme<_T>(__y >= _T());
}

template <class _T> _T __rotate(_T __x, _T __y) {
  constexpr unsigned __last = __bit_count<_T> - 1;
  const auto __count = static_cast<unsigned>(__y);
  return static_cast<_T>(__to_unsigned(__x) << (__count & __last) |
                         __to_unsigned(__x) >> (-__count & __last));
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

#define __SCYTHE_INTEGER(name, templates, params, types, value)                \
  template <__SCYTHE_UNWRAP templates,                                         \
            class _T = __scythe::__common_integer<__SCYTHE_UNWRAP types>>      \
  _T name params {                                                             \
    return static_cast<_T>(value);                                             \
  }                                                                            \
  __SCYTHE_LIFT(name)
#define __SCYTHE_INTEGER1(name, value)                                         \
  __SCYTHE_INTEGER(name, (class _X), (_X __x), (_X), value)
#define __SCYTHE_INTEGER2(name, value)                                         \
  __SCYTHE_INTEGER(name, (class _X, class _Y), (_X __x, _Y __y), (_X, _Y),     \
                   value)
#define __SCYTHE_INTEGER3(name, value)                                         \
  __SCYTHE_INTEGER(name, (class _X, class _Y, class _Z),                       \
                   (_X __x, _Y __y, _Z __z), (_X, _Y, _Z), value)
#define __SCYTHE_BITS(x) __scythe::__to_unsigned<_T>(x)
#define __SCYTHE_COUNT(builtin)                                                \
  (sizeof(_T) == 8                                                             \
       ? __builtin_##builtin##ll(__SCYTHE_BITS(__x))                           \
       : __builtin_##builtin(static_cast<unsigned>(__SCYTHE_BITS(__x))))

// Programs written for SYCL 1.2.1 call abs on floating-point values too.
template <class _T, __scythe::__require<__scythe::__is_floating<_T>> = 0>
_T abs(_T __x) {
  return sycl::fabs(__x);
}
__SCYTHE_INTEGER1(abs, __x < _T() ? 0 - __SCYTHE_BITS(__x) : __SCYTHE_BITS(__x))
__SCYTHE_INTEGER1(popcount, __SCYTHE_COUNT(popcount))
__SCYTHE_INTEGER1(ctz, __x ? __SCYTHE_COUNT(ctz) : __scythe::__bit_count<_T>)
__SCYTHE_INTEGER1(clz, __x ? __SCYTHE_COUNT(clz) -
                                 (sizeof(_T) < 4 ? 32 - 8 * sizeof(_T) : 0)
                           : __scythe::__bit_count<_T>)
__SCYTHE_INTEGER2(abs_diff, _T(__x) < _T(__y)
                                ? __SCYTHE_BITS(__y) - __SCYTHE_BITS(__x)
                                : __SCYTHE_BITS(__x) - __SCYTHE_BITS(__y))
__SCYTHE_INTEGER2(hadd, (_T(__x) >> 1) + (_T(__y) >> 1) + (__x & __y & 1))
__SCYTHE_INTEGER2(rhadd, (_T(__x) >> 1) + (_T(__y) >> 1) + ((__x | __y) & 1))
__SCYTHE_INTEGER2(add_sat, __scythe::__add_sat<_T>(__x, __y))
__SCYTHE_INTEGER2(sub_sat, __scythe::__sub_sat<_T>(__x, __y))
__SCYTHE_INTEGER2(mul_hi, __scythe::__mul_hi<_T>(__x, __y))
__SCYTHE_INTEGER2(rotate, __scythe::__rotate<_T>(__x, __y))
__SCYTHE_INTEGER2(mul24, __SCYTHE_BITS(__x) * __SCYTHE_BITS(__y))
__SCYTHE_INTEGER3(mad24,
                  __SCYTHE_BITS(__x) * __SCYTHE_BITS(__y) + __SCYTHE_BITS(__z))
__SCYTHE_INTEGER3(mad_hi, __SCYTHE_BITS(__scythe::__mul_hi<_T>(__x, __y)) +
                              __SCYTHE_BITS(__z))
__SCYTHE_INTEGER3(mad_sat, __scythe::__mad_sat<_T>(__x, __y, __z))
#undef __SCYTHE_COUNT
#undef __SCYTHE_BITS
#undef __SCYTHE_INTEGER3
#undef __SCYTHE_INTEGER2
#undef __SCYTHE_INTEGER1
#undef __SCYTHE_INTEGER

template <class _High, class _Low,
          __scythe::__require<std::is_integral_v<_High> && sizeof(_High) < 8 &&
                              std::is_unsigned_v<_Low> &&
                              sizeof(_High) == sizeof(_Low)> = 0>
auto upsample(_High __high, _Low __low) {
  using _Bits = __scythe::__unsigned_of_size<2 * sizeof(_High)>;
  return static_cast<std::conditional_t<std::is_signed_v<_High>,
                                        std::make_signed_t<_Bits>, _Bits>>(
      static_cast<_Bits>(__high) << __scythe::__bit_count<_Low> | __low);
}
__SCYTHE_LIFT(upsample)

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_INTEGER_HPP
