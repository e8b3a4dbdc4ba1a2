//===- bfloat16_math.hpp - Math that stays in bfloat16 ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_MATH_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_MATH_HPP

#include <sycl/builtins/math.hpp>
#include <sycl/builtins/relational.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>

namespace sycl::ext::oneapi::experimental {

// Lookup finds sycl's own function for a container too. A parameter before the
// pack makes this one the better match.
#define __SCYTHE_FOR_CONTAINERS(name, body)                                    \
  template <class _First, class... _Rest,                                      \
            class _V = __scythe::__widest_container<_First, _Rest...>,         \
            __scythe::__require<                                               \
                std::is_same_v<typename _V::value_type, bfloat16>> = 0>        \
  auto(name)(const _First &__first, const _Rest &...__rest) {                  \
    return [](const auto &...__args) { body }(__first, __rest...);             \
  }
#define __SCYTHE_IN_FLOAT(type, name, arity)                                   \
  template <class = void> type(name)(__SCYTHE_PARAMS##arity(bfloat16)) {       \
    return (sycl::name)(__SCYTHE_ARGS##arity(float));                          \
  }                                                                            \
  __SCYTHE_FOR_CONTAINERS(name, __SCYTHE_MAP(name))
#define __SCYTHE_PACKED(name, arity, instruction)                              \
  template <class = void>                                                      \
  bfloat16 name(__SCYTHE_PARAMS##arity(bfloat16)){__SCYTHE_NARROW_SCALAR(      \
      bfloat16, name, arity,                                                   \
      instruction)} __SCYTHE_FOR_CONTAINERS(name,                              \
                                            __SCYTHE_NARROW_MAP(               \
                                                bfloat16, name, instruction))
#define __SCYTHE_UNARY(name) __SCYTHE_IN_FLOAT(bfloat16, name, 1)
// clang-format off
__SCYTHE_UNARY(ceil) __SCYTHE_UNARY(cos) __SCYTHE_UNARY(exp)
__SCYTHE_UNARY(exp10) __SCYTHE_UNARY(exp2)
__SCYTHE_UNARY(floor) __SCYTHE_UNARY(log) __SCYTHE_UNARY(log10)
__SCYTHE_UNARY(log2) __SCYTHE_UNARY(rint) __SCYTHE_UNARY(rsqrt)
__SCYTHE_UNARY(sin) __SCYTHE_UNARY(sqrt) __SCYTHE_UNARY(trunc)
__SCYTHE_IN_FLOAT(bool, isnan, 1)
__SCYTHE_PACKED(fabs, 1, __builtin_elementwise_abs)
__SCYTHE_PACKED(fma, 3, __builtin_elementwise_fma)
__SCYTHE_PACKED(fmax, 2, __builtin_elementwise_maxnum)
__SCYTHE_PACKED(fmin, 2, __builtin_elementwise_minnum)
// clang-format on
#undef __SCYTHE_UNARY
#undef __SCYTHE_PACKED
#undef __SCYTHE_IN_FLOAT
#undef __SCYTHE_FOR_CONTAINERS

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_MATH_HPP
