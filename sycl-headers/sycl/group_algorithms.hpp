//===- group_algorithms.hpp - Votes, reductions and scans -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The over_group forms combine one value from each work-item. The joint forms
/// share a range of memory among the work-items.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_GROUP_ALGORITHMS_HPP
#define __SCYTHE_SYCL_GROUP_ALGORITHMS_HPP

#include <iterator>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>

namespace __scythe {

template <class _Pointer>
using __pointee =
    std::remove_cv_t<typename std::iterator_traits<_Pointer>::value_type>;

/// Knows std::complex and the extension's, without including either.
template <class _T, class = void> inline constexpr bool __is_complex = false;
template <class _T>
inline constexpr bool __is_complex<
    _T,
    std::void_t<decltype(std::declval<_T>().imag()), typename _T::value_type>> =
    __is_floating<typename _T::value_type>;

template <class _Op, class _T> constexpr _T __required_identity() {
  if constexpr (__is_complex<_T> &&
                __is_operation<_Op, _T, sycl::plus, sycl::multiplies>) {
    return _T(__is_operation<_Op, _T, sycl::plus> ? 0 : 1);
  } else {
    static_assert(
        sycl::has_known_identity_v<_Op, _T>,
        "this operation has no known identity: pass an initial value");
    return sycl::known_identity_v<_Op, _T>;
  }
}

/// Scans a range one group's width at a time. If \p __has_init is false, the
/// scan must be inclusive.
template <bool _Inclusive, class _Group, class _In, class _Out, class _T,
          class _Op>
_Out __joint_scan(const _Group &__group, _In __first, _In __last, _Out __out,
                  _T __carry, bool __has_init, const _Op &__op) {
  sycl::group_barrier(__group);
  const std::ptrdiff_t __count = __last - __first;
  const std::ptrdiff_t __width = __group.get_local_linear_range();
  for (std::ptrdiff_t __base = 0; __base < __count; __base += __width) {
    const std::ptrdiff_t __i = __base + __group.get_local_linear_id();
    // Work-items past the end come last, so their values reach no result.
    const _T __value = __i < __count ? static_cast<_T>(__first[__i]) : __carry;
    _T __result = __carry, __total = __carry;
    if constexpr (_Inclusive) {
      __result = __scythe::__inclusive_scan(__group, __value, __op);
      if (__has_init || __base)
        __result = static_cast<_T>(__op(__carry, __result));
      __total = __result;
    } else {
      __result = __scythe::__exclusive_scan(__group, __value, __carry, __op);
      __total = static_cast<_T>(__op(__result, __value));
    }
    if (__i < __count)
      __out[__i] = __result;
    __carry = sycl::group_broadcast(__group, __total,
                                    __group.get_local_linear_range() - 1);
  }
  sycl::group_barrier(__group);
  return __out + __count;
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

#define __SCYTHE_ALGORITHM(...)                                                \
  template <class _Group, __VA_ARGS__, __scythe::__require_group<_Group> = 0>

// Each vote asks whether any work-item gives a certain answer.
#define __SCYTHE_VOTE(name, answer, if_found)                                  \
  template <class _Group, __scythe::__require_group<_Group> = 0>               \
  bool name##_group(_Group __group, bool __holds) {                            \
    __scythe::__order_memory(__group);                                         \
    return __scythe::__any(__group, __holds == answer) == if_found;            \
  }                                                                            \
  __SCYTHE_ALGORITHM(class _T, class _Predicate)                               \
  bool name##_group(_Group __group, _T __value, _Predicate __predicate) {      \
    return sycl::name##_group(__group,                                         \
                              static_cast<bool>(__predicate(__value)));        \
  }                                                                            \
  __SCYTHE_ALGORITHM(class _In, class _Predicate)                              \
  bool joint_##name(_Group __group, _In __first, _In __last,                   \
                    _Predicate __predicate) {                                  \
    sycl::group_barrier(__group);                                              \
    bool __found = false;                                                      \
    for (std::ptrdiff_t __i = __group.get_local_linear_id();                   \
         __i < __last - __first; __i += __group.get_local_linear_range())      \
      __found |= static_cast<bool>(__predicate(__first[__i])) == answer;       \
    return sycl::any_of_group(__group, __found) == if_found;                   \
  }
__SCYTHE_VOTE(any_of, true, true)
__SCYTHE_VOTE(all_of, false, false)
__SCYTHE_VOTE(none_of, true, false)
#undef __SCYTHE_VOTE

__SCYTHE_ALGORITHM(class _T, class _Op)
_T reduce_over_group(_Group __group, _T __value, _Op __op) {
  __scythe::__order_memory(__group);
  return __scythe::__reduce_group(__group, __value, __op);
}
__SCYTHE_ALGORITHM(class _V, class _T, class _Op)
_T reduce_over_group(_Group __group, _V __value, _T __init, _Op __op) {
  __scythe::__order_memory(__group);
  return static_cast<_T>(
      __op(__init,
           __scythe::__reduce_group(__group, static_cast<_T>(__value), __op)));
}

__SCYTHE_ALGORITHM(class _T, class _Op)
_T inclusive_scan_over_group(_Group __group, _T __value, _Op __op) {
  __scythe::__order_memory(__group);
  return __scythe::__inclusive_scan(__group, __value, __op);
}
__SCYTHE_ALGORITHM(class _V, class _Op, class _T)
_T inclusive_scan_over_group(_Group __group, _V __value, _Op __op, _T __init) {
  __scythe::__order_memory(__group);
  return static_cast<_T>(
      __op(__init, __scythe::__inclusive_scan(__group, static_cast<_T>(__value),
                                              __op)));
}

__SCYTHE_ALGORITHM(class _T, class _Op)
_T exclusive_scan_over_group(_Group __group, _T __value, _Op __op) {
  __scythe::__order_memory(__group);
  return __scythe::__exclusive_scan(
      __group, __value, __scythe::__required_identity<_Op, _T>(), __op);
}
__SCYTHE_ALGORITHM(class _V, class _T, class _Op)
_T exclusive_scan_over_group(_Group __group, _V __value, _T __init, _Op __op) {
  __scythe::__order_memory(__group);
  return __scythe::__exclusive_scan(__group, static_cast<_T>(__value), __init,
                                    __op);
}

__SCYTHE_ALGORITHM(class _In, class _T, class _Op)
_T joint_reduce(_Group __group, _In __first, _In __last, _T __init, _Op __op) {
  sycl::group_barrier(__group);
  _T __partial = __scythe::__required_identity<_Op, _T>();
  const auto __take = [&](std::ptrdiff_t __i) {
    __partial = static_cast<_T>(__op(__partial, static_cast<_T>(__first[__i])));
  };
  const std::ptrdiff_t __count = __last - __first;
  const std::ptrdiff_t __width = __group.get_local_linear_range();
  std::ptrdiff_t __i = __group.get_local_linear_id();
#ifdef __SCYTHE_GPU_PASS
  // A compiler would unroll the loop too, but count its turns by a division.
#pragma clang loop unroll(disable)
  for (; __i + 3 * __width < __count; __i += 4 * __width)
    __take(__i), __take(__i + __width), __take(__i + 2 * __width),
        __take(__i + 3 * __width);
#pragma clang loop unroll(disable)
#endif
  for (; __i < __count; __i += __width)
    __take(__i);
  return sycl::reduce_over_group(__group, __partial, __init, __op);
}
__SCYTHE_ALGORITHM(class _In, class _Op)
__scythe::__pointee<_In> joint_reduce(_Group __group, _In __first, _In __last,
                                      _Op __op) {
  return sycl::joint_reduce(
      __group, __first, __last,
      __scythe::__required_identity<_Op, __scythe::__pointee<_In>>(), __op);
}

__SCYTHE_ALGORITHM(class _In, class _Out, class _Op, class _T)
_Out joint_inclusive_scan(_Group __group, _In __first, _In __last, _Out __out,
                          _Op __op, _T __init) {
  return __scythe::__joint_scan<true>(__group, __first, __last, __out, __init,
                                      true, __op);
}
__SCYTHE_ALGORITHM(class _In, class _Out, class _Op)
_Out joint_inclusive_scan(_Group __group, _In __first, _In __last, _Out __out,
                          _Op __op) {
  return __scythe::__joint_scan<true>(__group, __first, __last, __out,
                                      __scythe::__pointee<_Out>(), false, __op);
}

__SCYTHE_ALGORITHM(class _In, class _Out, class _T, class _Op)
_Out joint_exclusive_scan(_Group __group, _In __first, _In __last, _Out __out,
                          _T __init, _Op __op) {
  return __scythe::__joint_scan<false>(__group, __first, __last, __out, __init,
                                       true, __op);
}
__SCYTHE_ALGORITHM(class _In, class _Out, class _Op)
_Out joint_exclusive_scan(_Group __group, _In __first, _In __last, _Out __out,
                          _Op __op) {
  return sycl::joint_exclusive_scan(
      __group, __first, __last, __out,
      __scythe::__required_identity<_Op, __scythe::__pointee<_Out>>(), __op);
}

#undef __SCYTHE_ALGORITHM

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_GROUP_ALGORITHMS_HPP
