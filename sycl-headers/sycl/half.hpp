//===- half.hpp - The IEEE 754 binary16 type --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_HALF_HPP
#define __SCYTHE_SYCL_HALF_HPP

#include <cstdint>
#include <sycl/detail/narrow_float.hpp>

__SCYTHE_BEGIN_SYCL

class half : __scythe::__narrow_float<half, /*_Widens=*/true> {
public:
  half() = default;
  constexpr half(float __value) noexcept
      : __value_(static_cast<_Float16>(__value)) {}
  template <class _T, __scythe::__require<__scythe::__is_narrow_float<_T>> = 0>
  constexpr half(_T __value) noexcept : half(static_cast<float>(__value)) {}
  constexpr operator float() const noexcept {
    return static_cast<float>(__value_);
  }

  using __native = _Float16;
  static constexpr half __from_bits(std::uint16_t __bits) noexcept {
    return __builtin_bit_cast(half, __bits);
  }
  constexpr std::uint16_t __bits() const noexcept {
    return __builtin_bit_cast(std::uint16_t, __value_);
  }

private:
  _Float16 __value_;
};

__SCYTHE_END_SYCL

template <>
inline constexpr bool __scythe::__is_narrow_float<sycl::half> = true;

template <>
class std::numeric_limits<sycl::half>
    : public __scythe::__narrow_limits<sycl::half, 11> {};

template <> struct std::hash<sycl::half> : std::hash<float> {};

#endif // __SCYTHE_SYCL_HALF_HPP
