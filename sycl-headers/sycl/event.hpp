//===- event.hpp - The event class ------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EVENT_HPP
#define __SCYTHE_SYCL_EVENT_HPP

#include <initializer_list>
#include <sycl/detail/query.hpp>
#include <sycl/info.hpp>

__SCYTHE_BEGIN_SYCL

/// It is laid out as a __scythe_event.
class event : public __scythe::__shared<event> {
public:
  using __shared::__shared;
  event() noexcept { *__impl.__out() = __scythe_event_create(); }
  explicit event(const __scythe_event &__from) noexcept
      : __queue(__from.__queue) {
    *__impl.__out() = __from.__command;
  }

  __SCYTHE_INFO_MEMBERS
  template <class _Param>
  typename _Param::return_type get_profiling_info() const {
    return get_info<_Param>();
  }

  std::vector<event> get_wait_list() const {
    auto __all = __scythe::__query<std::vector<event>>(__impl.__get(),
                                                       "event::wait_list");
    // A queue answers for those that it has depended on.
    for (event &__each : __all)
      __each.__queue = __queue;
    return __all;
  }

  void wait() const { __scythe::__check(__scythe_wait(__impl.__get())); }
  void wait_and_throw() const {
    wait();
    __throw_asynchronous();
  }
  static void wait(const std::vector<event> &__all) {
    for (const event &__each : __all)
      __each.wait();
  }
  static void wait_and_throw(const std::vector<event> &__all) {
    wait(__all);
    for (const event &__each : __all)
      __each.__throw_asynchronous();
  }

  __scythe::__handle __queue;

private:
  void __throw_asynchronous() const {
    if (__queue.__get())
      __scythe::__check(__scythe_throw_asynchronous(__queue.__get()));
  }
};

__SCYTHE_END_SYCL

template <> struct std::hash<sycl::event> : __scythe::__hasher {};

namespace __scythe {

/// Refers to the dependencies of a command during a call.
struct __event_list : __scythe_events {
  static_assert(sizeof(sycl::event) == sizeof(__scythe_event));

  __event_list() noexcept = default;
  __event_list(const sycl::event &__one) noexcept : __event_list(&__one, 1) {}
  /// Such as a future. \p __room lives as long as the call that takes the list.
  template <class _T, std::enable_if_t<
                          std::is_convertible_v<_T, sycl::event> &&
                              !std::is_base_of_v<sycl::event, std::decay_t<_T>>,
                          int> = 0>
  __event_list(_T &&__other, sycl::event &&__room = {})
      : __event_list(&__room, 1) {
    __room = static_cast<_T &&>(__other);
  }
  __event_list(const std::vector<sycl::event> &__all) noexcept
      : __event_list(__all.data(), __all.size()) {}
  __event_list(const std::initializer_list<sycl::event> &__all) noexcept
      : __event_list(std::data(__all), __all.size()) {}

private:
  __event_list(const sycl::event *__start, std::size_t __length) noexcept
      : __scythe_events{reinterpret_cast<const __scythe_event *>(__start),
                        __length} {}
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_EVENT_HPP
