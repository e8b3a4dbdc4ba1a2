//===- property_list.hpp - Properties of the host classes -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_PROPERTY_LIST_HPP
#define __SCYTHE_SYCL_PROPERTY_LIST_HPP

#include <sycl/access.hpp>
#include <sycl/detail/index_array.hpp>
#include <sycl/detail/query.hpp>

namespace __scythe {

struct __property_values {
  void __add(__scythe_property __id, __scythe_objects __value) {
    __check(__scythe_property_add(
        __values.__out(), __id,
        reinterpret_cast<const __scythe_word *>(__value.__first),
        __value.__count, true));
  }

  __scythe_word __present = 0;
  __handle __values;
};

/// Accessors are declared before the handler that they are given.
inline __scythe_object *__group_of(const sycl::handler &);

struct __any_property {
  /// A property with a value hides this, and is constructible from an __answer.
  void __save(__property_values &) const {}
};

template <__scythe_property _Id> struct __property : __any_property {
  static constexpr __scythe_property __id = _Id;
};

/// For a class that has an `__impl`, or else hides the last two functions.
template <class _Derived> struct __with_properties {
  template <class _Property> bool has_property() const noexcept {
    return __self().__present_properties() >>
               static_cast<int>(_Property::__id) &
           1;
  }

  template <class _Property> _Property get_property() const {
    if (!has_property<_Property>())
      __raise(sycl::errc::invalid, "the object lacks the requested property");
    if constexpr (std::is_empty_v<_Property>)
      return _Property();
    else
      return _Property(__answer(__self().__property_value_list(),
                                "property::value",
                                static_cast<__scythe_word>(_Property::__id)));
  }

  const _Derived &__self() const {
    return static_cast<const _Derived &>(*this);
  }
  __scythe_word __present_properties() const {
    return __query<__scythe_word>(__self().__impl.__get(), "property::present");
  }
  __scythe_object *__property_value_list() const {
    return __query<__scythe_object *>(__self().__impl.__get(),
                                      "property::values");
  }
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T>
struct is_property
    : std::bool_constant<std::is_base_of_v<__scythe::__any_property, _T>> {};
template <class _T>
inline constexpr bool is_property_v = is_property<_T>::value;

template <class _Property, class _Class>
struct is_property_of : std::false_type {};
template <class _Property, class _Class>
inline constexpr bool is_property_of_v =
    is_property_of<_Property, _Class>::value;

class property_list : public __scythe::__with_properties<property_list> {
public:
  property_list() noexcept = default;
  template <class... _Properties,
            __scythe::__require<(is_property_v<_Properties> && ...)> = 0>
  property_list(const _Properties &...__properties) {
    __values_.__present = (0UL | ... | (1UL << int(_Properties::__id)));
    (__properties.__save(__values_), ...);
  }

  __scythe_word __present_properties() const { return __values_.__present; }
  __scythe_object *__property_value_list() const {
    return __values_.__values.__get();
  }
  __scythe_properties __get() const noexcept {
    return {__values_.__present, __values_.__values.__get()};
  }

private:
  __scythe::__property_values __values_;
};

namespace property {
struct no_init : __scythe::__property<__scythe_property::__no_init> {};

namespace queue {
struct in_order : __scythe::__property<__scythe_property::__in_order> {};
struct enable_profiling
    : __scythe::__property<__scythe_property::__enable_profiling> {};
} // namespace queue

namespace reduction {
struct initialize_to_identity
    : __scythe::__property<__scythe_property::__initialize_to_identity> {};
} // namespace reduction
} // namespace property

inline constexpr property::no_init no_init{};

template <>
struct is_property_of<property::queue::in_order, queue> : std::true_type {};
template <>
struct is_property_of<property::queue::enable_profiling, queue>
    : std::true_type {};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_PROPERTY_LIST_HPP
