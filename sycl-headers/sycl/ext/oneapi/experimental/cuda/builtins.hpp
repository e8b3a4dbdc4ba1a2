//===- builtins.hpp - Loads of read-only data -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_CUDA_BUILTINS_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_CUDA_BUILTINS_HPP

#include <sycl/detail/namespace.hpp>

namespace sycl::ext::oneapi::experimental::cuda {

/// The kernel must not write to \p __from.
template <class _T> _T ldg(const _T *__from) {
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
  using _Words = int __attribute__((__ext_vector_type__(4)));
  if constexpr (sizeof(_T) == 4 && alignof(_T) == 4)
    return __builtin_bit_cast(
        _T, __nvvm_ldg_i(reinterpret_cast<const int *>(__from)));
  if constexpr (sizeof(_T) == 8 && alignof(_T) == 8)
    return __builtin_bit_cast(
        _T, __nvvm_ldg_ll(reinterpret_cast<const long long *>(__from)));
  if constexpr (sizeof(_T) == 16 && alignof(_T) == 16)
    return __builtin_bit_cast(
        _T, __nvvm_ldg_i4(reinterpret_cast<const _Words *>(__from)));
#endif
  return *__from;
}

} // namespace sycl::ext::oneapi::experimental::cuda

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_CUDA_BUILTINS_HPP
