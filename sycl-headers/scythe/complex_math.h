//===- complex_math.h - C's complex functions on a device -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The formulas are those of Kahan's "Branch Cuts for Complex Elementary
/// Functions", which overflow only if the result does. Infinities and signed
/// zeros follow Annex G of the C standard.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_COMPLEX_MATH_H
#define __SCYTHE_COMPLEX_MATH_H

#include <cmath>

namespace __scythe {

template <class _T> struct __complex_limits;
template <> struct __complex_limits<float> {
  using __type = _Complex float;
  static constexpr float __min = __FLT_MIN__, __max = __FLT_MAX__,
                         __epsilon = __FLT_EPSILON__, __max_exp_argument = 88,
                         __tanh_is_one = 11;
};
template <> struct __complex_limits<double> {
  using __type = _Complex double;
  static constexpr double __min = __DBL_MIN__, __max = __DBL_MAX__,
                          __epsilon = __DBL_EPSILON__, __max_exp_argument = 709,
                          __tanh_is_one = 22;
};

/// Converts to and from C's complex type.
template <class _T> struct __cartesian : __complex_limits<_T> {
  using __type = typename __complex_limits<_T>::__type;
  static constexpr _T __ln2 = _T(0.693147180559945309417),
                      __half_pi = _T(1.57079632679489661923),
                      __infinity = _T(__builtin_huge_valf()),
                      __not_a_number = _T(__builtin_nanf(""));

  __cartesian(_T __re, _T __im) : __x(__re), __y(__im) {}
  __cartesian(__type __z) : __x(__real__ __z), __y(__imag__ __z) {}
  __type __value() const { return __builtin_complex(__x, __y); }

  bool __is_infinite() const { return std::isinf(__x) || std::isinf(__y); }
  _T __larger() const { return std::fmax(std::fabs(__x), std::fabs(__y)); }
  /// Adding one to such a number changes nothing.
  bool __dwarfs_one() const { return __larger() > 1 / this->__epsilon; }

  _T __x, __y;
};

template <class _T> using __c_complex = typename __complex_limits<_T>::__type;

template <class _T> __c_complex<_T> __make_complex(_T __x, _T __y) {
  return __builtin_complex(__x, __y);
}

/// Odd functions turn into their hyperbolic kin by a mirror on both sides.
template <class _T> __c_complex<_T> __swap_parts(__cartesian<_T> __z) {
  return __make_complex(__z.__y, __z.__x);
}

/// `__factor * exp(__x) / __divisor`, also where the power alone would
/// overflow.
template <class _T> _T __times_exp(_T __factor, _T __x, _T __divisor = 1) {
  if (!(__x > __complex_limits<_T>::__max_exp_argument))
    return __factor * (std::exp(__x) / __divisor);
  const _T __root = std::exp(__x / 4);
  return __factor * (__root / __divisor) * __root * __root * __root;
}

template <class _T> _T __cabs(__cartesian<_T> __z) {
  // CUDA's hypot rounds the largest double up to infinity.
  const _T __larger = __z.__larger(), __limit = __larger * __z.__epsilon;
  const bool __is_on_axis =
      std::fabs(__z.__x) < __limit || std::fabs(__z.__y) < __limit;
  return __is_on_axis ? __larger : std::hypot(__z.__x, __z.__y);
}

template <class _T> _T __carg(__cartesian<_T> __z) {
  return std::atan2(__z.__y, __z.__x);
}

template <class _T> __c_complex<_T> __cproj(__cartesian<_T> __z) {
  if (!__z.__is_infinite())
    return __z.__value();
  return __make_complex(__z.__infinity, std::copysign(_T(0), __z.__y));
}

template <class _T> __c_complex<_T> __cexp(__cartesian<_T> __z) {
  const _T __x = __z.__x, __y = __z.__y;
  if (__y == 0)
    return __make_complex(std::exp(__x), __y);
  if (std::isinf(__x) && !std::isfinite(__y))
    return __x < 0 ? __make_complex<_T>(0, 0)
                   : __make_complex(__x, __z.__not_a_number);
  return __make_complex(__times_exp(std::cos(__y), __x),
                        __times_exp(std::sin(__y), __x));
}

template <class _T> _T __log_of_abs(__cartesian<_T> __z) {
  const _T __larger = __z.__larger();
  if (__larger > _T(0.5) && __larger < 2) {
    const _T __other = __larger == std::fabs(__z.__x) ? __z.__y : __z.__x;
    return std::log1p(
               std::fma(__other, __other, (__larger - 1) * (__larger + 1))) /
           2;
  }
  const int __shift = __larger > __z.__max / 2 ? -1
                      : __larger < __z.__min   ? 60
                                               : 0;
  return std::log(std::hypot(std::ldexp(__z.__x, __shift),
                             std::ldexp(__z.__y, __shift))) -
         _T(__shift) * __z.__ln2;
}

template <class _T> __c_complex<_T> __clog(__cartesian<_T> __z) {
  return __make_complex(__log_of_abs(__z), __carg(__z));
}

template <class _T>
__c_complex<_T> __cpow(__cartesian<_T> __base, __cartesian<_T> __exponent) {
  return __cexp<_T>(__exponent.__value() * __clog(__base));
}

template <class _T> __c_complex<_T> __csqrt(__cartesian<_T> __z) {
  const _T __x = __z.__x, __y = __z.__y, __larger = __z.__larger();
  if (std::isinf(__y))
    return __make_complex(__z.__infinity, __y);
  if (__x == 0 && __y == 0)
    return __make_complex(_T(0), __y);
  const _T __root_of_scale = __larger > __z.__max / 4   ? _T(0.5)
                             : __larger < __z.__min * 4 ? 1 / __z.__epsilon
                                                        : 1;
  const _T __scale = __root_of_scale * __root_of_scale;
  const _T __sum =
      std::fabs(__x) * __scale + std::hypot(__x * __scale, __y * __scale);
  const _T __major = std::sqrt(__sum / 2) / __root_of_scale;
  const _T __minor = std::fabs(__y) / (2 * __major);
  return __x >= 0 ? __make_complex(__major, std::copysign(__minor, __y))
                  : __make_complex(__minor, std::copysign(__major, __y));
}

/// `__factor * cosh(__x)`, also where the second alone would overflow.
template <class _T> _T __times_cosh(_T __factor, _T __x) {
  return std::fabs(__x) > __complex_limits<_T>::__max_exp_argument
             ? __times_exp(__factor, std::fabs(__x), _T(2))
             : __factor * std::cosh(__x);
}

template <class _T> _T __times_sinh(_T __factor, _T __x) {
  return std::fabs(__x) > __complex_limits<_T>::__max_exp_argument
             ? __times_cosh(__x < 0 ? -__factor : __factor, __x)
             : __factor * std::sinh(__x);
}

template <class _T> __c_complex<_T> __ccosh(__cartesian<_T> __z) {
  const _T __x = __z.__x, __y = __z.__y;
  if (__y == 0)
    return __make_complex(std::cosh(__x), std::signbit(__x) ? -__y : __y);
  if (!std::isfinite(__y))
    return __make_complex(std::isinf(__x) ? __z.__infinity : __z.__not_a_number,
                          __x == 0 ? __x : __z.__not_a_number);
  return __make_complex(__times_cosh(std::cos(__y), __x),
                        __times_sinh(std::sin(__y), __x));
}

template <class _T> __c_complex<_T> __csinh(__cartesian<_T> __z) {
  const _T __x = __z.__x, __y = __z.__y;
  if (__y == 0)
    return __make_complex(std::sinh(__x), __y);
  if (!std::isfinite(__y))
    return __make_complex(__x == 0 || std::isinf(__x) ? __x
                                                      : __z.__not_a_number,
                          __z.__not_a_number);
  return __make_complex(__times_sinh(std::cos(__y), __x),
                        __times_cosh(std::sin(__y), __x));
}

template <class _T> __c_complex<_T> __ctanh(__cartesian<_T> __z) {
  const _T __x = __z.__x, __y = __z.__y, __one = std::copysign(_T(1), __x);
  if (__y == 0)
    return __make_complex(std::tanh(__x), __y);
  if (!std::isfinite(__y))
    return std::isinf(__x) ? __make_complex(__one, std::copysign(_T(0), __y))
                           : __make_complex(__x == 0 ? __x : __z.__not_a_number,
                                            __z.__not_a_number);
  const _T __cosine = std::cos(__y), __product = std::sin(__y) * __cosine;
  if (std::fabs(__x) > __z.__tanh_is_one)
    return __make_complex(__one, 4 * __product * std::exp(-2 * std::fabs(__x)));
  const _T __growth = std::sinh(__x),
           __divisor = __growth * __growth + __cosine * __cosine;
  return __make_complex(__growth * std::cosh(__x) / __divisor,
                        __product / __divisor);
}

template <class _T> __c_complex<_T> __ccos(__cartesian<_T> __z) {
  return __ccosh<_T>({-__z.__y, __z.__x});
}

template <class _T> __c_complex<_T> __csin(__cartesian<_T> __z) {
  return __swap_parts<_T>(__csinh<_T>(__swap_parts(__z)));
}

template <class _T> __c_complex<_T> __ctan(__cartesian<_T> __z) {
  return __swap_parts<_T>(__ctanh<_T>(__swap_parts(__z)));
}

/// The arc sine, or with \p _Cosine the conjugate of the arc cosine. They
/// differ in the real part only.
template <bool _Cosine, class _T> __cartesian<_T> __arc(__cartesian<_T> __z) {
  const _T __x = __z.__x, __y = __z.__y;
  if (__x == 0 && std::isnan(__y))
    return {_Cosine ? __z.__half_pi : __x, __y};
  if (__z.__dwarfs_one())
    return {_Cosine ? std::atan2(std::fabs(__y), __x)
                    : std::atan2(__x, std::fabs(__y)),
            std::copysign(__log_of_abs(__z) + __z.__ln2, __y)};
  const __cartesian<_T> __a = __csqrt<_T>({1 - __x, -__y}),
                        __b = __csqrt<_T>({1 + __x, __y});
  return {_Cosine ? 2 * std::atan2(__a.__x, __b.__x)
                  : std::atan2(__x, __a.__x * __b.__x - __a.__y * __b.__y),
          std::asinh(__a.__x * __b.__y - __a.__y * __b.__x)};
}

template <class _T> __c_complex<_T> __casin(__cartesian<_T> __z) {
  return __arc<false>(__z).__value();
}

template <class _T> __c_complex<_T> __cacos(__cartesian<_T> __z) {
  const __cartesian<_T> __w = __arc<true>(__z);
  return __make_complex(__w.__x, -__w.__y);
}

template <class _T> __c_complex<_T> __cacosh(__cartesian<_T> __z) {
  const __cartesian<_T> __w = __arc<true>(__z);
  return __make_complex(std::fabs(__w.__y), std::copysign(__w.__x, __z.__y));
}

template <class _T> __c_complex<_T> __casinh(__cartesian<_T> __z) {
  return __swap_parts<_T>(__casin<_T>(__swap_parts(__z)));
}

template <class _T> __c_complex<_T> __catanh(__cartesian<_T> __z) {
  const _T __x = std::fabs(__z.__x), __y = __z.__y;
  _T __re, __im;
  if (__z.__dwarfs_one()) {
    const _T __half_abs = std::hypot(__x / 2, __y / 2);
    __re = __z.__is_infinite() ? 0 : __x / 4 / __half_abs / __half_abs;
    const bool __is_known =
        std::isinf(__y) || !(std::isnan(__x) || std::isnan(__y));
    __im = __is_known ? std::copysign(__z.__half_pi, __y) : __z.__not_a_number;
  } else {
    const _T __gap = 1 - __x;
    // At the pole, the square of y could underflow.
    __re = __x == 0 ? 0
           : __gap == 0 && std::fabs(__y) < __z.__epsilon
               ? (__z.__ln2 - std::log(std::fabs(__y))) / 2
               : std::log1p(4 * __x / (__gap * __gap + __y * __y)) / 4;
    __im = std::atan2(2 * __y, __gap * (1 + __x) - __y * __y) / 2;
  }
  return __make_complex(std::copysign(__re, __z.__x), __im);
}

template <class _T> __c_complex<_T> __catan(__cartesian<_T> __z) {
  return __swap_parts<_T>(__catanh<_T>(__swap_parts(__z)));
}

} // namespace __scythe

#endif // __SCYTHE_COMPLEX_MATH_H
