//===- properties.hpp - Lists of compile-time properties --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP

#include <sycl/detail/namespace.hpp>
#include <type_traits>

namespace __scythe {

/// Their order is that of a list's type, whatever order the list was given.
enum class __property_key_id {
  __data_placement,
  __contiguous,
  __full_group,
  __image_scope,
  __host_access,
  __prefetch_hint
};

template <__property_key_id _Id> struct __property_key {
  static constexpr __property_key_id __id = _Id;
};

template <class _T, class = void> constexpr bool __is_property_key = false;
template <class _T>
constexpr bool __is_property_key<
    _T, std::enable_if_t<
            std::is_same_v<decltype(_T::__id), const __property_key_id>>> =
    true;

template <class... _Values> struct __value_list : _Values... {};

/// Inserts a value into a sorted list, of which \p _Passed come before it.
template <class _New, class... _Passed>
__value_list<_Passed..., _New> __insert(__value_list<_Passed...>, _New,
                                        __value_list<>);
template <class _New, class... _Passed, class _Next, class... _Rest>
auto __insert(__value_list<_Passed...>, _New __new,
              __value_list<_Next, _Rest...>) {
  static_assert(_New::key_t::__id != _Next::key_t::__id,
                "a list of properties names the same one twice");
  if constexpr (_New::key_t::__id < _Next::key_t::__id)
    return __value_list<_Passed..., _New, _Next, _Rest...>();
  else
    return decltype(__insert(__value_list<_Passed..., _Next>(), __new,
                             __value_list<_Rest...>()))();
}

/// Takes other types out of overload resolution.
template <class _T>
using __property_value =
    std::enable_if_t<__is_property_key<typename _T::key_t>, _T>;

template <class... _Values> struct __sorted {
  using __type = __value_list<>;
};
template <class _First, class... _Rest> struct __sorted<_First, _Rest...> {
  using __type = decltype(__insert(__value_list<>(), _First(),
                                   typename __sorted<_Rest...>::__type()));
};

} // namespace __scythe

namespace sycl::ext::oneapi::experimental {

template <class _Key, class... _Arguments> struct property_value {
  using key_t = _Key;
};
template <class _Key, class _T, _T _Value>
struct property_value<_Key, std::integral_constant<_T, _Value>> {
  using key_t = _Key;
  using value_t = std::integral_constant<_T, _Value>;
  static constexpr _T value = _Value;
};

template <class _Key, class... _A, class... _B>
constexpr bool operator==(property_value<_Key, _A...>,
                          property_value<_Key, _B...>) {
  return std::is_same_v<void(_A * ...), void(_B * ...)>;
}
template <class _Key, class... _A, class... _B>
constexpr bool operator!=(property_value<_Key, _A...> __a,
                          property_value<_Key, _B...> __b) {
  return !(__a == __b);
}

template <class _List> class properties;
template <class... _Values>
class properties<__scythe::__value_list<_Values...>> {
  template <class _Key, class... _Arguments>
  static constexpr auto __value_of(property_value<_Key, _Arguments...> __one) {
    return __one;
  }

public:
  constexpr properties() = default;
  template <
      class... _Given,
      std::enable_if_t<
          std::is_same_v<typename __scythe::__sorted<
                             __scythe::__property_value<_Given>...>::__type,
                         __scythe::__value_list<_Values...>>,
          int> = 0>
  constexpr properties(_Given...) {}

  template <class _Value>
  static constexpr bool __has = (std::is_same_v<_Value, _Values> || ...);

  template <class _Key> static constexpr bool has_property() {
    return (std::is_same_v<_Key, typename _Values::key_t> || ...);
  }
  template <class _Key> static constexpr auto get_property() {
    return __value_of<_Key>(__scythe::__value_list<_Values...>());
  }
};

template <class... _Given>
properties(_Given...) -> properties<
    typename __scythe::__sorted<__scythe::__property_value<_Given>...>::__type>;

using empty_properties_t = properties<__scythe::__value_list<>>;

template <class _T>
struct is_property_key : std::bool_constant<__scythe::__is_property_key<_T>> {};
template <class _Key, class _Class>
struct is_property_key_of : std::false_type {};

template <class _T> struct is_property_value : std::false_type {};
template <class _T>
struct is_property_value<const _T> : is_property_value<_T> {};
template <class _Key, class... _Arguments>
struct is_property_value<property_value<_Key, _Arguments...>>
    : is_property_key<_Key> {};

template <class _T, class _Class, class = void>
struct is_property_value_of : std::false_type {};
template <class _T, class _Class>
struct is_property_value_of<_T, _Class, std::void_t<typename _T::key_t>>
    : is_property_key_of<typename _T::key_t, _Class> {};

template <class _T> struct is_property_list : std::false_type {};
template <class _T> struct is_property_list<const _T> : is_property_list<_T> {};
template <class _List>
struct is_property_list<properties<_List>> : std::true_type {};

template <class _T>
inline constexpr bool is_property_key_v = is_property_key<_T>::value;
template <class _Key, class _Class>
inline constexpr bool is_property_key_of_v =
    is_property_key_of<_Key, _Class>::value;
template <class _T>
inline constexpr bool is_property_value_v = is_property_value<_T>::value;
template <class _T, class _Class>
inline constexpr bool is_property_value_of_v =
    is_property_value_of<_T, _Class>::value;
template <class _T>
inline constexpr bool is_property_list_v = is_property_list<_T>::value;

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_PROPERTIES_HPP
