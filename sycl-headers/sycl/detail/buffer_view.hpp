//===- buffer_view.hpp - The part of a buffer accessed ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_BUFFER_VIEW_HPP
#define __SCYTHE_SYCL_DETAIL_BUFFER_VIEW_HPP

#include <sycl/detail/accessor_elements.hpp>
#include <sycl/detail/buffer_base.hpp>
#include <sycl/detail/kernel_entry.hpp>

namespace __scythe {

struct __accessor_core : __scythe_accessor {
  static constexpr unsigned long __flags_of(sycl::access_mode __mode) {
    return __mode == sycl::access_mode::read ? 0
           : __mode == sycl::access_mode::discard_write ||
                   __mode == sycl::access_mode::discard_read_write
               ? __writes | __no_init
               : __writes;
  }

  /// Without a group, the accessor is a placeholder.
  void __attach(const __buffer_base &__to, __scythe_object *__group,
                const __scythe_window &__box, unsigned long __flags,
                const sycl::property_list &__list) {
    __identity = __flags;
    __check(__scythe_accessor_attach(this, __to.__impl.__get(), __group, &__box,
                                     __list.__get()));
  }

  std::size_t __hash() const noexcept { return __identity; }
  template <class _Property> bool has_property() const noexcept {
    return _Property::__id == __scythe_property::__no_init &&
           __identity & __no_init;
  }
  template <class _Property> _Property get_property() const {
    return (has_property<_Property>() ? sycl::property_list(sycl::no_init)
                                      : sycl::property_list())
        .template get_property<_Property>();
  }
};

template <int _Dims> class __buffer_view : public __accessor_core {
public:
  static constexpr bool __is_whole = false;

  sycl::range<_Dims> get_range() const { return __range_; }
  sycl::id<_Dims> get_offset() const { return __offset_; }
  std::size_t size() const noexcept { return __range_.size(); }

  void *__first() const { return __data; }
  const sycl::range<_Dims> &__whole() const { return __whole_; }
  __scythe_window __box(std::size_t __element_size) const {
    return {__element_size, _Dims, __whole_.__at, __range_.__at,
            __offset_.__at};
  }

protected:
  /// How far __first() is from the start of the buffer, in elements.
  std::size_t __skipped() const { return __linearize(__offset_, __whole_); }

  void __place(const sycl::range<_Dims> &__whole,
               const sycl::range<_Dims> &__range,
               const sycl::id<_Dims> &__offset) {
    __whole_ = __whole;
    __range_ = __range;
    __offset_ = __offset;
  }

private:
  sycl::range<_Dims> __whole_, __range_;
  sycl::id<_Dims> __offset_;
};

template <class _T, sycl::access_mode _Mode>
using __accessed_type =
    std::conditional_t<_Mode == sycl::access_mode::read, const _T, _T>;

/// Whether an accessor converts to another: it may only give up writing.
template <class _From, sycl::access_mode _FromMode, class _To,
          sycl::access_mode _ToMode>
inline constexpr bool __accessor_converts =
    std::is_same_v<const _From, const _To> &&
    _ToMode == sycl::access_mode::read &&
    (_FromMode == sycl::access_mode::read ||
     _FromMode == sycl::access_mode::read_write);

/// The range of an accessor that was given none.
template <int _AccessorDims, int _Dims>
sycl::range<_Dims> __default_range(const sycl::range<_Dims> &__whole) {
  if constexpr (_AccessorDims == 0)
    return __whole[0] != 0;
  else
    return __whole;
}

} // namespace __scythe

/// Expands \p form for each way to give a window: its parameters, each followed
/// by a comma, and then the range and the offset that they mean.
#define __SCYTHE_FOR_EACH_WINDOW(form, dims)                                   \
  form((), __scythe::__default_range<_Dims>(__from.__range), {})               \
      form((range<dims> __range, ), __range, {})                               \
          form((range<dims> __range, id<dims> __offset, ), __range, __offset)

#endif // __SCYTHE_SYCL_DETAIL_BUFFER_VIEW_HPP
