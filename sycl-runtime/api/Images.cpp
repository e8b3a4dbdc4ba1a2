//===- Images.cpp - The layout of a sycl image ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"

using namespace scythe::runtime;
using Order = sycl::image_channel_order;
using Type = sycl::image_channel_type;

static unsigned channelsOf(Order Channels) {
  switch (Channels) {
  case Order::a:
  case Order::r:
  case Order::rx:
  case Order::intensity:
  case Order::luminance:
    return 1;
  case Order::rg:
  case Order::rgx:
  case Order::ra:
    return 2;
  case Order::rgb:
  case Order::rgbx:
    return 3;
  case Order::rgba:
  case Order::argb:
  case Order::bgra:
  case Order::abgr:
    return 4;
  }
  raise(errc::invalid, "an image was given no valid image_channel_order");
}

/// Of one channel, or of all that are packed.
static unsigned bytesOf(Type Channel) {
  switch (Channel) {
  case Type::snorm_int8:
  case Type::unorm_int8:
  case Type::signed_int8:
  case Type::unsigned_int8:
    return 1;
  case Type::snorm_int16:
  case Type::unorm_int16:
  case Type::unorm_short_565:
  case Type::unorm_short_555:
  case Type::signed_int16:
  case Type::unsigned_int16:
  case Type::fp16:
    return 2;
  case Type::unorm_int_101010:
  case Type::signed_int32:
  case Type::unsigned_int32:
  case Type::fp32:
    return 4;
  }
  raise(errc::invalid, "an image was given no valid image_channel_type");
}

static Word multiply(Word Count, Word Bytes) {
  if (__builtin_mul_overflow(Count, Bytes, &Bytes))
    raise(errc::invalid, "the size of an image does not fit in a size_t");
  return Bytes;
}

/// \p Pitch must leave room for \p Count parts of \p Bytes each.
static void settlePitch(Word &Pitch, const char *Name, Word Count, Word Bytes) {
  const Word Least = multiply(Count, Bytes);
  if (Pitch == 0)
    Pitch = Least;
  if (Pitch < Least || Pitch % Bytes != 0)
    raise(errc::invalid, std::string("the ") + Name + " pitch of an image is " +
                             std::to_string(Pitch) +
                             " bytes, but must be at least " +
                             std::to_string(Least) + " and a multiple of " +
                             std::to_string(Bytes));
}

Word scythe::runtime::layOutImage(__scythe_texels &Layout) {
  Layout.__channels = channelsOf(Layout.__order);
  const bool IsPacked = __scythe::__is_packed(Layout.__type);
  if (IsPacked && Layout.__channels != 3)
    raise(errc::invalid,
          "a packed image_channel_type needs the order rgb or rgbx");
  Layout.__texel_bytes =
      multiply(IsPacked ? 1 : Layout.__channels, bytesOf(Layout.__type));

  const auto [Width, Height, Depth] = Layout.__size;
  settlePitch(Layout.__row_pitch, "row", Width, Layout.__texel_bytes);
  settlePitch(Layout.__slice_pitch, "slice", Height, Layout.__row_pitch);
  return multiply(Depth, Layout.__slice_pitch) - Layout.__slice_pitch +
         (Height - 1) * Layout.__row_pitch + Width * Layout.__texel_bytes;
}

__scythe_status __scythe_image_lay_out(const Word *Range,
                                       __scythe_texels *Layout,
                                       Word *Extent) noexcept {
  return guarded([&] {
    // Kernels compute with a coordinate that is a little outside, in an int.
    constexpr Word Longest = 1 << 30;
    for (int D = 0; D < 3; ++D) {
      const Word Size = D < Layout->__dims ? Range[D] : 1;
      if (Size == 0 || Size > Longest)
        raise(errc::invalid, "an image has a range of " + std::to_string(Size) +
                                 " in dimension " + std::to_string(D) +
                                 ", but that must be from 1 to " +
                                 std::to_string(Longest));
      Layout->__size[D] = static_cast<int>(Size);
    }
    *Extent = layOutImage(*Layout);
  });
}
