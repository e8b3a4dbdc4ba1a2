//===- bfloat16_math.hpp - Math that stays in bfloat16 ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_MATH_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_MATH_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/builtins/relational.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>

#define SYCL_EXT_ONEAPI_BFLOAT16_MATH_FUNCTIONS 1

namespace sycl::ext::oneapi::experimental {

#define __SCYTHE_IN_FLOAT(type, name, arity)                                   \
  template <class = void> type(name)(__SCYTHE_PARAMS##arity(bfloat16)) {       \
    return (sycl::name)(__SCYTHE_ARGS##arity(float));                          \
  }                                                                            \
  __SCYTHE_LIFT((name))
#define __SCYTHE_UNARY(name) __SCYTHE_IN_FLOAT(bfloat16, name, 1)
// clang-format off
__SCYTHE_UNARY(ceil) __SCYTHE_UNARY(cos) __SCYTHE_UNARY(exp)
__SCYTHE_UNARY(exp10) __SCYTHE_UNARY(exp2) __SCYTHE_UNARY(fabs)
__SCYTHE_UNARY(floor) __SCYTHE_UNARY(log) __SCYTHE_UNARY(log10)
__SCYTHE_UNARY(log2) __SCYTHE_UNARY(rint) __SCYTHE_UNARY(rsqrt)
__SCYTHE_UNARY(sin) __SCYTHE_UNARY(sqrt) __SCYTHE_UNARY(trunc)
__SCYTHE_IN_FLOAT(bfloat16, fmax, 2) __SCYTHE_IN_FLOAT(bfloat16, fmin, 2)
__SCYTHE_IN_FLOAT(bfloat16, fma, 3) __SCYTHE_IN_FLOAT(bool, isnan, 1)
// clang-format on
#undef __SCYTHE_UNARY
#undef __SCYTHE_IN_FLOAT

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_MATH_HPP
