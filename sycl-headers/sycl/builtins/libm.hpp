//===- libm.hpp - Math builtins that C has too ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_LIBM_HPP
#define __SCYTHE_SYCL_BUILTINS_LIBM_HPP

#include <sycl/builtins/lift.hpp>
#include <sycl/detail/device_builtins.hpp>

__SCYTHE_BEGIN_SYCL

#define __SCYTHE_FROM_C(forms, name, arity)                                    \
  forms(name, arity, __builtin_##name##f(__SCYTHE_ARGS##arity(float)),         \
        __builtin_##name(__SCYTHE_ARGS##arity(double)))
#define __SCYTHE_LIBM(name, arity)                                             \
  __SCYTHE_FROM_C(__SCYTHE_REAL_FORMS, name, arity)
#define __SCYTHE_PACKED(name, arity, instruction)                              \
  __SCYTHE_FROM_C(__SCYTHE_WIDE_FORMS, name, arity)                            \
  __SCYTHE_PACKED_FORMS(name, arity, instruction)
// NVIDIA's approximations have twice the digits of a half, and all its range.
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
#define __SCYTHE_APPROXIMATED(name, for_half)                                  \
  __SCYTHE_FROM_C(__SCYTHE_WIDE_FORMS, name, 1)                                \
  template <class = void> half name(half __x) { return for_half; }             \
  __SCYTHE_LIFT(name)
#else
#define __SCYTHE_APPROXIMATED(name, for_half) __SCYTHE_LIBM(name, 1)
#endif
// clang-format off
__SCYTHE_LIBM(acos, 1) __SCYTHE_LIBM(acosh, 1) __SCYTHE_LIBM(asin, 1)
__SCYTHE_LIBM(asinh, 1) __SCYTHE_LIBM(atan, 1) __SCYTHE_LIBM(atan2, 2)
__SCYTHE_LIBM(atanh, 1) __SCYTHE_LIBM(cbrt, 1) __SCYTHE_LIBM(ceil, 1)
__SCYTHE_LIBM(copysign, 2) __SCYTHE_LIBM(cos, 1) __SCYTHE_LIBM(cosh, 1)
__SCYTHE_LIBM(erf, 1) __SCYTHE_LIBM(erfc, 1) __SCYTHE_LIBM(expm1, 1)
__SCYTHE_LIBM(fdim, 2) __SCYTHE_LIBM(floor, 1) __SCYTHE_LIBM(fmod, 2)
__SCYTHE_LIBM(hypot, 2) __SCYTHE_LIBM(lgamma, 1) __SCYTHE_LIBM(log1p, 1)
__SCYTHE_LIBM(logb, 1) __SCYTHE_LIBM(pow, 2) __SCYTHE_LIBM(remainder, 2)
__SCYTHE_LIBM(rint, 1) __SCYTHE_LIBM(round, 1) __SCYTHE_LIBM(sin, 1)
__SCYTHE_LIBM(sinh, 1) __SCYTHE_LIBM(tan, 1) __SCYTHE_LIBM(tanh, 1)
__SCYTHE_LIBM(tgamma, 1) __SCYTHE_LIBM(trunc, 1)
__SCYTHE_PACKED(fabs, 1, __builtin_elementwise_abs)
__SCYTHE_PACKED(fma, 3, __builtin_elementwise_fma)
__SCYTHE_PACKED(fmax, 2, __builtin_elementwise_maxnum)
__SCYTHE_PACKED(fmin, 2, __builtin_elementwise_minnum)
__SCYTHE_APPROXIMATED(exp, __scythe_native_exp2f(__x * 1.44269504f))
__SCYTHE_APPROXIMATED(exp2, __scythe_native_exp2f(__x))
__SCYTHE_APPROXIMATED(log, __scythe_native_log2f(__x) * 0.693147181f)
__SCYTHE_APPROXIMATED(log10, __scythe_native_log2f(__x) * 0.301029996f)
__SCYTHE_APPROXIMATED(log2, __scythe_native_log2f(__x))
__SCYTHE_APPROXIMATED(sqrt, __scythe_native_sqrtf(__x))
#undef __SCYTHE_APPROXIMATED
#undef __SCYTHE_PACKED
#undef __SCYTHE_FROM_C
#undef __SCYTHE_LIBM

template <class = void> int ilogb(float __x) { return __builtin_ilogbf(__x); }
// clang-format on
template <class = void> int ilogb(double __x) { return __builtin_ilogb(__x); }
template <class = void> int ilogb(half __x) { return __builtin_ilogbf(__x); }
__SCYTHE_LIFT(ilogb)

template <class = void> float ldexp(float __x, int __k) {
  return __builtin_ldexpf(__x, __k);
}
template <class = void> double ldexp(double __x, int __k) {
  return __builtin_ldexp(__x, __k);
}
template <class = void> half ldexp(half __x, int __k) {
  return __builtin_ldexpf(__x, __k);
}
__SCYTHE_LIFT(ldexp)

template <class = void> float nextafter(float __x, float __y) {
  return __builtin_nextafterf(__x, __y);
}
template <class = void> double nextafter(double __x, double __y) {
  return __builtin_nextafter(__x, __y);
}
template <class = void> half nextafter(half __x, half __y) {
  if (!(__x < __y || __x > __y))
    return __x == __y ? __y : __x + __y;
  if (__x == 0)
    return half::__from_bits((__y.__bits() & 0x8000) | 1);
  return half::__from_bits(__x.__bits() + ((__x < __y) == (__x > 0) ? 1 : -1));
}
__SCYTHE_LIFT(nextafter)

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_LIBM_HPP
