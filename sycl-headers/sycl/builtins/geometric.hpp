//===- geometric.hpp - Geometric functions ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_GEOMETRIC_HPP
#define __SCYTHE_SYCL_BUILTINS_GEOMETRIC_HPP

#include <sycl/builtins/common.hpp>

namespace __scythe {

/// A scalar stays as it is, and a swizzle becomes a vec.
template <class _T>
using __point = std::conditional_t<__is_floating<_T>, _T,
                                   typename __container_of<_T>::type>;
template <class _T>
using __require_point = __require<!std::is_void_v<__point<_T>>>;

/// Whether a sum of squares has neither overflowed nor lost precision.
template <class _T> bool __is_safe_square(_T __square) {
  using _Limits = std::numeric_limits<_T>;
  return !(__square < (_Limits::min)() / _Limits::epsilon() ||
           __square > (_Limits::max)());
}

/// A factor that makes the squares of a vector safe, if \p __square is not.
template <class _T> _T __rescaling(_T __square) {
  if constexpr (std::is_same_v<_T, double>)
    return __square > 1 ? 0x1p-514 : 0x1p+563;
  else
    return __square > 1 ? 0x1p-66f : 0x1p+86f;
}

template <class _V>
auto __sum_of_squares(const _V &__p,
                      __computed<typename _V::value_type> __scale = 1) {
  const _V &__whole = __scythe::__fetch(__p);
  decltype(__scale) __sum = 0;
  for (std::size_t __i = 0; __i < _V::size(); ++__i)
    __sum += (__whole[__i] * __scale) * (__whole[__i] * __scale);
  return __sum;
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _X, class _Y, __scythe::__require_point<_X> = 0>
auto dot(const _X &__x, const _Y &__y) {
  if constexpr (__scythe::__is_floating<_X>) {
    return __x * __y;
  } else {
    static_assert(std::is_same_v<__scythe::__point<_X>, __scythe::__point<_Y>>,
                  "dot takes two vectors of one type");
    const _X &__left = __scythe::__fetch(__x);
    const _Y &__right = __scythe::__fetch(__y);
    auto __sum = __left[0] * __right[0];
    for (std::size_t __i = 1; __i < _X::size(); ++__i)
      __sum = __left[__i] * __right[__i] + __sum;
    return __sum;
  }
}

template <class _X, class _Y, class _V = __scythe::__common_container<_X, _Y>>
_V cross(const _X &__x, const _Y &__y) {
  static_assert(_V::size() == 3 || _V::size() == 4,
                "cross takes vectors of three or four elements");
  _V __result{};
  __result[0] = __x[1] * __y[2] - __x[2] * __y[1];
  __result[1] = __x[2] * __y[0] - __x[0] * __y[2];
  __result[2] = __x[0] * __y[1] - __x[1] * __y[0];
  return __result;
}

template <class _T, __scythe::__require_point<_T> = 0>
auto length(const _T &__p) {
  if constexpr (__scythe::__is_floating<_T>) {
    return sycl::fabs(__p);
  } else {
    using _Element = typename _T::value_type;
    const auto __square = __scythe::__sum_of_squares(__p);
    if (__builtin_expect(__scythe::__is_safe_square(__square), true))
      return _Element(sycl::sqrt(__square));
    const auto __scale = __scythe::__rescaling(__square);
    return _Element(sycl::sqrt(__scythe::__sum_of_squares(__p, __scale)) *
                    (1 / __scale));
  }
}

template <class _T, __scythe::__require_point<_T> = 0>
__scythe::__point<_T> normalize(const _T &__p) {
  if constexpr (__scythe::__is_floating<_T>) {
    return __p != __p ? __p : sycl::sign(__p);
  } else {
    __scythe::__point<_T> __result = __p;
    auto __square = __scythe::__sum_of_squares(__p);
    decltype(__square) __scale = 1;
    if (!__builtin_expect(__scythe::__is_safe_square(__square), true)) {
      __scale = __scythe::__rescaling(__square);
      __square = __scythe::__sum_of_squares(__p, __scale);
    }
    const auto __factor = __square == 0 ? 1 : sycl::rsqrt(__square);
    for (std::size_t __i = 0; __i < _T::size(); ++__i)
      __result[__i] = __result[__i] * __scale * __factor;
    return __result;
  }
}

template <class _T, __scythe::__require_point<_T> = 0>
auto fast_length(const _T &__p) {
  return native::sqrt(sycl::dot(__p, __p));
}

template <class _T, __scythe::__require_point<_T> = 0>
__scythe::__point<_T> fast_normalize(const _T &__p) {
  const auto __square = sycl::dot(__p, __p);
  return __p * (__square == 0 ? decltype(__square)(1) : sycl::rsqrt(__square));
}

template <class _X, class _Y, __scythe::__require_point<_X> = 0>
auto distance(const _X &__x, const _Y &__y) {
  return sycl::length(__x - __y);
}

template <class _X, class _Y, __scythe::__require_point<_X> = 0>
auto fast_distance(const _X &__x, const _Y &__y) {
  return sycl::fast_length(__x - __y);
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_GEOMETRIC_HPP
