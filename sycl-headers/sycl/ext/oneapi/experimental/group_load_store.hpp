//===- group_load_store.hpp - A group moves a block -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_GROUP_LOAD_STORE_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_GROUP_LOAD_STORE_HPP

#include <sycl/ext/oneapi/properties.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/span.hpp>
#include <sycl/vec.hpp>

namespace sycl::ext::oneapi::experimental {

enum class data_placement_enum { blocked, striped };
struct data_placement_key
    : __scythe::__property_key<__scythe::__property_key_id::__data_placement> {
  template <data_placement_enum _Placement>
  using value_t =
      property_value<data_placement_key,
                     std::integral_constant<data_placement_enum, _Placement>>;
};
template <data_placement_enum _Placement>
inline constexpr data_placement_key::value_t<_Placement> data_placement;
inline constexpr auto data_placement_blocked =
    data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped =
    data_placement<data_placement_enum::striped>;

// Promises, which the code below has no need of.
struct contiguous_memory_key
    : __scythe::__property_key<__scythe::__property_key_id::__contiguous> {
  using value_t = property_value<contiguous_memory_key>;
};
inline constexpr contiguous_memory_key::value_t contiguous_memory;
struct full_group_key
    : __scythe::__property_key<__scythe::__property_key_id::__full_group> {
  using value_t = property_value<full_group_key>;
};
inline constexpr full_group_key::value_t full_group;

/// Calls `__move(element, position)` for each of a work-item's \p __values: a
/// span, a vec or a scalar.
template <class _Properties, class _Group, class _Values, class _Move>
void __move_block(const _Group &__group, _Values &__values, _Move __move) {
  constexpr bool __is_striped = _Properties::template __has<
      std::remove_const_t<decltype(data_placement_striped)>>;
  const std::size_t __id = __group.get_local_linear_id();
  sycl::group_barrier(__group);
  if constexpr (__scythe::__is_number<std::remove_const_t<_Values>>)
    __move(__values, __id);
  else
    for (std::size_t __i = 0; __i < __values.size(); ++__i)
      __move(__values[__i], __is_striped
                                ? __i * __group.get_local_linear_range() + __id
                                : __id * __values.size() + __i);
  sycl::group_barrier(__group);
}

template <class _Group, class _In, class _Values,
          class _Properties = empty_properties_t>
void group_load(_Group __group, _In __from, _Values &&__to, _Properties = {}) {
  __move_block<_Properties>(__group, __to, [&](auto &__value, std::size_t __i) {
    __value = __from[__i];
  });
}

template <class _Group, class _Values, class _Out,
          class _Properties = empty_properties_t>
void group_store(_Group __group, const _Values &__from, _Out __to,
                 _Properties = {}) {
  __move_block<_Properties>(
      __group, __from,
      [&](const auto &__value, std::size_t __i) { __to[__i] = __value; });
}

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_GROUP_LOAD_STORE_HPP
