//===- device_global.hpp - sycl_ext_oneapi_device_global --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_DEVICE_GLOBAL_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_DEVICE_GLOBAL_HPP

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/ext/oneapi/properties.hpp>
#include <sycl/multi_ptr.hpp>

namespace __scythe {

template <class _T, class _Argument, class _Element = std::remove_extent_t<_T>>
using __initializer_for = std::conditional_t<std::is_arithmetic_v<_Element>,
                                             _Element, const _Argument &>;

template <class _T, class = void>
constexpr bool __has_arrow = std::is_pointer_v<_T>;
template <class _T>
constexpr bool
    __has_arrow<_T, std::void_t<decltype(std::declval<_T &>().operator->())>> =
        true;

/// Each image holds its own copy of a const value. One with no initializer is
/// there for the host to copy to, as CUDA's __constant__ is.
template <class _T, bool = std::is_const_v<std::remove_all_extents_t<_T>>>
struct __device_global_storage {
  // The compiler knows such a one because this is no constant expression.
  __device_global_storage() : __value{}, __has_initializer(false) {
    __asm__ volatile("" : : "r"(this));
  }
  template <class... _Args>
  constexpr explicit __device_global_storage(const _Args &...__args)
      : __value{static_cast<__initializer_for<_T, _Args>>(__args)...},
        __has_initializer(true) {}

  _T __value;
  bool __has_initializer;
};

/// The runtime gives each device a copy of the host's variable.
template <class _T> struct __device_global_storage<_T, false> {
  template <class... _Args>
  constexpr explicit __device_global_storage(const _Args &...__args)
      : __value{static_cast<__initializer_for<_T, _Args>>(__args)...} {}
  // The symbol table names the variable, so it must exist though only kernels
  // use it.
  ~__device_global_storage() { __asm__ volatile("" : : "r"(this)); }

  /// The compiler knows a writable one by this keyword.
  mutable _T __value;
};

} // namespace __scythe

namespace sycl::ext::oneapi::experimental {

// Hints, which change nothing: a variable lives as long as its device, and the
// host can always copy to and from it.
struct device_image_scope_key
    : __scythe::__property_key<__scythe::__property_key_id::__image_scope> {
  using value_t = property_value<device_image_scope_key>;
};
inline constexpr device_image_scope_key::value_t device_image_scope;

enum class host_access_enum { read, write, read_write, none };
struct host_access_key
    : __scythe::__property_key<__scythe::__property_key_id::__host_access> {
  template <host_access_enum _Access>
  using value_t =
      property_value<host_access_key,
                     std::integral_constant<host_access_enum, _Access>>;
};
template <host_access_enum _Access>
inline constexpr host_access_key::value_t<_Access> host_access;
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write =
    host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;

template <class _T, class _Properties = empty_properties_t>
class __SCYTHE_MARK("device_global") device_global {
  static_assert(std::is_trivially_destructible_v<_T>,
                "a device_global's type must be trivially destructible");

public:
  using element_type = std::remove_extent_t<_T>;

  template <class... _Args>
  constexpr explicit device_global(const _Args &...__args)
      : __storage_(__args...) {}
  device_global(const device_global &) = delete;
  device_global &operator=(const device_global &) = delete;

  constexpr _T &get() noexcept { return __storage_.__value; }
  constexpr const _T &get() const noexcept { return __storage_.__value; }
  constexpr operator _T &() noexcept { return get(); }
  constexpr operator const _T &() const noexcept { return get(); }

  device_global &operator=(const _T &__value) noexcept {
    get() = __value;
    return *this;
  }

  template <class _Index>
  constexpr auto operator[](const _Index &__index) noexcept
      -> decltype(std::declval<_T &>()[__index]) {
    return get()[__index];
  }
  template <class _Index>
  constexpr auto operator[](const _Index &__index) const noexcept
      -> decltype(std::declval<const _T &>()[__index]) {
    return get()[__index];
  }
  template <class _U = _T, std::enable_if_t<__scythe::__has_arrow<_U>, int> = 0>
  constexpr _T &operator->() noexcept {
    return get();
  }
  template <class _U = _T, std::enable_if_t<__scythe::__has_arrow<_U>, int> = 0>
  constexpr const _T &operator->() const noexcept {
    return get();
  }

  template <access::decorated _Kind> auto get_multi_ptr() noexcept {
    return global_ptr<_T, _Kind>(&get());
  }
  template <access::decorated _Kind> auto get_multi_ptr() const noexcept {
    return global_ptr<const _T, _Kind>(&get());
  }

  template <class _Key> static constexpr bool has_property() {
    return _Properties::template has_property<_Key>();
  }
  template <class _Key> static constexpr auto get_property() {
    return _Properties::template get_property<_Key>();
  }

  constexpr bool __is_compiled_in() const noexcept {
    if constexpr (std::is_const_v<std::remove_all_extents_t<_T>>)
      return __storage_.__has_initializer;
    return false;
  }

private:
  __scythe::__device_global_storage<_T> __storage_;
};

template <class _T, class _Properties>
struct is_property_key_of<device_image_scope_key,
                          device_global<_T, _Properties>> : std::true_type {};
template <class _T, class _Properties>
struct is_property_key_of<host_access_key, device_global<_T, _Properties>>
    : std::true_type {};

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_DEVICE_GLOBAL_HPP
