//===- legacy_image.hpp - The image and sampler of SYCL 1.2.1 ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_LEGACY_IMAGE_HPP
#define __SCYTHE_SYCL_IMAGE_LEGACY_IMAGE_HPP

#include <sycl/image/image_base.hpp>
#include <sycl/image/image_view.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1, class = image_allocator> class image;

class __SCYTHE_MARK("sampler") sampler : public __scythe_sampler {
public:
  sampler(coordinate_normalization_mode __coordinates,
          addressing_mode __addressing, filtering_mode __filtering) {
    __modes = {__addressing, __coordinates, __filtering};
  }
  // Not a default argument, so that a kernel can make one too.
  sampler(coordinate_normalization_mode __coordinates,
          addressing_mode __addressing, filtering_mode __filtering,
          const property_list &)
      : sampler(__coordinates, __addressing, __filtering) {}

  addressing_mode get_addressing_mode() const { return __modes.addressing; }
  filtering_mode get_filtering_mode() const { return __modes.filtering; }
  coordinate_normalization_mode get_coordinate_normalization_mode() const {
    return __modes.coordinate;
  }

  std::size_t __hash() const noexcept { return __scythe::__key_of(__modes); }
  friend bool operator==(const sampler &__x, const sampler &__y) {
    return __x.__hash() == __y.__hash();
  }
  friend bool operator!=(const sampler &__x, const sampler &__y) {
    return !(__x == __y);
  }
};

__SCYTHE_END_SYCL

namespace __scythe {

template <class _T, int _Dims, sycl::access_mode _Mode, class _View>
class __legacy_elements : public __image_elements<_T, _Dims, _Mode, _View> {
public:
  std::size_t get_count() const { return this->size(); }
  sycl::range<_Dims> get_range() const {
    return __range_of<_Dims>(this->__layout);
  }

  template <class _Coordinates> _T read(const _Coordinates &__at) const {
    return this->__read(__at);
  }
  template <class _Coordinates>
  _T read(const _Coordinates &__at, const sycl::sampler &__sampler) const {
    // An index that is not constant would put the array in private memory.
    __scythe_word __texture = 0;
    for (unsigned __i = 0; __i < __scythe_image_accessor::__most_textures;
         ++__i)
      __texture |= __i == __sampler.__texture ? this->__textures[__i] : 0;
    return this->template __sample</*_MayLack=*/true>(__at, __sampler.__modes,
                                                      __texture);
  }
  template <class _Coordinates>
  void write(const _Coordinates &__at, const _T &__color) const {
    this->__write(__at, __color);
  }
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T, int _Dims, access_mode _Mode,
          access::placeholder _Placeholder>
class __SCYTHE_MARK("image_accessor")
    accessor<_T, _Dims, _Mode, target::image, _Placeholder>
    : public __scythe::__legacy_elements<_T, _Dims, _Mode,
                                         __scythe::__texture_view> {
public:
  template <class _Allocator>
  accessor(image<_Dims, _Allocator> &__image, handler &__cgh,
           const property_list &__list = {}) {
    this->__open_in(__cgh, __image, /*__is_for_host=*/false, __list);
  }
};

template <class _T, int _Dims, access_mode _Mode,
          access::placeholder _Placeholder>
class accessor<_T, _Dims, _Mode, target::host_image, _Placeholder>
    : public __scythe::__legacy_elements<
          _T, _Dims, _Mode, __scythe::__locked_view<__scythe::__texture_view>> {
public:
  template <class _Allocator>
  accessor(image<_Dims, _Allocator> &__image,
           const property_list &__list = {}) {
    this->__open_on_host(__image, __list);
  }
};

/// The last dimension of its image counts layers.
template <class _T, int _Dims, access_mode _Mode,
          access::placeholder _Placeholder>
class __SCYTHE_MARK("accessor")
    accessor<_T, _Dims, _Mode, target::image_array, _Placeholder>
    : public __scythe::__image_elements<_T, _Dims + 1, _Mode,
                                        __scythe::__texel_view> {
public:
  template <class _Allocator>
  accessor(image<_Dims + 1, _Allocator> &__image, handler &__cgh,
           const property_list &__list = {}) {
    this->__open_in(__cgh, __image, /*__is_for_host=*/false, __list);
  }

  std::size_t get_count() const { return this->size(); }
  range<_Dims + 1> get_range() const {
    return __scythe::__range_of<_Dims + 1>(this->__layout);
  }

  /// Past the end it gives the last layer.
  __scythe::__legacy_elements<_T, _Dims, _Mode, __scythe::__texture_view>
  operator[](std::size_t __index) const {
    const std::size_t __last = this->__layout.__size[_Dims] - 1;
    __scythe::__color<int> __start(0);
    __start[_Dims] = static_cast<int>(__index < __last ? __index : __last);
    __scythe::__legacy_elements<_T, _Dims, _Mode, __scythe::__texture_view>
        __layer;
    __layer.__data =
        __scythe::__texel_at<_Dims + 1>(this->__data, this->__layout, __start);
    __layer.__layout = this->__layout;
    __layer.__layout.__size[_Dims] = 1;
    return __layer;
  }
};

template <int _Dims, class _Allocator>
class image : public __scythe::__writable_image<_Dims, _Allocator> {
  using __base = __scythe::__writable_image<_Dims, _Allocator>;

public:
#define __SCYTHE_FORMAT image_channel_order __order, image_channel_type __type
  __SCYTHE_IMAGE_CONSTRUCTORS(image, (__SCYTHE_FORMAT),
                              (static_cast<std::byte *>(nullptr),
                               {__order, __type}),
                              {})
  __SCYTHE_IMAGE_CONSTRUCTORS(image, (void *__data, __SCYTHE_FORMAT),
                              (static_cast<std::byte *>(__data),
                               {__order, __type}),
                              {})
  __SCYTHE_IMAGE_CONSTRUCTORS(image, (const void *__data, __SCYTHE_FORMAT),
                              (static_cast<const std::byte *>(__data),
                               {__order, __type}),
                              {})
  __SCYTHE_IMAGE_CONSTRUCTORS(image,
                              (const std::shared_ptr<void> &__data,
                               __SCYTHE_FORMAT),
                              (__data, {__order, __type}), {})
#undef __SCYTHE_FORMAT

  std::size_t get_count() const { return this->size(); }
  std::size_t get_size() const { return this->byte_size(); }

  template <class _T, access_mode _Mode>
  accessor<_T, _Dims, _Mode, target::image> get_access(handler &__cgh) {
    return {*this, __cgh};
  }
  template <class _T, access_mode _Mode>
  accessor<_T, _Dims, _Mode, target::host_image> get_access() {
    return {*this};
  }
};

__SCYTHE_END_SYCL

__SCYTHE_IMAGE_TRAITS(image)
template <> struct std::hash<sycl::sampler> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_IMAGE_LEGACY_IMAGE_HPP
