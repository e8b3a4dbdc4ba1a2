//===- group_functions.hpp - Barriers, broadcasts and shuffles --*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_GROUP_FUNCTIONS_HPP
#define __SCYTHE_SYCL_GROUP_FUNCTIONS_HPP

#include <sycl/detail/collectives.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T> struct is_group : std::false_type {};
template <int _Dims> struct is_group<group<_Dims>> : std::true_type {};
template <> struct is_group<sub_group> : std::true_type {};
template <> struct is_group<__scythe::__group_of_one> : std::true_type {};
template <class _T> inline constexpr bool is_group_v = is_group<_T>::value;

__SCYTHE_END_SYCL

namespace __scythe {

template <class _Group>
using __require_group = __require<sycl::is_group_v<std::decay_t<_Group>>>;

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _Group, __scythe::__require_group<_Group> = 0>
void group_barrier(_Group) {
  if constexpr (std::is_same_v<_Group, sub_group>)
    __scythe_sub_group_barrier();
  else if constexpr (_Group::fence_scope == memory_scope::work_group)
    __scythe_work_group_barrier();
}
template <class _Group, __scythe::__require_group<_Group> = 0>
void group_barrier(_Group __group, memory_scope __scope) {
  const bool __is_wider = __scope > _Group::fence_scope;
  if (__is_wider)
    atomic_fence(memory_order::release, __scope);
  sycl::group_barrier(__group);
  if (__is_wider)
    atomic_fence(memory_order::acquire, __scope);
}

template <class _Group, class _T, __scythe::__require_group<_Group> = 0>
_T group_broadcast(_Group __group, _T __value,
                   typename _Group::linear_id_type __source = 0) {
  __scythe::__order_memory(__group);
  return __scythe::__broadcast(__group, __value, __source);
}
template <class _Group, class _T, __scythe::__require_group<_Group> = 0>
_T group_broadcast(_Group __group, _T __value,
                   typename _Group::id_type __source) {
  return sycl::group_broadcast(
      __group, __value,
      static_cast<typename _Group::linear_id_type>(
          __scythe::__linearize(__source, __group.get_local_range())));
}

#define __SCYTHE_SHUFFLE(name, member, parameter)                              \
  template <class _Group, class _T, __scythe::__require_group<_Group> = 0>     \
  _T name(_Group __group, _T __value, typename _Group::parameter) {            \
    static_assert(std::is_same_v<_Group, sub_group>,                           \
                  #name " takes a sub_group");                                 \
    __scythe::__order_memory(__group);                                         \
    return __group.member(__value, __which);                                   \
  }
__SCYTHE_SHUFFLE(shift_group_left, shuffle_down, linear_id_type __which = 1)
__SCYTHE_SHUFFLE(shift_group_right, shuffle_up, linear_id_type __which = 1)
__SCYTHE_SHUFFLE(permute_group_by_xor, shuffle_xor, linear_id_type __which)
__SCYTHE_SHUFFLE(select_from_group, shuffle, id_type __which)
#undef __SCYTHE_SHUFFLE

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_GROUP_FUNCTIONS_HPP
