//===- common.hpp - Common functions ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_COMMON_HPP
#define __SCYTHE_SYCL_BUILTINS_COMMON_HPP

#include <sycl/builtins/native.hpp>

namespace __scythe {

/// The type of min and max. As it has two parameters, std::min is the better
/// match where both are visible. A half mixes with no other type, or lookup by
/// argument would prefer our functions to a program's own.
template <class _X, class _Y>
using __common_number = std::enable_if_t<
    std::is_same_v<_X, _Y>
        ? __is_number<_X>
        : std::is_arithmetic_v<_X> && std::is_arithmetic_v<_Y>,
    std::conditional_t<std::is_same_v<_X, _Y>, _X, decltype(_X() + _Y())>>;

template <class _T> _T __smoothstep(_T __from, _T __to, _T __x) {
  const _T __t =
      sycl::fmin(sycl::fmax((__x - __from) / (__to - __from), _T(0)), _T(1));
  return __t * __t * (3 - 2 * __t);
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _X, class _Y, class _T = __scythe::__common_number<_X, _Y>>
constexpr _T(min)(_X __x, _Y __y) {
  return _T(__y) < _T(__x) ? _T(__y) : _T(__x);
}
template <class _X, class _Y, class _T = __scythe::__common_number<_X, _Y>>
constexpr _T(max)(_X __x, _Y __y) {
  return _T(__x) < _T(__y) ? _T(__y) : _T(__x);
}
template <class _X, class _Low, class _High,
          class _T = __scythe::__common_number<
              _X, __scythe::__common_number<_Low, _High>>>
constexpr _T clamp(_X __x, _Low __low, _High __high) {
  if constexpr (std::is_integral_v<_T>)
    return (sycl::min)((sycl::max)(_T(__x), _T(__low)), _T(__high));
  else
    return sycl::fmin(sycl::fmax(_T(__x), _T(__low)), _T(__high));
}
__SCYTHE_LIFT((min))
__SCYTHE_LIFT((max))
__SCYTHE_LIFT(clamp)

__SCYTHE_GENERIC(degrees, 1, __x * (180 / __scythe::__pi<decltype(__x)>))
__SCYTHE_GENERIC(radians, 1, __x *(__scythe::__pi<decltype(__x)> / 180))
__SCYTHE_GENERIC(mix, 3, __x + (__y - __x) * __z)
__SCYTHE_GENERIC(step, 2, __y < __x ? 0.0f : 1.0f)
__SCYTHE_GENERIC(sign, 1, __x > 0 ? 1 : __x < 0 ? -1 : __x == 0 ? __x : 0)
// SYCL defines it by steps that are each rounded to the type.
__SCYTHE_WIDE_FORMS(smoothstep, 3, __scythe::__smoothstep(__x, __y, __z),
                    __scythe::__smoothstep(__x, __y, __z))
template <class = void> half smoothstep(half __x, half __y, half __z) {
  return __scythe::__smoothstep(__x, __y, __z);
}
__SCYTHE_LIFT(smoothstep)
__SCYTHE_NAMED_FORM(smoothstep, 3)

// A call may name the container alone, though scalars come before it.
template <class _V, class = typename _V::__container>
auto step(typename _V::value_type __edge, const _V &__x) {
  return sycl::step(typename _V::__container(__edge), __x);
}
template <class _V, class = typename _V::__container>
auto smoothstep(typename _V::value_type __from, typename _V::value_type __to,
                const _V &__x) {
  using _Whole = typename _V::__container;
  return sycl::smoothstep(_Whole(__from), _Whole(__to), __x);
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_COMMON_HPP
