//===- texels.hpp - Reading and writing image elements ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The conversions are those of OpenCL. An image's format is known only at run
/// time, but is the same for all work-items.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_TEXELS_HPP
#define __SCYTHE_SYCL_IMAGE_TEXELS_HPP

#include <scythe/runtime_api.h>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/vec.hpp>

namespace __scythe {

template <class _T> using __color = sycl::vec<_T, 4>;

template <class _T>
__SCYTHE_MARK("needs_no_aspect")
_T __from_half(std::uint16_t __bits) {
  return sycl::half::__from_bits(__bits);
}
template <class _T>
__SCYTHE_MARK("needs_no_aspect")
std::uint16_t __to_half(_T __value) {
  return sycl::half(__value).__bits();
}

/// Calls \p __action with zero of the type that stores an integer channel.
template <class _Action>
auto __with_integer_type(sycl::image_channel_type __type, _Action __action) {
  switch (__type) {
  case sycl::image_channel_type::signed_int8:
    return __action(std::int8_t());
  case sycl::image_channel_type::signed_int16:
    return __action(std::int16_t());
  case sycl::image_channel_type::unsigned_int8:
    return __action(std::uint8_t());
  case sycl::image_channel_type::unsigned_int16:
    return __action(std::uint16_t());
  default:
    return __action(std::uint32_t());
  }
}

/// The same for a channel whose largest value stands for 1.
template <class _Action>
auto __with_normalized_type(sycl::image_channel_type __type, _Action __action) {
  switch (__type) {
  case sycl::image_channel_type::snorm_int8:
    return __action(std::int8_t());
  case sycl::image_channel_type::snorm_int16:
    return __action(std::int16_t());
  case sycl::image_channel_type::unorm_int8:
    return __action(std::uint8_t());
  default:
    return __action(std::uint16_t());
  }
}

/// Red, green and blue, from the highest bits down.
struct __packing {
  constexpr explicit __packing(sycl::image_channel_type __type)
      : __is_wide(__type == sycl::image_channel_type::unorm_int_101010),
        __outer(__is_wide ? 10 : 5),
        __green(__outer +
                (__type == sycl::image_channel_type::unorm_short_565)) {}
  constexpr unsigned __shift(int __channel) const {
    return __channel == 0 ? __outer + __green : __channel == 1 ? __outer : 0;
  }
  constexpr unsigned __largest(int __channel) const {
    return (1U << (__channel == 1 ? __green : __outer)) - 1;
  }

  bool __is_wide;
  unsigned __outer, __green;
};

template <class _T, class _Stored, class _Convert>
__color<_T> __load_channels(const char *__at, int __count, _Convert __convert) {
  __color<_T> __result(0, 0, 0, 1);
  const auto *__stored = reinterpret_cast<const _Stored *>(__at);
#ifdef __SCYTHE_GPU_PASS
  // A GPU has a copy of the image, which is aligned for this.
  if (__count == 4) {
    const auto __all = *reinterpret_cast<const __color<_Stored> *>(__at);
    return {__convert(__all[0]), __convert(__all[1]), __convert(__all[2]),
            __convert(__all[3])};
  }
#else
  // A CPU can gather words, but no smaller numbers.
  if constexpr (sizeof(_Stored) < 4)
    if (__count == 4) {
      constexpr int __bits = 8 * sizeof(_Stored);
      __unsigned_of_size<4 * sizeof(_Stored)> __all;
      __builtin_memcpy(&__all, __stored, sizeof(__all));
      return {__convert(_Stored(__all)), __convert(_Stored(__all >> __bits)),
              __convert(_Stored(__all >> 2 * __bits)),
              __convert(_Stored(__all >> 3 * __bits))};
    }
#endif
  __result[0] = __convert(__stored[0]);
  if (__count > 1)
    __result[1] = __convert(__stored[1]);
  if (__count > 2)
    __result[2] = __convert(__stored[2]);
  if (__count > 3)
    __result[3] = __convert(__stored[3]);
  return __result;
}

template <class _Stored, class _T, class _Convert>
void __store_channels(char *__at, int __count, const __color<_T> &__from,
                      _Convert __convert) {
  const __color<_Stored> __all(__convert(__from[0]), __convert(__from[1]),
                               __convert(__from[2]), __convert(__from[3]));
  auto *__stored = reinterpret_cast<_Stored *>(__at);
#ifdef __SCYTHE_GPU_PASS
  if (__count == 4) {
    *reinterpret_cast<__color<_Stored> *>(__at) = __all;
    return;
  }
#endif
  __stored[0] = __all[0];
  if (__count > 1)
    __stored[1] = __all[1];
  if (__count > 2)
    __stored[2] = __all[2];
  if (__count > 3)
    __stored[3] = __all[3];
}

/// The channels in the order of memory. \p _T is float, int or unsigned.
template <class _T>
__color<_T> __load_texel(const char *__at, const __scythe_texels &__layout) {
  using __type = sycl::image_channel_type;
  const int __count = __layout.__channels;
  const auto __cast = [](auto __value) { return static_cast<_T>(__value); };
  if constexpr (std::is_integral_v<_T>) {
    return __with_integer_type(__layout.__type, [&](auto __zero) {
      return __load_channels<_T, decltype(__zero)>(__at, __count, __cast);
    });
  } else if (__layout.__type == __type::fp32) {
    return __load_channels<_T, float>(__at, __count, __cast);
  } else if (__layout.__type == __type::fp16) {
    return __load_channels<_T, std::uint16_t>(
        __at, __count, [](auto __bits) { return __from_half<_T>(__bits); });
  } else if (__is_packed(__layout.__type)) {
    const __packing __fields(__layout.__type);
    const unsigned __bits =
        __fields.__is_wide ? *reinterpret_cast<const std::uint32_t *>(__at)
                           : *reinterpret_cast<const std::uint16_t *>(__at);
    const auto __field = [&](int __c) {
      return _T(__bits >> __fields.__shift(__c) & __fields.__largest(__c)) /
             _T(__fields.__largest(__c));
    };
    return {__field(0), __field(1), __field(2), _T(1)};
  } else {
    return __with_normalized_type(__layout.__type, [&](auto __zero) {
      using _Stored = decltype(__zero);
      return __load_channels<_T, _Stored>(__at, __count, [](_Stored __value) {
        constexpr int __largest = (std::numeric_limits<_Stored>::max)();
        return _T(__value < -__largest ? -__largest : __value) / _T(__largest);
      });
    });
  }
}

/// Saturates, rounds to nearest even, and turns NaN into zero.
inline int __quantize(float __value, float __lowest, float __largest) {
  const float __scaled = __value != __value ? 0 : __value * __largest;
  return static_cast<int>(__builtin_rintf(__scaled < __lowest    ? __lowest
                                          : __scaled > __largest ? __largest
                                                                 : __scaled));
}

template <class _T>
void __store_texel(char *__at, const __scythe_texels &__layout,
                   const __color<_T> &__from) {
  using __type = sycl::image_channel_type;
  const int __count = __layout.__channels;
  if constexpr (std::is_integral_v<_T>) {
    __with_integer_type(__layout.__type, [&](auto __zero) {
      using _Stored = decltype(__zero);
      __store_channels<_Stored>(__at, __count, __from, [](long __value) {
        constexpr long __low = std::numeric_limits<_Stored>::lowest(),
                       __high = (std::numeric_limits<_Stored>::max)();
        return _Stored(sizeof(_Stored) == sizeof(_T) ? __value
                       : __value < __low             ? __low
                       : __value > __high            ? __high
                                                     : __value);
      });
    });
  } else if (__layout.__type == __type::fp32) {
    __store_channels<float>(__at, __count, __from, [](_T __x) { return __x; });
  } else if (__layout.__type == __type::fp16) {
    __store_channels<std::uint16_t>(__at, __count, __from,
                                    [](_T __x) { return __to_half(__x); });
  } else if (__is_packed(__layout.__type)) {
    const __packing __fields(__layout.__type);
    const auto __field = [&](int __c) {
      return __quantize(__from[__c], 0, _T(__fields.__largest(__c)))
             << __fields.__shift(__c);
    };
    const unsigned __bits = __field(0) | __field(1) | __field(2);
    if (__fields.__is_wide)
      *reinterpret_cast<std::uint32_t *>(__at) = __bits;
    else
      *reinterpret_cast<std::uint16_t *>(__at) = std::uint16_t(__bits);
  } else {
    __with_normalized_type(__layout.__type, [&](auto __zero) {
      using _Limits = std::numeric_limits<decltype(__zero)>;
      __store_channels<decltype(__zero)>(__at, __count, __from, [](_T __x) {
        return decltype(__zero)(
            __quantize(__x, _Limits::lowest(), (_Limits::max)()));
      });
    });
  }
}

/// The orders that end in x have no alpha in memory, but their border does.
template <class _T>
__color<_T> __to_rgba(sycl::image_channel_order __order,
                      const __color<_T> &__c) {
  const _T __zero = 0, __one = 1;
  switch (__order) {
  case sycl::image_channel_order::a:
    return {__zero, __zero, __zero, __c[0]};
  case sycl::image_channel_order::r:
    return {__c[0], __zero, __zero, __one};
  case sycl::image_channel_order::rg:
    return {__c[0], __c[1], __zero, __one};
  case sycl::image_channel_order::ra:
    return {__c[0], __zero, __zero, __c[1]};
  case sycl::image_channel_order::rgb:
    return {__c[0], __c[1], __c[2], __one};
  case sycl::image_channel_order::argb:
    return {__c[1], __c[2], __c[3], __c[0]};
  case sycl::image_channel_order::bgra:
    return {__c[2], __c[1], __c[0], __c[3]};
  case sycl::image_channel_order::abgr:
    return {__c[3], __c[2], __c[1], __c[0]};
  case sycl::image_channel_order::intensity:
    return {__c[0], __c[0], __c[0], __c[0]};
  case sycl::image_channel_order::luminance:
    return {__c[0], __c[0], __c[0], __one};
  default:
    return __c;
  }
}

template <class _T>
__color<_T> __from_rgba(sycl::image_channel_order __order,
                        const __color<_T> &__c) {
  switch (__order) {
  case sycl::image_channel_order::a:
  case sycl::image_channel_order::abgr:
    return {__c[3], __c[2], __c[1], __c[0]};
  case sycl::image_channel_order::ra:
    return {__c[0], __c[3], __c[0], __c[3]};
  case sycl::image_channel_order::argb:
    return {__c[3], __c[0], __c[1], __c[2]};
  case sycl::image_channel_order::bgra:
    return {__c[2], __c[1], __c[0], __c[3]};
  default:
    return __c;
  }
}

/// \p __index must be inside the image.
template <int _Dims>
char *__texel_at(void *__first, const __scythe_texels &__layout,
                 const __color<int> &__index) {
  std::size_t __offset = unsigned(__index[0]) * __layout.__texel_bytes;
  if constexpr (_Dims > 1)
    __offset += unsigned(__index[1]) * __layout.__row_pitch;
  if constexpr (_Dims > 2)
    __offset += unsigned(__index[2]) * __layout.__slice_pitch;
  return static_cast<char *>(__first) + __offset;
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_IMAGE_TEXELS_HPP
