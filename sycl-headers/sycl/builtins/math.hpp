//===- math.hpp - Math builtins that C lacks --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_MATH_HPP
#define __SCYTHE_SYCL_BUILTINS_MATH_HPP

#include <sycl/builtins/libm.hpp>
#include <sycl/detail/device_builtins.hpp>

namespace __scythe {

template <class _T> inline constexpr _T __pi = _T(3.14159265358979323846);
template <class _T>
inline constexpr _T __nan = std::numeric_limits<_T>::quiet_NaN();

template <class _T, class _Code> _T __nan_with(_Code __code) {
  const auto __quiet = __builtin_bit_cast(_Code, __nan<_T>);
  return __builtin_bit_cast(_T,
                            _Code(__quiet | (__code & _Code(~_Code()) >> 1)));
}

template <class _T> bool __is_odd(_T __whole) {
  return __whole / 2 != sycl::floor(__whole / 2);
}

constexpr double __taylor_coefficient(int __degree) {
  return __degree < 2 ? 1
                      : -__taylor_coefficient(__degree - 2) /
                            (__degree * (__degree - 1));
}

/// The series of cos(x) from degree 0, and of sin(x) / x from degree 1, with
/// enough terms for angles up to pi / 4.
template <int _Degree, class _T> _T __taylor(_T __square) {
  constexpr _T __coefficient = _T(__taylor_coefficient(_Degree));
  if constexpr (_Degree >= (sizeof(_T) > sizeof(float) ? 16 : 8))
    return __coefficient;
  else
    return __square * __scythe::__taylor<_Degree + 2>(__square) + __coefficient;
}

/// sin(pi * x) or cos(pi * x), for x from 0 to 1/2.
template <class _T> _T __in_quadrant(_T __x, bool __is_sine) {
  const bool __mirrors = __x > _T(0.25);
  const _T __angle = __pi<_T> * (__mirrors ? _T(0.5) - __x : __x);
  const _T __sine = __angle * __scythe::__taylor<1>(__angle * __angle);
  const _T __cosine = __scythe::__taylor<0>(__angle * __angle);
  return __is_sine != __mirrors ? __sine : __cosine;
}

/// sin(pi * x). Taking off whole turns first is exact, unlike the product.
template <class _T> _T __sinpi(_T __x) {
  const _T __whole = sycl::rint(__x), __part = __x - __whole;
  const _T __sine = __in_quadrant(sycl::fabs(__part), true);
  const _T __sign = __is_odd(__whole) ? -__part : __part;
  return sycl::copysign(__sine, __part == 0 ? __x : __sign);
}

template <class _T> _T __cospi(_T __x) {
  const _T __whole = sycl::rint(__x);
  const _T __cosine = __in_quadrant(sycl::fabs(__x - __whole), false);
  return __is_odd(__whole) ? 0 - __cosine : __cosine;
}

template <class _T> _T __powr(_T __x, _T __y) {
  constexpr _T __huge = (std::numeric_limits<_T>::max)();
  const bool __is_undefined = !(__x >= 0) || __y != __y ||
                              (__y == 0 && (__x == 0 || __x > __huge)) ||
                              (__x == 1 && sycl::fabs(__y) > __huge);
  return !__FINITE_MATH_ONLY__ && __is_undefined
             ? __nan<_T>
             : sycl::pow(sycl::fabs(__x), __y);
}

template <class _T> _T __pown(_T __x, int __n) {
  // Products stay within 7 ulp here, and SYCL allows 16.
  if (__n >= 0 && __n <= 8) {
    const _T __square = __x * __x, __fourth = __square * __square;
    return __n == 8 ? __fourth * __fourth
                    : (__n & 1 ? __x : 1) * (__n & 2 ? __square : 1) *
                          (__n & 4 ? __fourth : 1);
  }
  if (sizeof(_T) > sizeof(float) || (__n > -(1 << 24) && __n < 1 << 24))
    return sycl::pow(__x, static_cast<_T>(__n));
  // A float holds each of these parts of the exponent, but not their sum.
  const int __low = __n % 256, __high = __n - __low;
  const _T __size = sycl::pow(sycl::fabs(__x), static_cast<_T>(__high)) *
                    sycl::pow(sycl::fabs(__x), static_cast<_T>(__low));
  return __n & 1 ? sycl::copysign(__size, __x) : __size;
}

template <class _T> _T __rootn(_T __x, int __n) {
  if (__n == 0 || (__x < 0 && !(__n & 1)))
    return __nan<_T>;
  const _T __size = sycl::fabs(__x), __degree = static_cast<_T>(__n);
  const _T __power = 1 / __degree;
  _T __root = sycl::pow(__size, __power);
  // The logarithm of x magnifies the rounding error of 1 / n.
  if (__root > 0 && __root <= (std::numeric_limits<_T>::max)())
    __root += __root * (sycl::fma(-__power, __degree, _T(1)) * __power *
                        sycl::log(__size));
  return __n & 1 ? sycl::copysign(__root, __x) : __root;
}

template <class _T> _T __larger_magnitude(_T __x, _T __y, _T __if_equal) {
  return sycl::fabs(__x) > sycl::fabs(__y)   ? __x
         : sycl::fabs(__y) > sycl::fabs(__x) ? __y
                                             : __if_equal;
}

template <class _T> _T __smaller_magnitude(_T __x, _T __y, _T __if_equal) {
  return sycl::fabs(__x) < sycl::fabs(__y)   ? __x
         : sycl::fabs(__y) < sycl::fabs(__x) ? __y
                                             : __if_equal;
}

// These compute half in float, and write a second result through __out.

template <class _T>
using __computed = std::conditional_t<__is_narrow_float<_T>, float, _T>;

template <class _T> _T __modf(_T __x, _T *__out) {
  const _T __whole = *__out = sycl::trunc(__x);
  return sycl::copysign(__x == __whole ? _T(0) : __x - __whole, __x);
}

template <class _T> _T __fract(_T __x, _T *__out) {
  const _T __whole = *__out = sycl::floor(__x);
  if (__x == __whole)
    return __x == 0 || __x - __x != 0 ? sycl::copysign(_T(0), __x) : _T(0);
  const _T __below_one = 1 - std::numeric_limits<_T>::epsilon() / 2;
  return __x - __whole > __below_one ? __below_one : __x - __whole;
}

template <class _T> _T __sincos(_T __x, _T *__out) {
  *__out = sycl::cos(__x);
  return sycl::sin(__x);
}

template <class _T> _T __frexp(_T __x, int *__out) {
  if constexpr (std::is_same_v<_T, double>)
    return __builtin_frexp(__x, __out);
  else
    return __builtin_frexpf(__x, __out);
}

template <class _T> _T __lgamma_r(_T __x, int *__out) {
  const __computed<_T> __whole = sycl::floor(__x);
  if (__x == 0)
    *__out = sycl::copysign(_T(1), __x) < 0 ? -1 : 1;
  else
    *__out = __x < 0 && __x != __whole && __is_odd(__whole) ? -1 : 1;
  return sycl::lgamma(__x);
}

/// SYCL asks for seven bits of the quotient, where C promises three.
template <class _T> _T __remquo(_T __x, _T __y, int *__out) {
  const __computed<_T> __size = sycl::fabs(__y);
  const __computed<_T> __rest =
      sycl::fmod(__computed<_T>(sycl::fabs(__x)), 128 * __size);
  const __computed<_T> __quotient =
      sycl::rint(__rest / __size - sycl::remainder(__rest, __size) / __size);
  const int __bits = __quotient >= 0 ? static_cast<int>(__quotient) & 127 : 0;
  *__out = (__x < 0) != (__y < 0) ? -__bits : __bits;
  return sycl::remainder(__x, __y);
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

#define __SCYTHE_PI __scythe::__pi<decltype(__x)>
__SCYTHE_REAL(acospi, 1, sycl::acos(__x) / __SCYTHE_PI)
__SCYTHE_REAL(asinpi, 1, sycl::asin(__x) / __SCYTHE_PI)
__SCYTHE_REAL(atanpi, 1, sycl::atan(__x) / __SCYTHE_PI)
__SCYTHE_REAL(atan2pi, 2, sycl::atan2(__x, __y) / __SCYTHE_PI)
#undef __SCYTHE_PI
__SCYTHE_REAL(sinpi, 1, __scythe::__sinpi(__x))
__SCYTHE_REAL(cospi, 1, __scythe::__cospi(__x))
__SCYTHE_REAL(tanpi, 1, __scythe::__sinpi(__x) / __scythe::__cospi(__x))
__SCYTHE_REAL(powr, 2, __scythe::__powr(__x, __y))
__SCYTHE_WIDE_FORMS(mad, 3, (__x * __y + __z), (__x * __y + __z))
__SCYTHE_PACKED_FORMS(mad, 3, __builtin_elementwise_fma)
__SCYTHE_REAL(maxmag, 2,
              __scythe::__larger_magnitude(__x, __y, sycl::fmax(__x, __y)))
__SCYTHE_REAL(minmag, 2,
              __scythe::__smaller_magnitude(__x, __y, sycl::fmin(__x, __y)))
#ifdef __SCYTHE_GPU_PASS
__SCYTHE_REAL(exp10, 1, __builtin_elementwise_exp10(__x))
#else
__SCYTHE_REAL(exp10, 1, sycl::pow(decltype(__x)(10), __x))
#endif
#ifdef __SYCL_DEVICE_ONLY__
__SCYTHE_REAL_FORMS(rsqrt, 1, __scythe_rsqrtf(__x), __scythe_rsqrt(__x))
#else
__SCYTHE_REAL(rsqrt, 1, 1 / sycl::sqrt(__x))
#endif

#define __SCYTHE_INTEGER_FORM(name, type)                                      \
  template <class = void> type name(type __x, int __n) {                       \
    return __scythe::__##name<__scythe::__computed<type>>(__x, __n);           \
  }
#define __SCYTHE_WITH_INTEGER(name)                                            \
  __SCYTHE_INTEGER_FORM(name, float)                                           \
  __SCYTHE_INTEGER_FORM(name, double)                                          \
  __SCYTHE_INTEGER_FORM(name, half)                                            \
  __SCYTHE_LIFT(name)
__SCYTHE_WITH_INTEGER(pown)
__SCYTHE_WITH_INTEGER(rootn)
#undef __SCYTHE_WITH_INTEGER
#undef __SCYTHE_INTEGER_FORM

#define __SCYTHE_NAN(type, code)                                               \
  template <class = void> type nan(code __code) {                              \
    return __scythe::__nan_with<type>(__code);                                 \
  }
__SCYTHE_NAN(half, unsigned short)
__SCYTHE_NAN(float, unsigned)
__SCYTHE_NAN(double, unsigned long)
#undef __SCYTHE_NAN
// A template, so that what converts to unsigned long is not ambiguous.
template <class _T,
          __scythe::__require<std::is_same_v<_T, unsigned long long>> = 0>
double nan(_T __code) {
  return __scythe::__nan_with<double>(__code);
}
__SCYTHE_LIFT(nan)

// The pointer is a plain one or a multi_ptr.
#define __SCYTHE_SCALAR_FORM(name, arity, type)                                \
  template <class _Pointer>                                                    \
  type name(__SCYTHE_PARAMS##arity(type), _Pointer __out) {                    \
    return __scythe::__##name(__SCYTHE_ARGS##arity(type), &*__out);            \
  }
#define __SCYTHE_SCALAR_FORMS(name, arity)                                     \
  __SCYTHE_SCALAR_FORM(name, arity, float)                                     \
  __SCYTHE_SCALAR_FORM(name, arity, double)                                    \
  __SCYTHE_SCALAR_FORM(name, arity, half)
#define __SCYTHE_WITH_OUTPUT(name)                                             \
  __SCYTHE_SCALAR_FORMS(name, 1)                                               \
  template <class _T, class _Pointer, class _V = typename _T::__container>     \
  _V name(const _T &__x, _Pointer __out) {                                     \
    return __scythe::__map_with_output<_V>(                                    \
        [](auto... __args) { return __scythe::__##name(__args...); }, __out,   \
        __x);                                                                  \
  }
__SCYTHE_WITH_OUTPUT(fract)
__SCYTHE_WITH_OUTPUT(frexp)
__SCYTHE_WITH_OUTPUT(lgamma_r)
__SCYTHE_WITH_OUTPUT(modf)
__SCYTHE_WITH_OUTPUT(sincos)
__SCYTHE_SCALAR_FORMS(remquo, 2)
#undef __SCYTHE_WITH_OUTPUT
#undef __SCYTHE_SCALAR_FORMS
#undef __SCYTHE_SCALAR_FORM

template <class _X, class _Y, class _Pointer,
          class _V = __scythe::__common_container<_X, _Y>>
_V remquo(const _X &__x, const _Y &__y, _Pointer __out) {
  return __scythe::__map_with_output<_V>(
      [](auto... __args) { return __scythe::__remquo(__args...); }, __out, __x,
      __y);
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_MATH_HPP
