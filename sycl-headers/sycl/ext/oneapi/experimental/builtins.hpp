//===- builtins.hpp - printf and fast tanh ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_BUILTINS_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_BUILTINS_HPP

#include <sycl/builtins/native.hpp>

namespace sycl::ext::oneapi::experimental {

template <class... _Args> int printf(const char *__format, _Args... __args) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-security"
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
  return __builtin_printf(__format,
                          static_cast<__scythe::__computed<_Args>>(__args)...);
#pragma GCC diagnostic pop
}

namespace native {
using sycl::tanh, sycl::native::exp2;
} // namespace native

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_BUILTINS_HPP
