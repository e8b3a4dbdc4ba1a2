//===- warp_reduce.hpp - NVIDIA's reduction instruction ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// From sm_80 on, one instruction combines a 32-bit integer from every lane of
/// a sub-group.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_WARP_REDUCE_HPP
#define __SCYTHE_SYCL_DETAIL_WARP_REDUCE_HPP

#include <sycl/functional.hpp>
#include <sycl/sub_group.hpp>

namespace __scythe {

#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
#if __has_builtin(__nvvm_redux_sync_add)
#define __SCYTHE_HAS_WARP_REDUCE
#endif
#endif

#ifdef __SCYTHE_HAS_WARP_REDUCE
template <class _T, class _Op>
inline constexpr bool __has_warp_reduce =
    std::is_integral_v<_T> && sizeof(_T) == 4 &&
    __is_operation<_Op, _T, sycl::plus, sycl::minimum, sycl::maximum,
                   sycl::bit_and, sycl::bit_or, sycl::bit_xor>;

/// Every lane gets the result.
template <class _Op, class _T> _T __warp_reduce(_T __value) {
  constexpr unsigned __all = ~0U;
  constexpr bool __is_signed_type = std::is_signed_v<_T>;
  if constexpr (__is_operation<_Op, _T, sycl::plus>)
    return __nvvm_redux_sync_add(__value, __all);
  else if constexpr (__is_operation<_Op, _T, sycl::bit_and>)
    return __nvvm_redux_sync_and(__value, __all);
  else if constexpr (__is_operation<_Op, _T, sycl::bit_or>)
    return __nvvm_redux_sync_or(__value, __all);
  else if constexpr (__is_operation<_Op, _T, sycl::bit_xor>)
    return __nvvm_redux_sync_xor(__value, __all);
  else if constexpr (__is_operation<_Op, _T, sycl::minimum>)
    return __is_signed_type ? __nvvm_redux_sync_min(__value, __all)
                            : __nvvm_redux_sync_umin(__value, __all);
  else
    return __is_signed_type ? __nvvm_redux_sync_max(__value, __all)
                            : __nvvm_redux_sync_umax(__value, __all);
}

/// Combines up to 32 values from memory.
template <class _Op, class _T>
_T __warp_reduce(sycl::sub_group __group, const _T *__values,
                 unsigned __count) {
  const unsigned __lane = __group.get_local_linear_id();
  _T __share =
      __lane < __count ? __values[__lane] : sycl::known_identity_v<_Op, _T>;
  // The leader of a short sub-group stands in for the lanes that it lacks.
  const unsigned __size = __group.get_local_linear_range();
  if (__builtin_expect(__size < __count, false) && __lane == 0) {
#pragma clang loop unroll(disable)
    for (unsigned __i = __size; __i < __count; ++__i)
      __share = _Op()(__share, __values[__i]);
  }
  return __scythe::__warp_reduce<_Op>(__share);
}
#else
template <class _T, class _Op> inline constexpr bool __has_warp_reduce = false;
template <class _Op, class _T> _T __warp_reduce(_T);
template <class _Op, class _T>
_T __warp_reduce(sycl::sub_group, const _T *, unsigned);
#endif

#undef __SCYTHE_HAS_WARP_REDUCE

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_WARP_REDUCE_HPP
