//===- properties.hpp - Lists of compile-time properties --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP

#include <sycl/detail/namespace.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

template <class _Key, class... _Arguments> struct property_value {
  using key_t = _Key;
};
template <class _Key, class _T, _T _Value>
struct property_value<_Key, std::integral_constant<_T, _Value>> {
  using key_t = _Key;
  static constexpr _T value = _Value;
};

template <class... _Values> struct properties {
  constexpr properties(_Values...) {}

  template <class _Value>
  static constexpr bool __has = (std::is_same_v<_Value, _Values> || ...);

  template <class _Key> static constexpr bool has_property() {
    return (decltype(__pick<_Key>(_Values(), 0))::value || ...);
  }
  template <class _Key> static constexpr auto get_property() {
    struct __all : _Values... {};
    return __value_of<_Key>(__all());
  }

private:
  template <class _Key, class... _Arguments>
  static std::true_type __pick(property_value<_Key, _Arguments...>, int);
  template <class, class _Other> static std::false_type __pick(_Other, long);
  template <class _Key, class... _Arguments>
  static constexpr auto
  __value_of(property_value<_Key, _Arguments...> __value) {
    return __value;
  }
};

using empty_properties_t = properties<>;

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP
