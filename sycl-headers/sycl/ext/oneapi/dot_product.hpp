//===- dot_product.hpp - Dot products of four bytes -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_DOT_PRODUCT_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_DOT_PRODUCT_HPP

#include <sycl/vec.hpp>

#define SYCL_EXT_ONEAPI_DOT_ACCUMULATE 1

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
  for (int __i = 0; __i < 4; ++__i)
    __sum += __unpack(__x)[__i] * __unpack(__y)[__i];
  return __sum;
}

} // namespace sycl::ext::oneapi

#endif // __SCYTHE_SYCL_EXT_ONEAPI_DOT_PRODUCT_HPP
