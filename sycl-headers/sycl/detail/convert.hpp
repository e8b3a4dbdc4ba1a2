//===- convert.hpp - Conversions with a rounding mode -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Most devices convert to nearest only, so the other modes correct that
/// result.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_CONVERT_HPP
#define __SCYTHE_SYCL_DETAIL_CONVERT_HPP

#include <sycl/detail/elementwise.hpp>

__SCYTHE_BEGIN_SYCL

enum class rounding_mode { automatic, rte, rtz, rtp, rtn };

__SCYTHE_END_SYCL

namespace __scythe {

template <sycl::rounding_mode _Mode, class _T> auto __round_to_whole(_T __x) {
  using sycl::rounding_mode;
  if constexpr (std::is_same_v<_T, double>)
    return _Mode <= rounding_mode::rte   ? __builtin_rint(__x)
           : _Mode == rounding_mode::rtp ? __builtin_ceil(__x)
           : _Mode == rounding_mode::rtn ? __builtin_floor(__x)
                                         : __x;
  else
    return _Mode <= rounding_mode::rte   ? __builtin_rintf(__x)
           : _Mode == rounding_mode::rtp ? __builtin_ceilf(__x)
           : _Mode == rounding_mode::rtn ? __builtin_floorf(__x)
                                         : static_cast<float>(__x);
}

/// The sign of `__rounded - __exact`, found without rounding again.
template <class _To, class _From> int __excess(_To __rounded, _From __exact) {
  if constexpr (std::is_integral_v<_From>) {
    using _Wide = std::conditional_t<__is_narrow_float<_To>, float, _To>;
    using _Limits = std::numeric_limits<_From>;
    const _Wide __wide = __rounded;
    if (__wide >= static_cast<_Wide>((_Limits::max)() / 2 + 1) * 2)
      return 1;
    if (__wide < static_cast<_Wide>(_Limits::lowest()))
      return -1;
    const auto __back = static_cast<_From>(__wide);
    return (__back > __exact) - (__back < __exact);
  } else {
    return (__rounded > __exact) - (__rounded < __exact);
  }
}

#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
template <class _To, class _From>
inline constexpr bool __has_directed_conversion =
    std::is_floating_point_v<_To> && std::is_arithmetic_v<_From> &&
    sizeof(_From) <= 8 &&
    (std::is_integral_v<_From> ? sizeof(_From) >= sizeof(_To)
                               : sizeof(_From) > sizeof(_To));

template <class _To, sycl::rounding_mode _Mode, class _From>
_To __convert_directed(_From __x) {
#define __SCYTHE_BY(name)                                                      \
  _Mode == sycl::rounding_mode::rtz   ? __nvvm_##name##_rz(__x)                \
  : _Mode == sycl::rounding_mode::rtp ? __nvvm_##name##_rp(__x)                \
                                      : __nvvm_##name##_rm(__x)
  constexpr bool __has_sign = std::is_signed_v<_From>;
  if constexpr (!std::is_integral_v<_From>)
    return __SCYTHE_BY(d2f);
  else if constexpr (sizeof(_From) == 4)
    return __has_sign ? (__SCYTHE_BY(i2f)) : (__SCYTHE_BY(ui2f));
  else if constexpr (sizeof(_To) == 4)
    return __has_sign ? (__SCYTHE_BY(ll2f)) : (__SCYTHE_BY(ull2f));
  else
    return __has_sign ? (__SCYTHE_BY(ll2d)) : (__SCYTHE_BY(ull2d));
#undef __SCYTHE_BY
}
#endif

template <class _To, sycl::rounding_mode _Mode, class _From>
_To __convert(_From __x) {
  using sycl::rounding_mode;
  if constexpr (std::is_integral_v<_To> && !std::is_same_v<_To, bool> &&
                __is_floating<_From>) {
    return static_cast<_To>(__round_to_whole<_Mode>(__x));
  } else if constexpr (!__is_floating<_To> || _Mode <= rounding_mode::rte) {
    return static_cast<_To>(__x);
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
  } else if constexpr (__has_directed_conversion<_To, _From>) {
    return __scythe::__convert_directed<_To, _Mode>(__x);
#endif
  } else {
    const _To __nearest = static_cast<_To>(__x);
    const int __outward =
        __x < _From() ? -__excess(__nearest, __x) : __excess(__nearest, __x);
    const bool __away = _Mode != rounding_mode::rtz &&
                        (_Mode == rounding_mode::rtn) == (__x < _From());
    // Neighbouring magnitudes have neighbouring bit patterns.
    auto __bits =
        __builtin_bit_cast(__unsigned_of_size<sizeof(_To)>, __nearest);
    if (__away && __outward < 0)
      ++__bits;
    if (!__away && __outward > 0)
      --__bits;
    return __builtin_bit_cast(_To, __bits);
  }
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_CONVERT_HPP
