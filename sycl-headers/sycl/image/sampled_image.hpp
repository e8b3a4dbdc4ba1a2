//===- sampled_image.hpp - Sampled images and accessors ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_SAMPLED_IMAGE_HPP
#define __SCYTHE_SYCL_IMAGE_SAMPLED_IMAGE_HPP

#include <sycl/image/image_base.hpp>
#include <sycl/image/image_view.hpp>

namespace __scythe {

template <class _T, int _Dims, class _View>
class __sampled_elements
    : public __image_elements<_T, _Dims, sycl::access_mode::read, _View> {
public:
  template <class _Coordinates>
  _T read(const _Coordinates &__at) const noexcept {
    return this->template __sample</*_MayLack=*/false>(__at, this->__sampler,
                                                       this->__textures[0]);
  }

protected:
  __sampled_elements(sycl::image_sampler __modes) {
    this->__has_sampler = true;
    this->__sampler = __modes;
  }
  __sampled_elements(const _View &__other) {
    static_cast<_View &>(*this) = __other;
  }
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1, class = image_allocator> class sampled_image;

template <class _T, int _Dims, image_target _Target = image_target::device>
class __SCYTHE_MARK("image_accessor") sampled_image_accessor
    : public __scythe::__sampled_elements<_T, _Dims, __scythe::__texture_view> {
  using __base =
      __scythe::__sampled_elements<_T, _Dims, __scythe::__texture_view>;

public:
  template <class _Allocator>
  sampled_image_accessor(sampled_image<_Dims, _Allocator> &__image,
                         handler &__cgh, const property_list &__list = {})
      : __base(__image.__sampler) {
    this->__open_in(__cgh, __image, _Target == image_target::host_task, __list);
  }
  template <class _U,
            __scythe::__require<std::is_same_v<const _U, const _T>> = 0>
  sampled_image_accessor(
      const sampled_image_accessor<_U, _Dims, _Target> &__other)
      : __base(__other) {}
};

template <class _T, int _Dims>
class host_sampled_image_accessor
    : public __scythe::__sampled_elements<
          _T, _Dims, __scythe::__locked_view<__scythe::__texture_view>> {
  using __base = __scythe::__sampled_elements<
      _T, _Dims, __scythe::__locked_view<__scythe::__texture_view>>;

public:
  template <class _Allocator>
  host_sampled_image_accessor(sampled_image<_Dims, _Allocator> &__image,
                              const property_list &__list = {})
      : __base(__image.__sampler) {
    this->__open_on_host(__image, __list);
  }
  template <class _U,
            __scythe::__require<std::is_same_v<const _U, const _T>> = 0>
  host_sampled_image_accessor(
      const host_sampled_image_accessor<_U, _Dims> &__other)
      : __base(__other) {}
};

template <int _Dims, class _Allocator>
class sampled_image
    : public __scythe::__image_base<const std::byte, _Dims, _Allocator> {
  using __base = __scythe::__image_base<const std::byte, _Dims, _Allocator>;

public:
  __SCYTHE_IMAGE_CONSTRUCTORS(sampled_image,
                              (const void *__data, image_format __format,
                               image_sampler __modes),
                              (static_cast<const std::byte *>(__data),
                               __format),
                              { __sampler = __modes; })
  __SCYTHE_IMAGE_CONSTRUCTORS(sampled_image,
                              (const std::shared_ptr<const void> &__data,
                               image_format __format, image_sampler __modes),
                              (__data, __format), { __sampler = __modes; })

  sampled_image(__scythe::__adopt __from, const __scythe_texels &__texels,
                image_sampler __modes)
      : __base(std::move(__from), __texels), __sampler(__modes) {}

  template <class _T, image_target _Target = image_target::device>
  sampled_image_accessor<_T, _Dims, _Target>
  get_access(handler &__cgh, const property_list &__list = {}) {
    return {*this, __cgh, __list};
  }
  template <class _T>
  host_sampled_image_accessor<_T, _Dims>
  get_host_access(const property_list &__list = {}) {
    return {*this, __list};
  }

  image_sampler __sampler;
};

__SCYTHE_END_SYCL

__SCYTHE_IMAGE_TRAITS(sampled_image)
template <class _T, int _Dims, sycl::image_target _Target>
struct std::hash<sycl::sampled_image_accessor<_T, _Dims, _Target>>
    : __scythe::__hasher {};
template <class _T, int _Dims>
struct std::hash<sycl::host_sampled_image_accessor<_T, _Dims>>
    : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_IMAGE_SAMPLED_IMAGE_HPP
