//===- properties.hpp - Lists of compile-time properties --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP

#include <type_traits>

namespace sycl::ext::oneapi::experimental {

template <class... _Values> struct properties {
  constexpr properties(_Values...) {}

  template <class _Value>
  static constexpr bool __has = (std::is_same_v<_Value, _Values> || ...);
};

using empty_properties_t = properties<>;

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP
