//===- bfloat16.hpp - The upper half of a float -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_HPP

#include <cstdint>
#include <sycl/detail/narrow_float.hpp>

namespace sycl::ext::oneapi {

class bfloat16 : __scythe::__narrow_float<bfloat16, /*_Widens=*/false> {
public:
  bfloat16() = default;
  constexpr bfloat16(float __value) noexcept : __bits_(__round(__value)) {}
  template <class _T, __scythe::__require<__scythe::__is_narrow_float<_T>> = 0>
  constexpr bfloat16(_T __value) noexcept : __bits_(__round(__value)) {}
  constexpr operator float() const noexcept {
#ifdef __SCYTHE_GPU_PASS
    return static_cast<float>(__builtin_bit_cast(__native, __bits_));
#else
    return __builtin_bit_cast(float, std::uint32_t{__bits_} << 16);
#endif
  }

#ifdef __SCYTHE_GPU_PASS
  using __native = __bf16;
#endif
  static constexpr bfloat16 __from_bits(std::uint16_t __bits) noexcept {
    return __builtin_bit_cast(bfloat16, __bits);
  }
  constexpr std::uint16_t __bits() const noexcept { return __bits_; }

private:
  /// To nearest, ties to even.
  static constexpr std::uint16_t __round(float __value) noexcept {
#ifdef __SCYTHE_GPU_PASS
    return __builtin_bit_cast(std::uint16_t, static_cast<__native>(__value));
#else
    const auto __wide = __builtin_bit_cast(std::uint32_t, __value);
    const bool __is_nan = (__wide & 0x7fffffff) > 0x7f800000;
    return static_cast<std::uint16_t>(
        (__is_nan ? __wide | 0x400000 : __wide + 0x7fff + (__wide >> 16 & 1)) >>
        16);
#endif
  }

  std::uint16_t __bits_;
};

} // namespace sycl::ext::oneapi

template <>
inline constexpr bool __scythe::__is_narrow_float<sycl::ext::oneapi::bfloat16> =
    true;

template <>
class std::numeric_limits<sycl::ext::oneapi::bfloat16>
    : public __scythe::__narrow_limits<sycl::ext::oneapi::bfloat16, 8> {};

template <> struct std::hash<sycl::ext::oneapi::bfloat16> : std::hash<float> {};

#endif // __SCYTHE_SYCL_EXT_ONEAPI_BFLOAT16_HPP
