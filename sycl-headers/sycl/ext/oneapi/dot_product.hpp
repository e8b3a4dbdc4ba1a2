//===- dot_product.hpp - Dot products of four bytes -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_DOT_PRODUCT_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_DOT_PRODUCT_HPP

#include <sycl/vec.hpp>

#if defined(__SYCL_CUDA_ARCH__) && __SYCL_CUDA_ARCH__ >= 610
namespace __scythe {
// Clang has no builtins for these. The types choose the signs.
#define __SCYTHE_DP4A(left, right, signs)                                      \
  [[clang::noconvergent]] int __dp4a(left, right,                              \
                                     int) __asm__("llvm.nvvm.idp4a." signs);
__SCYTHE_DP4A(int, int, "s.s")
__SCYTHE_DP4A(int, unsigned, "s.u")
__SCYTHE_DP4A(unsigned, int, "u.s")
__SCYTHE_DP4A(unsigned, unsigned, "u.u")
#undef __SCYTHE_DP4A

template <class _Bytes> auto __pack(const _Bytes &__bytes) {
  using _Byte = typename _Bytes::value_type;
  return __builtin_bit_cast(
      std::conditional_t<std::is_signed_v<_Byte>, int, unsigned>,
      sycl::vec<_Byte, 4>(__bytes));
}
} // namespace __scythe
#define __SCYTHE_HAS_DP4A
#endif

namespace sycl::ext::oneapi {

/// Each side is a vec of four bytes, or a 32-bit integer that packs them.
template <class _X, class _Y>
std::int32_t dot_acc(_X __x, _Y __y, std::int32_t __sum) {
  const auto __unpack = [](auto __packed) {
    using _Packed = decltype(__packed);
    if constexpr (std::is_integral_v<_Packed>)
      return __builtin_bit_cast(
          std::conditional_t<std::is_signed_v<_Packed>, char4, uchar4>,
          __packed);
    else
      return __packed;
  };
#ifdef __SCYTHE_HAS_DP4A
  return __scythe::__dp4a(__scythe::__pack(__unpack(__x)),
                          __scythe::__pack(__unpack(__y)), __sum);
#else
  for (int __i = 0; __i < 4; ++__i)
    __sum += __unpack(__x)[__i] * __unpack(__y)[__i];
  return __sum;
#endif
}

} // namespace sycl::ext::oneapi

#undef __SCYTHE_HAS_DP4A

#endif // __SCYTHE_SYCL_EXT_ONEAPI_DOT_PRODUCT_HPP
