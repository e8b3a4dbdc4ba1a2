//===- collectives.hpp - Reductions and scans of a group --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A sub-group combines its values by shuffles. A work-group then combines the
/// results of its sub-groups through local memory.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_COLLECTIVES_HPP
#define __SCYTHE_SYCL_DETAIL_COLLECTIVES_HPP

#include <new>
#include <sycl/detail/group_instructions.hpp>
#include <sycl/detail/warp_reduce.hpp>
#include <sycl/nd_item.hpp>

namespace __scythe {

template <int _Dims>
sycl::sub_group __sub_group_of(const sycl::group<_Dims> &) {
  return __this_nd_item<_Dims>().get_sub_group();
}
inline sycl::sub_group __sub_group_of(sycl::sub_group __group) {
  return __group;
}

/// Makes a function of \p _Group a synchronization point, as SYCL's all are.
/// Those of a work-group hold barriers anyway.
template <class _Group> void __order_memory(const _Group &) {
  if constexpr (std::is_same_v<_Group, sycl::sub_group>)
    __scythe_sub_group_order();
}

/// The result is complete in lane 0 only.
template <class _T, class _Op>
_T __reduce_to_leader(sycl::sub_group __group, _T __value, const _Op &__op) {
  if constexpr (__has_warp_reduce<_T, _Op>)
    return __scythe::__warp_reduce<_Op>(__value);
  const unsigned __lane = __group.get_local_linear_id();
  const unsigned __size = __group.get_local_linear_range();
  const unsigned __full = __scythe_sub_group_max_size();
#ifdef __SPIR__
  // On a CPU, joining the two tests costs more than the lanes' own test.
  constexpr bool __skips_test = false;
#else
  const bool __skips_test = __size == __full;
#endif
  for (unsigned __step = 1; __step < __full; __step *= 2) {
    const _T __other = __group.shuffle_xor(__value, __step);
    if (__skips_test || (__lane ^ __step) < __size)
      __value = static_cast<_T>(__op(__value, __other));
  }
  return __value;
}

template <class _T, class _Op>
_T __inclusive_scan(sycl::sub_group __group, _T __value, const _Op &__op) {
  __SCYTHE_IF_INSTRUCTION(
      sycl::sub_group,
      __scythe::__by_instruction<__group_result::__inclusive_scan, _Op>(
          __group, __value))
  const unsigned __lane = __group.get_local_linear_id();
  for (unsigned __step = 1; __step < __scythe_sub_group_max_size();
       __step *= 2) {
    const _T __earlier = __group.shuffle_up(__value, __step);
    if (__lane >= __step)
      __value = static_cast<_T>(__op(__earlier, __value));
  }
  return __value;
}

#ifdef __SCYTHE_GPU_PASS
/// Combines up to 32 values from memory, in the same order in every work-item.
template <class _T, class _Op>
_T __combine_slots(const _T *__slots, unsigned __count, const _Op &__op) {
  _T __result = __slots[0];
  const auto __take = [&](unsigned __i) {
    __result = static_cast<_T>(__op(__result, __slots[__i]));
  };
  // The usual sizes need no test between their loads, which then become wide.
  if (sizeof(_T) <= 8 && __count != 0 && __count % 4 == 0) {
    __take(1), __take(2), __take(3);
#pragma clang loop unroll(disable)
    for (unsigned __i = 4; __i < __count; __i += 4)
      __take(__i), __take(__i + 1), __take(__i + 2), __take(__i + 3);
    return __result;
  }
#pragma clang loop unroll(disable)
  for (unsigned __i = 1; __i < __count; ++__i)
    __take(__i);
  return __result;
}
#endif

/// Combines the \p __value that lane \p __source holds in each of the first
/// \p __count sub-groups. The result is unspecified if that is none. The whole
/// work-group calls this.
template <class _T, class _Op>
_T __combine_sub_groups(sycl::sub_group __group, _T __value, unsigned __source,
                        unsigned __count, const _Op &__op) {
  // One round serves 1024 work-items, unless sub-groups are narrow.
  constexpr unsigned __round = 32;
  _T *__slots = __group_storage<_T, __round>();
  const unsigned __self = __group.get_group_linear_id();
  if constexpr (__has_warp_reduce<_T, _Op>) {
    if (__group.get_local_linear_id() == __source)
      __slots[__self] = __value;
    __scythe_work_group_barrier();
    __value = __scythe::__warp_reduce<_Op>(__group, __slots, __count);
    __scythe_release_local_memory(__slots);
    return __value;
  }
#ifdef __SCYTHE_GPU_PASS
  // A GPU's sub-groups are so wide that one round serves.
  if (__group.get_local_linear_id() == __source)
    ::new (static_cast<void *>(__slots + __self)) _T(__value);
  __scythe_work_group_barrier();
  __value = __scythe::__combine_slots(__slots, __count, __op);
  __scythe_release_local_memory(__slots);
  return __value;
#else
  _T __result = __value;
  for (unsigned __first = 0;; __first += __round) {
    if (__group.get_local_linear_id() == __source && __self - __first < __round)
      ::new (static_cast<void *>(__slots + (__self - __first))) _T(__value);
    __scythe_work_group_barrier();
    const unsigned __end =
        __count < __first + __round ? __count : __first + __round;
    if (__first == 0)
      __result = __slots[0];
    for (unsigned __i = __first ? __first : 1; __i < __end; ++__i)
      __result = static_cast<_T>(__op(__result, __slots[__i - __first]));
    if (__scythe_sub_group_max_size() >= __round ||
        __first + __round >= __group.get_group_linear_range())
      break;
    __scythe_work_group_barrier();
  }
  __scythe_release_local_memory(__slots);
  return __result;
#endif
}

template <class _T, class _Op>
_T __reduce_group(sycl::sub_group __group, _T __value, const _Op &__op) {
  __SCYTHE_IF_INSTRUCTION(
      sycl::sub_group,
      __scythe::__by_instruction<__group_result::__reduce, _Op>(__group,
                                                                __value))
  return __scythe::__shuffle(
      __scythe::__reduce_to_leader(__group, __value, __op), 0);
}
template <int _Dims, class _T, class _Op>
_T __reduce_group(const sycl::group<_Dims> &__group, _T __value,
                  const _Op &__op) {
  __SCYTHE_IF_INSTRUCTION(
      sycl::group<_Dims>,
      __scythe::__by_instruction<__group_result::__reduce, _Op>(__group,
                                                                __value))
  const sycl::sub_group __part = __sub_group_of(__group);
  return __scythe::__combine_sub_groups(
      __part, __scythe::__reduce_to_leader(__part, __value, __op), 0,
      __part.get_group_linear_range(), __op);
}

/// \p __rest with the results of all earlier sub-groups put before it, given
/// each sub-group's own scan.
template <int _Dims, class _T, class _Op>
_T __after_earlier_sub_groups(const sycl::group<_Dims> &__group, _T __scan,
                              _T __rest, const _Op &__op) {
  const sycl::sub_group __part = __sub_group_of(__group);
  const unsigned __earlier = __part.get_group_linear_id();
  const _T __prefix = __scythe::__combine_sub_groups(
      __part, __scan, __part.get_local_linear_range() - 1, __earlier, __op);
  return __earlier ? static_cast<_T>(__op(__prefix, __rest)) : __rest;
}

template <int _Dims, class _T, class _Op>
_T __inclusive_scan(const sycl::group<_Dims> &__group, _T __value,
                    const _Op &__op) {
  __SCYTHE_IF_INSTRUCTION(
      sycl::group<_Dims>,
      __scythe::__by_instruction<__group_result::__inclusive_scan, _Op>(
          __group, __value))
  __value = __scythe::__inclusive_scan(__sub_group_of(__group), __value, __op);
  return __scythe::__after_earlier_sub_groups(__group, __value, __value, __op);
}

template <class _Group, class _T, class _Op>
_T __exclusive_scan(const _Group &__group, _T __value, _T __init,
                    const _Op &__op) {
  __SCYTHE_IF_INSTRUCTION(
      _Group,
      __op(__init,
           __scythe::__by_instruction<__group_result::__exclusive_scan, _Op>(
               __group, __value)))
  const sycl::sub_group __part = __sub_group_of(__group);
  const _T __scan = __scythe::__inclusive_scan(__part, __value, __op);
  const _T __earlier = __part.shuffle_up(__scan, 1);
  if (!__part.leader())
    __init = static_cast<_T>(__op(__init, __earlier));
  if constexpr (std::is_same_v<_Group, sycl::sub_group>)
    return __init;
  else
    return __scythe::__after_earlier_sub_groups(__group, __scan, __init, __op);
}

template <class _T>
_T __broadcast(sycl::sub_group, _T __value, unsigned __source) {
  return __scythe::__shuffle(__value, __source);
}
template <int _Dims, class _T>
_T __broadcast(const sycl::group<_Dims> &__group, _T __value,
               std::size_t __source) {
  _T *__slot = __group_storage<_T>();
  if (__group.get_local_linear_id() == __source)
    ::new (static_cast<void *>(__slot)) _T(__value);
  __scythe_work_group_barrier();
  const _T __result = *__slot;
  __scythe_release_local_memory(__slot);
  return __result;
}

inline bool __any(sycl::sub_group, bool __holds) {
  return __scythe_sub_group_ballot(__holds) != 0;
}
template <int _Dims>
bool __any(const sycl::group<_Dims> &__group, bool __holds) {
  const sycl::sub_group __part = __sub_group_of(__group);
  return __combine_sub_groups(__part, int{__any(__part, __holds)}, 0,
                              __part.get_group_linear_range(),
                              [](int __x, int __y) { return __x | __y; });
}

struct __group_of_one {
  using id_type = sycl::id<1>;
  using range_type = sycl::range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr auto fence_scope = sycl::memory_scope::sub_group;

  id_type get_group_id() const { return 0; }
  id_type get_local_id() const { return 0; }
  range_type get_group_range() const { return 1; }
  range_type get_local_range() const { return 1; }
  linear_id_type get_group_linear_id() const { return 0; }
  linear_id_type get_local_linear_id() const { return 0; }
  linear_id_type get_group_linear_range() const { return 1; }
  linear_id_type get_local_linear_range() const { return 1; }
  bool leader() const { return true; }
};

template <class _T, class _Op>
_T __reduce_group(__group_of_one, _T __value, const _Op &) {
  return __value;
}
template <class _T, class _Op>
_T __inclusive_scan(__group_of_one, _T __value, const _Op &) {
  return __value;
}
template <class _T, class _Op>
_T __exclusive_scan(__group_of_one, _T, _T __init, const _Op &) {
  return __init;
}
template <class _T> _T __broadcast(__group_of_one, _T __value, unsigned) {
  return __value;
}
inline bool __any(__group_of_one, bool __holds) { return __holds; }

} // namespace __scythe

#undef __SCYTHE_IF_INSTRUCTION

#endif // __SCYTHE_SYCL_DETAIL_COLLECTIVES_HPP
