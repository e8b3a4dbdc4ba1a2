//===- property_list.hpp - Properties of the host classes -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_PROPERTY_LIST_HPP
#define __SCYTHE_SYCL_PROPERTY_LIST_HPP

#include <sycl/access.hpp>
#include <sycl/detail/index_array.hpp>
#include <sycl/exception.hpp>

namespace __scythe {

/// Compiled programs hold these values, so new ones go at the end.
enum class __property_id {
  in_order,
  enable_profiling,
  no_init,
  use_host_ptr,
  use_mutex,
  context_bound,
  initialize_to_identity,
  discard_events,
  priority_normal,
  priority_low,
  priority_high
};

struct __property_values {
  bool __has(__property_id __id) const noexcept {
    return __present >> static_cast<int>(__id) & 1;
  }

  unsigned long __present = 0;
  void *__mutex = nullptr;
  __handle __context;
};

struct __any_property {
  /// A property with a value hides this, and is constructible from the values.
  void __save(__property_values &) const {}
};

template <__property_id _Id> struct __property : __any_property {
  static constexpr __property_id __id = _Id;
};

/// For a class that has `const __property_values &__properties()`.
template <class _Derived> struct __with_properties {
  template <class _Property> bool has_property() const noexcept {
    return static_cast<const _Derived *>(this)->__properties().__has(
        _Property::__id);
  }
  template <class _Property> _Property get_property() const {
    if (!has_property<_Property>())
      __raise(sycl::errc::invalid, "the object lacks the requested property");
    if constexpr (std::is_empty_v<_Property>)
      return _Property();
    else
      return _Property(static_cast<const _Derived *>(this)->__properties());
  }
};

} // namespace __scythe

namespace sycl {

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

  const __scythe::__property_values &__properties() const noexcept {
    return __values_;
  }

private:
  __scythe::__property_values __values_;
};

namespace property {
struct no_init : __scythe::__property<__scythe::__property_id::no_init> {};

namespace queue {
struct in_order : __scythe::__property<__scythe::__property_id::in_order> {};
struct enable_profiling
    : __scythe::__property<__scythe::__property_id::enable_profiling> {};
} // namespace queue

namespace reduction {
struct initialize_to_identity
    : __scythe::__property<__scythe::__property_id::initialize_to_identity> {};
} // namespace reduction
} // namespace property

inline constexpr property::no_init no_init{};

template <>
struct is_property_of<property::queue::in_order, queue> : std::true_type {};
template <>
struct is_property_of<property::queue::enable_profiling, queue>
    : std::true_type {};

} // namespace sycl

#endif // __SCYTHE_SYCL_PROPERTY_LIST_HPP
