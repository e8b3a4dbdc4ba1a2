//===- unsampled_image.hpp - Unsampled images and accessors -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_UNSAMPLED_IMAGE_HPP
#define __SCYTHE_SYCL_IMAGE_UNSAMPLED_IMAGE_HPP

#include <sycl/image/image_base.hpp>
#include <sycl/image/image_view.hpp>

namespace __scythe {

template <class _T, int _Dims, sycl::access_mode _Mode, class _View>
class __unsampled_elements : public __image_elements<_T, _Dims, _Mode, _View> {
public:
  template <class _Coordinates>
  _T read(const _Coordinates &__at) const noexcept {
    return this->__read(__at);
  }
  template <class _Coordinates>
  void write(const _Coordinates &__at, const _T &__color) const {
    this->__write(__at, __color);
  }
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1, class = image_allocator> class unsampled_image;

template <class _T, int _Dims, access_mode _Mode,
          image_target _Target = image_target::device>
class __SCYTHE_MARK("accessor") unsampled_image_accessor
    : public __scythe::__unsampled_elements<_T, _Dims, _Mode,
                                            __scythe::__texel_view> {
public:
  template <class _Allocator>
  unsampled_image_accessor(unsampled_image<_Dims, _Allocator> &__image,
                           handler &__cgh, const property_list &__list = {}) {
    this->__open_in(__cgh, __image, _Target == image_target::host_task, __list);
  }
  template <class _U, __scythe::__require<__scythe::__accessor_converts<
                          _U, _Mode, _T, _Mode>> = 0>
  unsampled_image_accessor(
      const unsampled_image_accessor<_U, _Dims, _Mode, _Target> &__other) {
    static_cast<__scythe::__texel_view &>(*this) = __other;
  }
};

template <class _T, int _Dims = 1,
          access_mode _Mode =
              std::is_const_v<_T> ? access_mode::read : access_mode::read_write>
class host_unsampled_image_accessor
    : public __scythe::__unsampled_elements<
          _T, _Dims, _Mode, __scythe::__locked_view<__scythe::__texel_view>> {
public:
  template <class _Allocator>
  host_unsampled_image_accessor(unsampled_image<_Dims, _Allocator> &__image,
                                const property_list &__list = {}) {
    this->__open_on_host(__image, __list);
  }
  template <class _U, __scythe::__require<__scythe::__accessor_converts<
                          _U, _Mode, _T, _Mode>> = 0>
  host_unsampled_image_accessor(
      const host_unsampled_image_accessor<_U, _Dims, _Mode> &__other) {
    static_cast<__scythe::__locked_view<__scythe::__texel_view> &>(*this) =
        __other;
  }
};

template <int _Dims, class _Allocator>
class unsampled_image : public __scythe::__writable_image<_Dims, _Allocator> {
  using __base = __scythe::__writable_image<_Dims, _Allocator>;

public:
  __SCYTHE_IMAGE_CONSTRUCTORS(unsampled_image, (image_format __format),
                              (static_cast<std::byte *>(nullptr), __format), {})
  __SCYTHE_IMAGE_CONSTRUCTORS(unsampled_image,
                              (void *__data, image_format __format),
                              (static_cast<std::byte *>(__data), __format), {})
  __SCYTHE_IMAGE_CONSTRUCTORS(unsampled_image,
                              (const std::shared_ptr<void> &__data,
                               image_format __format),
                              (__data, __format), {})

  unsampled_image(__scythe::__adopt __from, const __scythe_texels &__texels)
      : __base(std::move(__from), __texels) {}

  template <class _T,
            access_mode _Mode = std::is_const_v<_T> ? access_mode::read
                                                    : access_mode::read_write,
            image_target _Target = image_target::device>
  unsampled_image_accessor<_T, _Dims, _Mode, _Target>
  get_access(handler &__cgh, const property_list &__list = {}) {
    return {*this, __cgh, __list};
  }
  template <class _T, access_mode _Mode = std::is_const_v<_T>
                                              ? access_mode::read
                                              : access_mode::read_write>
  host_unsampled_image_accessor<_T, _Dims, _Mode>
  get_host_access(const property_list &__list = {}) {
    return {*this, __list};
  }
};

template <class _T, int _Dims, access_mode _Mode, image_target _Target>
struct is_property_of<property::no_init,
                      unsampled_image_accessor<_T, _Dims, _Mode, _Target>>
    : std::true_type {};
template <class _T, int _Dims, access_mode _Mode>
struct is_property_of<property::no_init,
                      host_unsampled_image_accessor<_T, _Dims, _Mode>>
    : std::true_type {};

__SCYTHE_END_SYCL

__SCYTHE_IMAGE_TRAITS(unsampled_image)
template <class _T, int _Dims, sycl::access_mode _Mode,
          sycl::image_target _Target>
struct std::hash<sycl::unsampled_image_accessor<_T, _Dims, _Mode, _Target>>
    : __scythe::__hasher {};
template <class _T, int _Dims, sycl::access_mode _Mode>
struct std::hash<sycl::host_unsampled_image_accessor<_T, _Dims, _Mode>>
    : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_IMAGE_UNSAMPLED_IMAGE_HPP
