//===- host_accessor.hpp - Access to a buffer from the host -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_HOST_ACCESSOR_HPP
#define __SCYTHE_SYCL_HOST_ACCESSOR_HPP

#include <sycl/detail/buffer_view.hpp>

namespace __scythe {

template <int _Dims> struct __host_view : __buffer_view<_Dims> {
  /// Holds back conflicting commands, and keeps the buffer alive.
  __handle __lock;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T, int _Dims = 1,
          access_mode _Mode =
              std::is_const_v<_T> ? access_mode::read : access_mode::read_write>
class host_accessor : public __scythe::__elements<
                          __scythe::__accessed_type<_T, _Mode>, _Dims,
                          __scythe::__host_view<__scythe::__view_dims<_Dims>>> {
  static_assert(!std::is_const_v<_T> || _Mode == access_mode::read,
                "an accessor to const elements must have access_mode::read");

  static constexpr int __dims = __scythe::__view_dims<_Dims>;
  using __value = __scythe::__accessed_type<_T, _Mode>;
  using __source = __scythe::__buffer_of<__value, __dims>;

public:
  host_accessor() = default;

  // With a handler it is for that group's host task, and locks nothing.
#define __SCYTHE_CONSTRUCTOR(cgh, range, offset, ...)                          \
  host_accessor(__source &__from,                                              \
                __VA_ARGS__ const property_list &__list = {}) {                \
    __init(__from, cgh, range, offset, __list);                                \
  }
#define __SCYTHE_CONSTRUCTORS(window, range, offset)                           \
  __SCYTHE_CONSTRUCTOR(nullptr, range, offset, __SCYTHE_UNWRAP window)         \
  __SCYTHE_CONSTRUCTOR(nullptr, range, offset,                                 \
                       __SCYTHE_UNWRAP window mode_tag_t<_Mode>, )             \
  __SCYTHE_CONSTRUCTOR(&__cgh, range, offset, handler &__cgh,                  \
                       __SCYTHE_UNWRAP window)                                 \
  __SCYTHE_CONSTRUCTOR(&__cgh, range, offset, handler &__cgh,                  \
                       __SCYTHE_UNWRAP window mode_tag_t<_Mode>, )
  __SCYTHE_FOR_EACH_WINDOW(__SCYTHE_CONSTRUCTORS, __dims)
#undef __SCYTHE_CONSTRUCTORS
#undef __SCYTHE_CONSTRUCTOR

  template <class _U, access_mode _OtherMode,
            __scythe::__require<
                __scythe::__accessor_converts<_U, _OtherMode, _T, _Mode>> = 0>
  host_accessor(const host_accessor<_U, _Dims, _OtherMode> &__other) {
    static_cast<__scythe::__host_view<__dims> &>(*this) = __other;
  }

  __SCYTHE_ACCESSOR_MEMBERS(host_accessor)

  /// Points at the start of the buffer, whatever the accessor's offset.
  __value *get_pointer() const noexcept {
    return static_cast<_T *>(this->__data) - this->__skipped();
  }

private:
  void __init(__source &__from, handler *__cgh, const range<__dims> &__range,
              const id<__dims> &__offset, const property_list &__list) {
    constexpr auto __flags = __scythe::__accessor_core::__flags_of(_Mode);
    this->__place(__from.__range, __range, __offset);
    const __scythe_window __box = this->__box(sizeof(_T));
    if (__cgh)
      return this->__attach(__from, __scythe::__group_of(*__cgh), __box,
                            __flags | __scythe_accessor::__for_host_task,
                            __list);
    this->__attach(__from, nullptr, __box, __flags, __list);
    __scythe::__check(
        __scythe_accessor_lock(this, &__box, this->__lock.__out()));
  }
};

#define __SCYTHE_GUIDES(...)                                                   \
  template <class _T, int _Dims, class _Allocator>                             \
  host_accessor(buffer<_T, _Dims, _Allocator> &,                               \
                __VA_ARGS__ const property_list & = {})                        \
      -> host_accessor<_T, _Dims>;                                             \
  template <class _T, int _Dims, class _Allocator, access_mode _Mode>          \
  host_accessor(buffer<_T, _Dims, _Allocator> &,                               \
                __VA_ARGS__ mode_tag_t<_Mode>, const property_list & = {})     \
      -> host_accessor<_T, _Dims, _Mode>;
#define __SCYTHE_WINDOW_GUIDES(window, range, offset)                          \
  __SCYTHE_GUIDES(__SCYTHE_UNWRAP window)                                      \
  __SCYTHE_GUIDES(handler &, __SCYTHE_UNWRAP window)
__SCYTHE_FOR_EACH_WINDOW(__SCYTHE_WINDOW_GUIDES, +_Dims)
#undef __SCYTHE_WINDOW_GUIDES
#undef __SCYTHE_GUIDES

/// The spelling of SYCL 1.2.1.
template <class _T, int _Dims, access_mode _Mode,
          access::placeholder _Placeholder>
class accessor<_T, _Dims, _Mode, target::host_buffer, _Placeholder>
    : public host_accessor<_T, _Dims, _Mode> {
public:
  using host_accessor<_T, _Dims, _Mode>::host_accessor;
  using host_accessor<_T, _Dims, _Mode>::operator=;
  bool is_placeholder() const { return false; }
};

template <class _T, int _Dims, access_mode _Mode>
struct is_property_of<property::no_init, host_accessor<_T, _Dims, _Mode>>
    : std::true_type {};

__SCYTHE_END_SYCL

template <class _T, int _Dims, sycl::access_mode _Mode>
struct std::hash<sycl::host_accessor<_T, _Dims, _Mode>> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_HOST_ACCESSOR_HPP
