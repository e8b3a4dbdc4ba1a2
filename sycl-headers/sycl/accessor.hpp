//===- accessor.hpp - Access to a buffer from a command ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ACCESSOR_HPP
#define __SCYTHE_SYCL_ACCESSOR_HPP

#include <sycl/detail/buffer_view.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T, int _Dims, access_mode _Mode, target _Target,
          access::placeholder _Placeholder>
class __SCYTHE_MARK("accessor") accessor
    : public __scythe::__elements<
          __scythe::__accessed_type<_T, _Mode>, _Dims,
          __scythe::__buffer_view<__scythe::__view_dims<_Dims>>,
          __scythe::__element_reference<__scythe::__accessed_type<_T, _Mode>,
                                        _Mode,
                                        access::address_space::global_space>> {
  static_assert(!std::is_const_v<_T> || _Mode == access_mode::read,
                "an accessor to const elements must have access_mode::read");

  static constexpr int __dims = __scythe::__view_dims<_Dims>;
  using __value = __scythe::__accessed_type<_T, _Mode>;
  using __source = __scythe::__buffer_of<__value, __dims>;
  using __tag = std::conditional_t<_Target == target::device, mode_tag_t<_Mode>,
                                   mode_target_tag_t<_Mode, _Target>>;
  using __pointer = std::conditional_t<
      _Target == target::host_task, __value *,
      std::conditional_t<_Target == target::constant_buffer, constant_ptr<_T>,
                         global_ptr<__value>>>;

public:
  template <access::decorated _Kind>
  using accessor_ptr = global_ptr<__value, _Kind>;

  accessor() = default;

#define __SCYTHE_CONSTRUCTOR(cgh, range, offset, ...)                          \
  accessor(__source &__from, __VA_ARGS__ const property_list &__list = {}) {   \
    __init(__from, cgh, range, offset, __list);                                \
  }
#define __SCYTHE_CONSTRUCTORS(window, range, offset)                           \
  __SCYTHE_CONSTRUCTOR(nullptr, range, offset, __SCYTHE_UNWRAP window)         \
  __SCYTHE_CONSTRUCTOR(nullptr, range, offset, __SCYTHE_UNWRAP window __tag, ) \
  __SCYTHE_CONSTRUCTOR(&__cgh, range, offset, handler &__cgh,                  \
                       __SCYTHE_UNWRAP window)                                 \
  __SCYTHE_CONSTRUCTOR(&__cgh, range, offset, handler &__cgh,                  \
                       __SCYTHE_UNWRAP window __tag, )
  __SCYTHE_FOR_EACH_WINDOW(__SCYTHE_CONSTRUCTORS, __dims)
#undef __SCYTHE_CONSTRUCTORS
#undef __SCYTHE_CONSTRUCTOR

  template <class _U, access_mode _OtherMode, access::placeholder _Other,
            __scythe::__require<
                __scythe::__accessor_converts<_U, _OtherMode, _T, _Mode> ||
                (std::is_same_v<_U, _T> && _OtherMode == _Mode)> = 0>
  accessor(const accessor<_U, _Dims, _OtherMode, _Target, _Other> &__other) {
    static_cast<__scythe::__buffer_view<__dims> &>(*this) = __other;
  }

  __SCYTHE_ACCESSOR_MEMBERS(accessor)

  bool is_placeholder() const {
    return this->__identity & __scythe::__accessor_core::__placeholder;
  }
  /// Both point at the start of the buffer, whatever the accessor's offset.
  __pointer get_pointer() const noexcept { return __start(); }
  template <access::decorated _Kind>
  accessor_ptr<_Kind> get_multi_ptr() const noexcept {
    return accessor_ptr<_Kind>(__start());
  }

private:
  _T *__start() const {
    return static_cast<_T *>(this->__data) - this->__skipped();
  }

  void __init(__source &__from, handler *__cgh, const range<__dims> &__range,
              const id<__dims> &__offset, const property_list &__list) {
    constexpr auto __flags =
        __scythe::__accessor_core::__flags_of(_Mode) |
        (_Target == target::host_task ? __scythe_accessor::__for_host_task
                                      : 0UL);
    this->__place(__from.__range, __range, __offset);
    this->__attach(__from, __cgh ? __scythe::__group_of(*__cgh) : nullptr,
                   this->__box(sizeof(_T)), __flags, __list);
  }
};

// The tag comes after the buffer, a handler, a range and an offset. The forms
// are spelled out because any argument may be in braces.
#define __SCYTHE_GUIDES(...)                                                   \
  template <class _T, int _Dims, class _Allocator>                             \
  accessor(buffer<_T, _Dims, _Allocator> &,                                    \
           __VA_ARGS__ const property_list & = {}) -> accessor<_T, _Dims>;     \
  template <class _T, int _Dims, class _Allocator, access_mode _Mode>          \
  accessor(buffer<_T, _Dims, _Allocator> &, __VA_ARGS__ mode_tag_t<_Mode>,     \
           const property_list & = {}) -> accessor<_T, _Dims, _Mode>;          \
  template <class _T, int _Dims, class _Allocator, access_mode _Mode,          \
            target _Target>                                                    \
  accessor(buffer<_T, _Dims, _Allocator> &,                                    \
           __VA_ARGS__ mode_target_tag_t<_Mode, _Target>,                      \
           const property_list & = {}) -> accessor<_T, _Dims, _Mode, _Target>;
#define __SCYTHE_WINDOW_GUIDES(window, range, offset)                          \
  __SCYTHE_GUIDES(__SCYTHE_UNWRAP window)                                      \
  __SCYTHE_GUIDES(handler &, __SCYTHE_UNWRAP window)
__SCYTHE_FOR_EACH_WINDOW(__SCYTHE_WINDOW_GUIDES, +_Dims)
#undef __SCYTHE_WINDOW_GUIDES
#undef __SCYTHE_GUIDES

template <class _T, int _Dims, access_mode _Mode, target _Target,
          access::placeholder _Placeholder>
struct is_property_of<property::no_init,
                      accessor<_T, _Dims, _Mode, _Target, _Placeholder>>
    : std::true_type {};

__SCYTHE_END_SYCL

template <class _T, int _Dims, sycl::access_mode _Mode, sycl::target _Target,
          sycl::access::placeholder _Placeholder>
struct std::hash<sycl::accessor<_T, _Dims, _Mode, _Target, _Placeholder>>
    : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_ACCESSOR_HPP
