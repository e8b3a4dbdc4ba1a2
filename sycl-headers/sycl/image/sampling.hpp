//===- sampling.hpp - Addressing and filtering ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The rules are those of OpenCL, under "Image Addressing and Filtering".
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_SAMPLING_HPP
#define __SCYTHE_SYCL_IMAGE_SAMPLING_HPP

#include <sycl/image/texels.hpp>

namespace __scythe {

constexpr int __clamp_index(int __index, int __size) {
  return __index < 0 ? 0 : __index >= __size ? __size - 1 : __index;
}

/// The two elements that a coordinate lies between along one axis. Only the
/// border is outside the image.
struct __taps {
  __taps() = default;
  __taps(float __at, int __size, sycl::image_sampler __modes, bool __blends) {
    using sycl::addressing_mode;
    const addressing_mode __addressing = __addressing_of(__modes);
    const auto __length = static_cast<float>(__size);
    if (__addressing == addressing_mode::repeat)
      __at -= __builtin_floorf(__at);
    else if (__addressing == addressing_mode::mirrored_repeat)
      __at = __builtin_fabsf(__at - 2 * __builtin_rintf(0.5f * __at));
    if (__modes.coordinate == sycl::coordinate_normalization_mode::normalized)
      __at *= __length;
    if (__blends)
      __at -= 0.5f;
    // Nothing changes further out, and an int could not hold it.
    __at = __builtin_fminf(__builtin_fmaxf(__at, -2), __length + 1);
    const float __whole = __builtin_floorf(__at);
    __weight = __blends ? __at - __whole : 0;
    __low = static_cast<int>(__whole);
    __high = __low + 1;
    if (__addressing == addressing_mode::repeat) {
      __low += __low < 0 ? __size : __low >= __size ? -__size : 0;
      __high -= __high >= __size ? __size : 0;
    }
    if (__addressing != addressing_mode::clamp) {
      __low = __clamp_index(__low, __size);
      __high = __clamp_index(__high, __size);
    }
  }

  int __low = 0, __high = 0;
  /// Of \c __high.
  float __weight = 0;
};

/// Gives channels in the order of memory. Integers are never blended.
template <class _T, int _Dims>
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
// It serves only what textures cannot.
__attribute__((__noinline__))
#endif
__color<_T> __sample_memory(void *__first, __scythe_texels __layout,
                            __color<float> __at, sycl::image_sampler __modes) {
  const bool __blends = !std::is_integral_v<_T> &&
                        __modes.filtering == sycl::filtering_mode::linear;
  const auto __axis = [&](int __d) {
    return __d < _Dims
               ? __taps(__at[__d], __layout.__size[__d], __modes, __blends)
               : __taps();
  };
  const __taps __x = __axis(0), __y = __axis(1), __z = __axis(2);
  // Adding to it keeps the sign of a zero.
  __color<_T> __sum(static_cast<_T>(-0.0f));
  for (int __corner = 0; __corner < (__blends ? 1 << _Dims : 1); ++__corner) {
    float __weight = 1;
    bool __is_inside = true;
    const auto __pick = [&](const __taps &__along, int __d) {
      if (__d >= _Dims)
        return 0;
      const bool __is_high = __corner >> __d & 1;
      const int __wanted = __is_high ? __along.__high : __along.__low;
      const int __index = __clamp_index(__wanted, __layout.__size[__d]);
      __weight *= __is_high ? __along.__weight : 1 - __along.__weight;
      __is_inside &= __index == __wanted;
      return __index;
    };
    const __color<int> __index{__pick(__x, 0), __pick(__y, 1), __pick(__z, 2),
                               0};
    const __color<_T> __texel = __load_texel<_T>(
        __texel_at<_Dims>(__first, __layout, __index), __layout);
    for (int __c = 0; __c < 4; ++__c)
      __sum[__c] +=
          static_cast<_T>(__weight) * (__is_inside ? __texel[__c] : 0);
  }
  return __sum;
}

#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
/// The same through a texture object, which knows the modes.
template <class _T, int _Dims>
__color<_T> __sample_texture(__scythe_word __texture, __color<float> __at) {
  _T __r, __g, __b, __a;
#define __SCYTHE_TEX(shape, type, out, coordinates)                            \
  __asm__("tex." shape ".v4." type ".f32 {%0, %1, %2, %3}, [%4, {" coordinates \
          "}];"                                                                \
          : out(__r), out(__g), out(__b), out(__a)                             \
          : "l"(__texture), "f"(__at[0]), "f"(__at[1]), "f"(__at[2]))
#define __SCYTHE_TEX_OF(type, out)                                             \
  if constexpr (_Dims == 1)                                                    \
    __SCYTHE_TEX("1d", type, out, "%5");                                       \
  else if constexpr (_Dims == 2)                                               \
    __SCYTHE_TEX("2d", type, out, "%5, %6");                                   \
  else                                                                         \
    __SCYTHE_TEX("3d", type, out, "%5, %6, %7, %7")
  if constexpr (std::is_integral_v<_T>) {
    __SCYTHE_TEX_OF("u32", "=r");
  } else {
    __SCYTHE_TEX_OF("f32", "=f");
  }
#undef __SCYTHE_TEX_OF
#undef __SCYTHE_TEX
  return {__r, __g, __b, __a};
}
#endif

} // namespace __scythe

#endif // __SCYTHE_SYCL_IMAGE_SAMPLING_HPP
