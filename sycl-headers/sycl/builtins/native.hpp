//===- native.hpp - Math builtins that trade accuracy -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_NATIVE_HPP
#define __SCYTHE_SYCL_BUILTINS_NATIVE_HPP

#include <sycl/builtins/math.hpp>

__SCYTHE_BEGIN_SYCL
namespace native {

// Only float has faster forms, and only on a device.
#ifdef __SYCL_DEVICE_ONLY__
#define __SCYTHE_NATIVE(name, arity, exact)                                    \
  __SCYTHE_REAL_FORMS(name, arity,                                             \
                      __scythe_native_##name##f(__SCYTHE_ARGS##arity(float)),  \
                      exact)
#else
#define __SCYTHE_NATIVE(name, arity, exact) __SCYTHE_REAL(name, arity, exact)
#endif
__SCYTHE_NATIVE(cos, 1, sycl::cos(__x))
__SCYTHE_NATIVE(divide, 2, __x / __y)
__SCYTHE_NATIVE(exp2, 1, sycl::exp2(__x))
__SCYTHE_NATIVE(log2, 1, sycl::log2(__x))
__SCYTHE_NATIVE(sin, 1, sycl::sin(__x))
__SCYTHE_NATIVE(sqrt, 1, sycl::sqrt(__x))
#undef __SCYTHE_NATIVE

__SCYTHE_REAL_FORMS(exp, 1, native::exp2(__x * 1.44269504f), sycl::exp(__x))
__SCYTHE_REAL_FORMS(exp10, 1, native::exp2(__x * 3.32192809f), sycl::exp10(__x))
__SCYTHE_REAL_FORMS(log, 1, native::log2(__x) * 0.693147181f, sycl::log(__x))
__SCYTHE_REAL_FORMS(log10, 1, native::log2(__x) * 0.301029996f,
                    sycl::log10(__x))
__SCYTHE_REAL_FORMS(powr, 2, native::exp2(__y *native::log2(__x)),
                    sycl::powr(__x, __y))
__SCYTHE_REAL_FORMS(recip, 1, native::divide(1.0f, __x), 1 / __x)
__SCYTHE_REAL_FORMS(tan, 1, native::divide(native::sin(__x), native::cos(__x)),
                    sycl::tan(__x))
using sycl::rsqrt;

} // namespace native

// These promise an error bound that native sines and powers lack.
namespace half_precision {
using native::divide, native::exp, native::exp10, native::exp2, native::recip,
    native::rsqrt, native::sqrt;
using sycl::cos, sycl::log, sycl::log10, sycl::log2, sycl::powr, sycl::sin,
    sycl::tan;
} // namespace half_precision

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_NATIVE_HPP
