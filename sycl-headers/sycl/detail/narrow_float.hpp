//===- narrow_float.hpp - Operators of 16-bit floats ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// half and bfloat16 compute in float and round the result, which for the four
/// basic operations gives the correctly rounded value. So LLVM may, and does,
/// use a GPU's 16-bit instructions for them.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_NARROW_FLOAT_HPP
#define __SCYTHE_SYCL_DETAIL_NARROW_FLOAT_HPP

#include <functional>
#include <iosfwd>
#include <limits>
#include <sycl/detail/index_array.hpp>

#if defined(__SYCL_DEVICE_ONLY__) && (defined(__NVPTX__) || defined(__AMDGCN__))
#define __SCYTHE_GPU_PASS
#endif

namespace __scythe {

template <class _T> inline constexpr bool __is_narrow_float = false;

#ifdef __SYCL_DEVICE_ONLY__
/// Applies \p __function to the compiler's own types for the arguments.
template <class _Function, class _T, class... _Ts>
constexpr _T __natively(_Function __function, _T __first, _Ts... __rest) {
  using _Native = typename _T::__native;
  const _Native __result = __function(__builtin_bit_cast(_Native, __first),
                                      __builtin_bit_cast(_Native, __rest)...);
  return __builtin_bit_cast(_T, __result);
}
#endif

/// \tparam _Widens says whether mixing with float or double gives that type.
template <class _Self, bool _Widens> class __narrow_float {
  // The two narrow types convert to each other, so one must claim a mixed pair.
  template <class _T>
  using __require_number =
      __require<std::is_arithmetic_v<_T> || std::is_enum_v<_T> ||
                (!_Widens && __is_narrow_float<_T> &&
                 !std::is_same_v<_T, _Self>)>;
  template <class _T>
  using __mixed =
      std::conditional_t<_Widens && std::is_floating_point_v<_T>, _T, _Self>;
  template <class _T>
  using __wide = std::conditional_t<std::is_floating_point_v<_T>, _T, float>;

  // Comparisons go through the conversion to float.
#define __SCYTHE_ARITHMETIC(op)                                                \
  friend constexpr _Self operator op(_Self __x, _Self __y) noexcept {          \
    return static_cast<float>(__x) op static_cast<float>(__y);                 \
  }                                                                            \
  template <class _T, __require_number<_T> = 0>                                \
  friend constexpr __mixed<_T> operator op(_Self __x, _T __y) noexcept {       \
    return static_cast<float>(__x) op static_cast<__wide<_T>>(__y);            \
  }                                                                            \
  template <class _T, __require_number<_T> = 0>                                \
  friend constexpr __mixed<_T> operator op(_T __x, _Self __y) noexcept {       \
    return static_cast<__wide<_T>>(__x) op static_cast<float>(__y);            \
  }                                                                            \
  friend constexpr _Self &operator op## = (_Self & __x, float __y) noexcept {  \
    return __x = static_cast<float>(__x) op __y;                               \
  }
  __SCYTHE_ARITHMETIC(+)
  __SCYTHE_ARITHMETIC(-)
  __SCYTHE_ARITHMETIC(*)
  __SCYTHE_ARITHMETIC(/)
#undef __SCYTHE_ARITHMETIC

  friend constexpr _Self operator+(_Self __x) noexcept { return __x; }
  friend constexpr _Self operator-(_Self __x) noexcept {
#ifdef __SCYTHE_GPU_PASS
    return __builtin_bit_cast(
        _Self, -__builtin_bit_cast(typename _Self::__native, __x));
#else
    return _Self::__from_bits(__x.__bits() ^ 0x8000);
#endif
  }
  friend constexpr _Self &operator++(_Self &__x) noexcept { return __x += 1; }
  friend constexpr _Self &operator--(_Self &__x) noexcept { return __x -= 1; }
  friend constexpr _Self operator++(_Self &__x, int) noexcept {
    const _Self __old = __x;
    return ++__x, __old;
  }
  friend constexpr _Self operator--(_Self &__x, int) noexcept {
    const _Self __old = __x;
    return --__x, __old;
  }

  template <class _Char, class _Traits>
  friend std::basic_istream<_Char, _Traits> &
  operator>>(std::basic_istream<_Char, _Traits> &__in, _Self &__x) {
    float __value = 0;
    __in >> __value;
    __x = __value;
    return __in;
  }
};

template <class _T>
inline constexpr bool __is_floating =
    std::is_floating_point_v<_T> || __is_narrow_float<_T>;
template <class _T>
inline constexpr bool __is_number =
    std::is_arithmetic_v<_T> || __is_narrow_float<_T>;

/// The numeric_limits of a 16-bit float with \p _Digits significant bits.
template <class _T, int _Digits>
class __narrow_limits : public std::numeric_limits<float> {
  static constexpr int __fraction = _Digits - 1;
  static constexpr int __bias = (1 << (15 - _Digits)) - 1;
  static constexpr int __infinity = (2 * __bias + 1) << __fraction;

public:
  static constexpr int digits = _Digits;
  static constexpr int digits10 = __fraction * 301 / 1000;
  static constexpr int max_digits10 = 2 + _Digits * 301 / 1000;
  static constexpr int min_exponent = 2 - __bias;
  static constexpr int max_exponent = __bias + 1;
  static constexpr int min_exponent10 = (1 - __bias) * 301 / 1000;
  static constexpr int max_exponent10 = max_exponent * 301 / 1000;

#define __SCYTHE_LIMIT(name, bits)                                             \
  static constexpr _T(name)() noexcept { return _T::__from_bits(bits); }
  __SCYTHE_LIMIT(min, 1 << __fraction)
  __SCYTHE_LIMIT(max, __infinity - 1)
  __SCYTHE_LIMIT(lowest, 0x8000 | (__infinity - 1))
  __SCYTHE_LIMIT(epsilon, (__bias - __fraction) << __fraction)
  __SCYTHE_LIMIT(round_error, (__bias - 1) << __fraction)
  __SCYTHE_LIMIT(infinity, __infinity)
  __SCYTHE_LIMIT(quiet_NaN, __infinity | 1 << (__fraction - 1))
  __SCYTHE_LIMIT(signaling_NaN, __infinity | 1 << (__fraction - 2))
  __SCYTHE_LIMIT(denorm_min, 1)
#undef __SCYTHE_LIMIT
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_NARROW_FLOAT_HPP
