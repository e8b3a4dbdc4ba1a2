//===- enums.hpp - Formats and sampling modes of images ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_ENUMS_HPP
#define __SCYTHE_SYCL_IMAGE_ENUMS_HPP

#include <sycl/detail/namespace.hpp>

__SCYTHE_BEGIN_SYCL

// The names with "b32g32" and "b16g16" are the specification's. Their channels
// are in the order red, green, blue, alpha.
enum class image_format {
  r8g8b8a8_unorm,
  r16g16b16a16_unorm,
  r8g8b8a8_sint,
  r16g16b16a16_sint,
  r32b32g32a32_sint,
  r8g8b8a8_uint,
  r16g16b16a16_uint,
  r32b32g32a32_uint,
  r16b16g16a16_sfloat,
  r32g32b32a32_sfloat,
  b8g8r8a8_unorm
};

enum class image_target { device, host_task };

enum class addressing_mode : unsigned char {
  mirrored_repeat,
  repeat,
  clamp_to_edge,
  clamp,
  none
};
enum class filtering_mode : unsigned char { nearest, linear };
enum class coordinate_normalization_mode : unsigned char {
  normalized,
  unnormalized
};

struct image_sampler {
  addressing_mode addressing;
  coordinate_normalization_mode coordinate;
  filtering_mode filtering;
};

// SYCL 1.2.1

enum class image_channel_order : unsigned char {
  a,
  r,
  rx,
  rg,
  rgx,
  ra,
  rgb,
  rgbx,
  rgba,
  argb,
  bgra,
  intensity,
  luminance,
  abgr
};

enum class image_channel_type : unsigned char {
  snorm_int8,
  snorm_int16,
  unorm_int8,
  unorm_int16,
  unorm_short_565,
  unorm_short_555,
  unorm_int_101010,
  signed_int8,
  signed_int16,
  signed_int32,
  unsigned_int8,
  unsigned_int16,
  unsigned_int32,
  fp16,
  fp32
};

__SCYTHE_END_SYCL

namespace __scythe {

constexpr bool __holds_integers(sycl::image_channel_type __type) {
  return __type >= sycl::image_channel_type::signed_int8 &&
         __type <= sycl::image_channel_type::unsigned_int32;
}

/// Whether three channels share one number.
constexpr bool __is_packed(sycl::image_channel_type __type) {
  return __type >= sycl::image_channel_type::unorm_short_565 &&
         __type <= sycl::image_channel_type::unorm_int_101010;
}

/// A number that differs if any of the modes does.
constexpr unsigned __key_of(sycl::image_sampler __modes) {
  return unsigned(__modes.addressing) << 2 | unsigned(__modes.coordinate) << 1 |
         unsigned(__modes.filtering);
}

/// What stands for the modes whose results SYCL leaves undefined.
constexpr sycl::addressing_mode __addressing_of(sycl::image_sampler __modes) {
  using sycl::addressing_mode;
  const bool __is_defined =
      __modes.addressing == addressing_mode::clamp ||
      (__modes.addressing != addressing_mode::none &&
       __modes.coordinate == sycl::coordinate_normalization_mode::normalized);
  return __is_defined ? __modes.addressing : addressing_mode::clamp_to_edge;
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_IMAGE_ENUMS_HPP
