//===- image_view.hpp - What image accessors share --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_IMAGE_VIEW_HPP
#define __SCYTHE_SYCL_IMAGE_IMAGE_VIEW_HPP

#include <sycl/detail/buffer_view.hpp>
#include <sycl/image/sampling.hpp>

namespace __scythe {

class __texel_view : public __accessor_core {
public:
  std::size_t size() const noexcept {
    return std::size_t(__layout.__size[0]) * std::size_t(__layout.__size[1]) *
           std::size_t(__layout.__size[2]);
  }

  /// Without a group it waits for the data, which \p __lock then holds.
  void __open(const __buffer_base &__bytes, const __scythe_texels &__texels,
              bool __wants_integers, unsigned long __flags,
              const sycl::property_list &__list, __scythe_object *__group,
              __handle *__lock) {
    if (__wants_integers != __holds_integers(__texels.__type))
      __raise(sycl::errc::invalid,
              __wants_integers ? "an image of real or normalized channels "
                                 "needs an accessor of float4 or half4"
                               : "an image of integer channels needs an "
                                 "accessor of int4 or uint4");
    __layout = __texels;
    const __scythe_word __depth = __texels.__size[2], __origin[3] = {};
    const __scythe_word __whole[] = {
        __depth, __texels.__slice_pitch / __texels.__row_pitch,
        __texels.__row_pitch};
    const __scythe_word __used[] = {__depth, __scythe_word(__texels.__size[1]),
                                    __texels.__size[0] *
                                        __texels.__texel_bytes};
    const __scythe_window __box{1, 3, __whole, __used, __origin};
    __attach(__bytes, __group, __box, __flags | __is_image, __list);
    if (!__group)
      __check(__scythe_accessor_lock(this, &__box, __lock->__out()));
  }

  __scythe_texels __layout = {};
};

/// The members of a __scythe_image_accessor.
struct __texture_view : __texel_view {
  __scythe_word __textures[__scythe_image_accessor::__most_textures] = {};
  bool __has_sampler = false;
  sycl::image_sampler __sampler = {};
};
static_assert(sizeof(__texture_view) == sizeof(__scythe_image_accessor));

template <class _View> struct __locked_view : _View {
  /// Holds back conflicting commands, and keeps the image alive.
  __handle __lock;
};

template <class _T, int _Dims, class _Given>
__color<_T> __coordinates(const _Given &__given) {
  __color<_T> __result(0);
  if constexpr (__is_container<_Given>) {
    static_assert(_Given::size() >= _Dims,
                  "an image needs a coordinate for each dimension");
    for (int __d = 0; __d < _Dims; ++__d)
      __result[__d] = static_cast<_T>(__given[__d]);
  } else {
    static_assert(_Dims == 1, "the coordinates of this image must be a vec");
    __result[0] = static_cast<_T>(__given);
  }
  return __result;
}

/// The elements of an image as values of \p _T.
template <class _T, int _Dims, sycl::access_mode _Mode, class _View>
class __image_elements : public _View {
  using __value = std::remove_const_t<_T>;
  static_assert(std::is_same_v<__value, __color<float>> ||
                    std::is_same_v<__value, __color<sycl::half>> ||
                    std::is_same_v<__value, __color<int>> ||
                    std::is_same_v<__value, __color<unsigned>>,
                "an image accessor gives float4, half4, int4 or uint4");
  static_assert(!std::is_const_v<_T> || _Mode == sycl::access_mode::read,
                "an accessor to const elements must have access_mode::read");
  static constexpr bool __wants_integers =
      std::is_integral_v<typename __value::value_type>;
  using __channel =
      std::conditional_t<__wants_integers, typename __value::value_type, float>;

public:
  using value_type = __accessed_type<_T, _Mode>;
  using reference = value_type &;
  using const_reference = const _T &;

  friend bool operator==(const __image_elements &__x,
                         const __image_elements &__y) {
    return __x.__identity == __y.__identity;
  }
  friend bool operator!=(const __image_elements &__x,
                         const __image_elements &__y) {
    return !(__x == __y);
  }

protected:
  template <class _Image>
  void __open_in(sycl::handler &__cgh, const _Image &__image,
                 bool __is_for_host, const sycl::property_list &__list) {
    this->__open(__image.__bytes, __image.__layout, __wants_integers,
                 _View::__flags_of(_Mode) |
                     (__is_for_host ? _View::__for_host_task : 0UL),
                 __list, __group_of(__cgh), nullptr);
  }
  template <class _Image>
  void __open_on_host(const _Image &__image,
                      const sycl::property_list &__list) {
    this->__open(__image.__bytes, __image.__layout, __wants_integers,
                 _View::__flags_of(_Mode), __list, nullptr, &this->__lock);
  }

  /// Outside the image it reads the nearest element.
  template <class _Given> __value __read(const _Given &__given) const {
    __check_reads();
    const __color<int> __index = __nearest(__coordinates<int, _Dims>(__given));
    return __finish(__load_texel<__channel>(
        __texel_at<_Dims>(this->__data, this->__layout, __index),
        this->__layout));
  }

  /// Outside the image it does nothing.
  template <class _Given>
  void __write(const _Given &__given, const __value &__rgba) const {
    static_assert(_Mode != sycl::access_mode::read,
                  "this image accessor can only read");
    const __color<int> __index = __coordinates<int, _Dims>(__given),
                       __inside = __nearest(__index);
    if (__index[0] == __inside[0] && __index[1] == __inside[1] &&
        __index[2] == __inside[2])
      __store_texel(__texel_at<_Dims>(this->__data, this->__layout, __index),
                    this->__layout,
                    __from_rgba(this->__layout.__order,
                                __rgba.template convert<__channel>()));
  }

  /// \p __texture is used on NVIDIA's GPUs. Only if \p _MayLack can it be zero
  /// there.
  template <bool _MayLack, class _Given>
  __value __sample(const _Given &__given, sycl::image_sampler __modes,
                   [[maybe_unused]] __scythe_word __texture) const {
    __check_reads();
    const __color<float> __at = __coordinates<float, _Dims>(__given);
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
    if (!_MayLack || __builtin_expect(__texture != 0, true))
      return __finish(__sample_texture<__channel, _Dims>(__texture, __at));
#endif
    return __finish(__sample_memory<__channel, _Dims>(
        this->__data, this->__layout, __at, __modes));
  }

private:
  static void __check_reads() {
    static_assert(_Mode != sycl::access_mode::write &&
                      _Mode != sycl::access_mode::discard_write,
                  "this image accessor can only write");
  }
  __color<int> __nearest(__color<int> __index) const {
    for (int __d = 0; __d < _Dims; ++__d)
      __index[__d] = __clamp_index(__index[__d], this->__layout.__size[__d]);
    return __index;
  }
  __value __finish(const __color<__channel> &__stored) const {
    return __to_rgba(this->__layout.__order, __stored)
        .template convert<typename __value::value_type>();
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_IMAGE_IMAGE_VIEW_HPP
