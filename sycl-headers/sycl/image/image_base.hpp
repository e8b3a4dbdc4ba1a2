//===- image_base.hpp - What the image classes share ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_IMAGE_BASE_HPP
#define __SCYTHE_SYCL_IMAGE_IMAGE_BASE_HPP

#include <sycl/buffer.hpp>

__SCYTHE_BEGIN_SYCL

using image_allocator = buffer_allocator<std::byte>;

namespace property::image {
struct use_host_ptr : buffer::use_host_ptr {};
struct use_mutex : buffer::use_mutex {
  using buffer::use_mutex::use_mutex;
};
struct context_bound : buffer::context_bound {
  using buffer::context_bound::context_bound;
};
} // namespace property::image

__SCYTHE_END_SYCL

namespace __scythe {

struct __texel_format {
  constexpr __texel_format(sycl::image_channel_order __order,
                           sycl::image_channel_type __type)
      : __order(__order), __type(__type) {}
  __texel_format(sycl::image_format __format) {
    using __as = sycl::image_channel_type;
    constexpr __as __types[] = {
        __as::unorm_int8,     __as::unorm_int16,    __as::signed_int8,
        __as::signed_int16,   __as::signed_int32,   __as::unsigned_int8,
        __as::unsigned_int16, __as::unsigned_int32, __as::fp16,
        __as::fp32,           __as::unorm_int8};
    if (static_cast<unsigned>(__format) >= std::size(__types))
      __raise(sycl::errc::invalid, "an image was given no valid image_format");
    __type = __types[static_cast<unsigned>(__format)];
    if (__format == sycl::image_format::b8g8r8a8_unorm)
      __order = sycl::image_channel_order::bgra;
  }

  sycl::image_channel_order __order = sycl::image_channel_order::rgba;
  sycl::image_channel_type __type = {};
};

class __no_pitch {
  explicit __no_pitch(const __scythe_texels &);

public:
  __scythe_word __at[1];
};
template <int _Dims>
using __pitch =
    std::conditional_t<_Dims == 1, __no_pitch, sycl::range<_Dims == 3 ? 2 : 1>>;

template <int _Dims>
sycl::range<_Dims> __range_of(const __scythe_texels &__layout) {
  sycl::range<_Dims> __range;
  for (int __d = 0; __d < _Dims; ++__d)
    __range[__d] = __layout.__size[__d];
  return __range;
}

/// A buffer of bytes, which may be const, and their meaning.
template <class _Byte, int _Dims, class _Allocator> class __image_base {
  static_assert(_Dims >= 1 && _Dims <= 3, "an image has 1, 2 or 3 dimensions");

public:
  sycl::range<_Dims> get_range() const { return __range_of<_Dims>(__layout); }
  template <int _N = _Dims, __require<(_N > 1)> = 0>
  __pitch<_N> get_pitch() const {
    if constexpr (_N == 2)
      return {__layout.__row_pitch};
    else
      return {__layout.__row_pitch, __layout.__slice_pitch};
  }
  std::size_t size() const noexcept { return get_range().size(); }
  std::size_t byte_size() const noexcept {
    return __layout.__slice_pitch * __layout.__size[2];
  }
  _Allocator get_allocator() const { return __bytes.get_allocator(); }

  template <class _Property> bool has_property() const noexcept {
    return __bytes.template has_property<_Property>();
  }
  template <class _Property> _Property get_property() const {
    return __bytes.template get_property<_Property>();
  }

  std::size_t __hash() const noexcept { return __bytes.__hash(); }
  friend bool operator==(const __image_base &__x, const __image_base &__y) {
    return __x.__bytes == __y.__bytes;
  }
  friend bool operator!=(const __image_base &__x, const __image_base &__y) {
    return !(__x == __y);
  }

  __scythe_texels __layout = {};
  sycl::buffer<_Byte, 1, _Allocator> __bytes;

protected:
  /// \p __pitches is null for rows and slices without padding.
  template <class _Source>
  __image_base(const _Source &__source, __texel_format __format,
               const sycl::range<_Dims> &__range,
               const __scythe_word *__pitches, _Allocator __allocator,
               const sycl::property_list &__list)
      : __bytes(__source, __lay_out(__format, __range, __pitches), __allocator,
                __list) {}
  __image_base(__adopt __from, const __scythe_texels &__texels)
      : __layout(__texels), __bytes(std::move(__from)) {}

private:
  sycl::range<1> __lay_out(__texel_format __format,
                           const sycl::range<_Dims> &__range,
                           const __scythe_word *__pitches) {
    __layout.__order = __format.__order;
    __layout.__type = __format.__type;
    __layout.__dims = _Dims;
    __layout.__row_pitch = __pitches ? __pitches[0] : 0;
    __layout.__slice_pitch = __pitches && _Dims == 3 ? __pitches[1] : 0;
    __scythe_word __extent = 0;
    __check(__scythe_image_lay_out(__range.__at, &__layout, &__extent));
    return __extent;
  }
};

/// What an output iterator takes.
template <class _Iterator, class = void> struct __output_of {
  using type = typename std::iterator_traits<_Iterator>::value_type;
};
template <class _Iterator>
struct __output_of<_Iterator, std::void_t<typename _Iterator::container_type>> {
  using type = typename _Iterator::container_type::value_type;
};

template <int _Dims, class _Allocator>
class __writable_image : public __image_base<std::byte, _Dims, _Allocator> {
public:
  /// The destination gets the image's bytes, with the padding between rows.
  template <class _Destination = std::nullptr_t>
  void set_final_data(_Destination __to = nullptr) {
    if constexpr (std::is_convertible_v<_Destination, void *>)
      this->__bytes.set_final_data(
          static_cast<std::byte *>(static_cast<void *>(__to)));
    else
      this->__bytes
          .template reinterpret<typename __output_of<_Destination>::type>()
          .set_final_data(__to);
  }
  template <class _T> void set_final_data(const std::shared_ptr<_T> &__to) {
    this->__bytes.set_final_data(
        std::reinterpret_pointer_cast<std::byte>(__to));
  }
  template <class _T> void set_final_data(const std::weak_ptr<_T> &__to) {
    set_final_data(__to.lock());
  }
  void set_write_back(bool __is_wanted = true) {
    this->__bytes.set_write_back(__is_wanted);
  }

protected:
  using __image_base<std::byte, _Dims, _Allocator>::__image_base;
};

} // namespace __scythe

/// Four constructors, which start with \p params: with and without a pitch and
/// an allocator. \p __base gets \p arguments, and \p body follows.
#define __SCYTHE_IMAGE_CONSTRUCTORS(name, params, arguments, body)             \
  name(__SCYTHE_UNWRAP params, const range<_Dims> &__range,                    \
       const property_list &__list = {})                                       \
      : __base(__SCYTHE_UNWRAP arguments, __range, nullptr, _Allocator(),      \
               __list)                                                         \
            body name(__SCYTHE_UNWRAP params, const range<_Dims> &__range,     \
                      _Allocator __allocator,                                  \
                      const property_list &__list = {})                        \
      : __base(__SCYTHE_UNWRAP arguments, __range, nullptr, __allocator,       \
               __list)                                                         \
            body name(__SCYTHE_UNWRAP params, const range<_Dims> &__range,     \
                      const __scythe::__pitch<_Dims> &__pitch,                 \
                      const property_list &__list = {})                        \
      : __base(__SCYTHE_UNWRAP arguments, __range, __pitch.__at, _Allocator(), \
               __list)                                                         \
            body name(__SCYTHE_UNWRAP params, const range<_Dims> &__range,     \
                      const __scythe::__pitch<_Dims> &__pitch,                 \
                      _Allocator __allocator,                                  \
                      const property_list &__list = {})                        \
      : __base(__SCYTHE_UNWRAP arguments, __range, __pitch.__at, __allocator,  \
               __list) body

/// Stands outside any namespace.
#define __SCYTHE_IMAGE_TRAITS(name)                                            \
  __SCYTHE_IMAGE_PROPERTY(name, use_host_ptr)                                  \
  __SCYTHE_IMAGE_PROPERTY(name, use_mutex)                                     \
  __SCYTHE_IMAGE_PROPERTY(name, context_bound)                                 \
  template <int _Dims, class _Allocator>                                       \
  struct std::hash<sycl::name<_Dims, _Allocator>> : __scythe::__hasher {};
#define __SCYTHE_IMAGE_PROPERTY(name, which)                                   \
  template <int _Dims, class _Allocator>                                       \
  struct sycl::is_property_of<sycl::property::image::which,                    \
                              sycl::name<_Dims, _Allocator>>                   \
      : std::true_type {};

#endif // __SCYTHE_SYCL_IMAGE_IMAGE_BASE_HPP
