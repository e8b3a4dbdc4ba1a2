//===- event.hpp - The event class ------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EVENT_HPP
#define __SCYTHE_SYCL_EVENT_HPP

#include <initializer_list>
#include <sycl/detail/handle.hpp>
#include <sycl/info.hpp>

namespace sycl {

/// Most events are only a queue and a position in it, and allocate nothing.
class event {
public:
  event() noexcept;
  event(__scythe::__adopt __from, std::uint64_t __position) noexcept
      : __impl(static_cast<__scythe::__handle &&>(__from.__impl)),
        __position(__position) {}

  backend get_backend() const noexcept;
  std::vector<event> get_wait_list() const;
  template <class _Param> typename _Param::return_type get_info() const;
  template <class _Param>
  typename _Param::return_type get_profiling_info() const;

  void wait() const;
  void wait_and_throw() const;
  static void wait(const std::vector<event> &);
  static void wait_and_throw(const std::vector<event> &);

  std::size_t __hash() const noexcept {
    return reinterpret_cast<std::size_t>(__impl.__get()) + __position;
  }
  friend bool operator==(const event &__x, const event &__y) noexcept {
    return __x.__impl.__get() == __y.__impl.__get() &&
           __x.__position == __y.__position;
  }
  friend bool operator!=(const event &__x, const event &__y) noexcept {
    return !(__x == __y);
  }

  __scythe::__handle __impl;
  std::uint64_t __position;
};

} // namespace sycl

template <> struct std::hash<sycl::event> : __scythe::__hasher {};

namespace __scythe {

/// Refers to the dependencies of a command during a call.
struct __event_list {
  __event_list() noexcept = default;
  __event_list(const sycl::event &__one) noexcept
      : __first(&__one), __count(1) {}
  __event_list(const std::vector<sycl::event> &__all) noexcept
      : __first(__all.data()), __count(__all.size()) {}
  __event_list(const std::initializer_list<sycl::event> &__all) noexcept
      : __first(std::data(__all)), __count(__all.size()) {}

  const sycl::event *__first = nullptr;
  std::size_t __count = 0;
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_EVENT_HPP
