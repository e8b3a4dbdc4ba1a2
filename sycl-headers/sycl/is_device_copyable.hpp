//===- is_device_copyable.hpp - What may travel as bytes --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IS_DEVICE_COPYABLE_HPP
#define __SCYTHE_SYCL_IS_DEVICE_COPYABLE_HPP

#include <array>
#include <optional>
#include <sycl/detail/namespace.hpp>
#include <tuple>
#include <utility>
#include <variant>

__SCYTHE_BEGIN_SYCL

template <class _T> struct is_device_copyable;

__SCYTHE_END_SYCL

namespace __scythe {

template <class... _Parts>
using __all_device_copyable =
    std::bool_constant<(sycl::is_device_copyable<_Parts>::value && ...)>;

// The standard's types are handled here, not by specialising the public trait,
// so that a user's partial specialisation is never ambiguous with ours.
template <class _T>
struct __is_device_copyable
    : std::bool_constant<std::is_trivially_copyable_v<_T>> {};
template <class _T>
struct __is_device_copyable<const _T> : __all_device_copyable<_T> {};
template <class _T, std::size_t _N>
struct __is_device_copyable<_T[_N]> : __all_device_copyable<_T> {};
template <class _T, std::size_t _N>
struct __is_device_copyable<const _T[_N]> : __all_device_copyable<_T> {};
template <class _T, std::size_t _N>
struct __is_device_copyable<std::array<_T, _N>>
    : std::bool_constant<_N == 0 || __all_device_copyable<_T>::value> {};
template <class _T>
struct __is_device_copyable<std::optional<_T>> : __all_device_copyable<_T> {};
template <class _T, class _U>
struct __is_device_copyable<std::pair<_T, _U>> : __all_device_copyable<_T, _U> {
};
template <class... _Ts>
struct __is_device_copyable<std::tuple<_Ts...>>
    : __all_device_copyable<_Ts...> {};
template <class... _Ts>
struct __is_device_copyable<std::variant<_Ts...>>
    : __all_device_copyable<_Ts...> {};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T>
struct is_device_copyable : __scythe::__is_device_copyable<_T> {};

template <class _T>
inline constexpr bool is_device_copyable_v = is_device_copyable<_T>::value;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_IS_DEVICE_COPYABLE_HPP
