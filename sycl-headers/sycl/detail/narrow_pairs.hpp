//===- narrow_pairs.hpp - Two 16-bit floats at a time -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A GPU keeps two 16-bit floats in a register, and has instructions that work
/// on both. LLVM splits them again for a chip that lacks one.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_NARROW_PAIRS_HPP
#define __SCYTHE_SYCL_DETAIL_NARROW_PAIRS_HPP

#include <sycl/detail/narrow_float.hpp>

namespace __scythe {

#ifdef __SCYTHE_GPU_PASS
/// Whether the container \p _V is computed by __map_pairs.
template <class _V>
inline constexpr bool __has_pairs =
    __is_narrow_float<typename _V::value_type> && _V::size() > 1;

/// The elements of a container \p _V. An odd one is paired with zero.
template <class _V> struct __pairs {
  using __element = typename _V::value_type;
  using __pair =
      typename __element::__native __attribute__((__ext_vector_type__(2)));
  static constexpr std::size_t __count = (_V::size() + 1) / 2;
  static constexpr std::size_t __bytes = _V::size() * sizeof(__element);

  __pairs() = default;
  explicit __pairs(const _V &__from) {
    __builtin_memcpy(__at, &__from, __bytes);
  }
  __pair __at[__count] = {};
};

/// Applies \p __function to each pair of elements of some \p _V.
template <class _V, class _Function, class... _Vs>
_V __map_pairs(_Function __function, const _Vs &...__args) {
  return [&](const auto &...__in) {
    __pairs<_V> __out;
    for (std::size_t __i = 0; __i < __out.__count; ++__i)
      __out.__at[__i] = __function(__in.__at[__i]...);
    _V __result;
    __builtin_memcpy(static_cast<void *>(&__result), __out.__at, __out.__bytes);
    return __result;
  }(__pairs<_V>(__args)...);
}
#else
template <class _V> inline constexpr bool __has_pairs = false;
template <class _V, class _Function, class... _Vs>
_V __map_pairs(_Function, const _Vs &...);
#endif

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_NARROW_PAIRS_HPP
