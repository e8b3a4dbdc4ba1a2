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
#else
template <class _T, class _Op> inline constexpr bool __has_warp_reduce = false;
template <class _Op, class _T> _T __warp_reduce(_T);
#endif

#undef __SCYTHE_HAS_WARP_REDUCE

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_WARP_REDUCE_HPP
