//===- queue.hpp - The queue class ------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_QUEUE_HPP
#define __SCYTHE_SYCL_QUEUE_HPP

#include <sycl/context.hpp>
#include <sycl/handler.hpp>

namespace __scythe {

/// Submits a command group that is one command, without a function to make it.
struct __shortcut {
  sycl::event __add(const __scythe_entry &__command) const {
    __scythe_event __result;
    __check(__scythe_queue_submit(__queue, __after, &__command, &__result));
    return sycl::event(__result);
  }

  __scythe_object *__queue;
  __event_list __after;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

class queue : public __scythe::__shared<queue>,
              public __scythe::__with_properties<queue> {
  using __events = const __scythe::__event_list &;
  using __shortcut = __scythe::__shortcut;
  using __selector = const __scythe::__selector &;
  template <class _T>
  using __require_no_events = __scythe::__require<
      !std::is_convertible_v<const _T &, __scythe::__event_list>>;

public:
  using __shared::__shared;
  queue() : queue(device()) {}
  explicit queue(const property_list &__list) : queue(device(), __list) {}
  explicit queue(const async_handler &__handler,
                 const property_list &__list = {})
      : queue(device(), __handler, __list) {}

  explicit queue(const device &__device, const property_list &__list = {}) {
    __create(nullptr, __device, {}, __list);
  }
  explicit queue(const device &__device, const async_handler &__handler,
                 const property_list &__list = {}) {
    __create(nullptr, __device, __scythe::__callback_of(__handler), __list);
  }
  explicit queue(const context &__context, const device &__device,
                 const property_list &__list = {}) {
    __create(__context.__impl.__get(), __device, {}, __list);
  }
  explicit queue(const context &__context, const device &__device,
                 const async_handler &__handler,
                 const property_list &__list = {}) {
    __create(__context.__impl.__get(), __device,
             __scythe::__callback_of(__handler), __list);
  }

  /// SYCL 1.2.1's selectors convert implicitly.
  queue(const device_selector &__pick, const property_list &__list = {})
      : queue(device(__pick), __list) {}
  queue(const device_selector &__pick, const async_handler &__handler,
        const property_list &__list = {})
      : queue(device(__pick), __handler, __list) {}
  explicit queue(__selector __pick, const property_list &__list = {})
      : queue(device(__pick), __list) {}
  explicit queue(__selector __pick, const async_handler &__handler,
                 const property_list &__list = {})
      : queue(device(__pick), __handler, __list) {}
  explicit queue(const context &__context, __selector __pick,
                 const property_list &__list = {})
      : queue(__context, device(__pick), __list) {}
  explicit queue(const context &__context, __selector __pick,
                 const async_handler &__handler,
                 const property_list &__list = {})
      : queue(__context, device(__pick), __handler, __list) {}

  __SCYTHE_INFO_MEMBERS
  context get_context() const { return get_info<info::queue::context>(); }
  device get_device() const { return get_info<info::queue::device>(); }
  bool is_in_order() const { return has_property<property::queue::in_order>(); }
  bool is_host() const { return false; }

  void wait() { __scythe::__check(__scythe_wait(__impl.__get())); }
  void wait_and_throw() {
    wait();
    throw_asynchronous();
  }
  void throw_asynchronous() {
    __scythe::__check(__scythe_throw_asynchronous(__impl.__get()));
  }
  /// Whether all commands are complete.
  bool khr_empty() const {
    return __scythe::__query<bool>(__impl.__get(), "queue::is_empty");
  }
  /// Each command goes to its device as soon as it can.
  void khr_flush() const {}
  bool ext_oneapi_empty() const { return khr_empty(); }
  /// Later commands wait for \p __after, or if that is left out, for all
  /// earlier commands.
  event ext_oneapi_submit_barrier() {
    return submit([](handler &__cgh) { __cgh.ext_oneapi_barrier(); });
  }
  event ext_oneapi_submit_barrier(const std::vector<event> &__after) {
    return submit([&](handler &__cgh) { __cgh.ext_oneapi_barrier(__after); });
  }

  ext::oneapi::experimental::queue_state ext_oneapi_get_state() const {
    return __scythe::__query<ext::oneapi::experimental::queue_state>(
        __impl.__get(), "queue::state");
  }
  inline ext::oneapi::experimental::command_graph<>
  ext_oneapi_get_graph() const;
  template <class _Graph>
  event ext_oneapi_graph(const _Graph &__graph, __events __after = {}) {
    return __submit_after(
        __after, [&](handler &__cgh) { __cgh.ext_oneapi_graph(__graph); });
  }

  template <class _Function> event submit(_Function __function) {
    handler __cgh(__impl.__get());
    __function(__cgh);
    return __submit(__cgh, nullptr);
  }
  template <class _Function>
  event submit(_Function __function, const queue &__fallback) {
    handler __cgh(__impl.__get());
    __function(__cgh);
    return __submit(__cgh, __fallback.__impl.__get());
  }

  template <class _Name = void, class _Kernel>
  event single_task(const _Kernel &__kernel) {
    return __scythe::__send_kernel<_Name, __SCYTHE_SINGLE_TASK>(
        __shortcut{__impl.__get(), {}}, __kernel, {});
  }
  template <class _Name = void, class _Kernel>
  event single_task(__events __after, const _Kernel &__kernel) {
    return __scythe::__send_kernel<_Name, __SCYTHE_SINGLE_TASK>(
        __shortcut{__impl.__get(), __after}, __kernel, {});
  }

  // The last two forms take reductions or an offset.
#define __SCYTHE_PARALLEL_FOR(shape, over)                                     \
  template <class _Name = void, class _Kernel>                                 \
  event parallel_for(shape __range, const _Kernel &__kernel) {                 \
    return __scythe::__send_kernel<_Name, over>(                               \
        __shortcut{__impl.__get(), {}}, __kernel, __range);                    \
  }                                                                            \
  template <class _Name = void, class... _Rest>                                \
  event parallel_for(shape __range, __events __after,                          \
                     const _Rest &...__rest) {                                 \
    if constexpr (sizeof...(_Rest) == 1)                                       \
      return __scythe::__send_kernel<_Name, over>(                             \
          __shortcut{__impl.__get(), __after}, __rest..., __range);            \
    else                                                                       \
      return submit([&](handler &__cgh) {                                      \
        __cgh.depends_on(__after);                                             \
        __cgh.parallel_for<_Name>(__range, __rest...);                         \
      });                                                                      \
  }                                                                            \
  template <class _Name = void, class _First, class _Second, class... _Rest,   \
            __require_no_events<_First> = 0>                                   \
  event parallel_for(shape __range, const _First &__first,                     \
                     const _Second &__second, const _Rest &...__rest) {        \
    return parallel_for<_Name>(__range, __scythe::__event_list(), __first,     \
                               __second, __rest...);                           \
  }
  __SCYTHE_PARALLEL_FOR(range<1>, __SCYTHE_OVER_RANGE(1))
  __SCYTHE_PARALLEL_FOR(range<2>, __SCYTHE_OVER_RANGE(2))
  __SCYTHE_PARALLEL_FOR(range<3>, __SCYTHE_OVER_RANGE(3))
#undef __SCYTHE_PARALLEL_FOR

  template <class _Name = void, class _Kernel, int _Dims>
  event parallel_for(nd_range<_Dims> __range, const _Kernel &__kernel) {
    return __scythe::__send_kernel<_Name, __SCYTHE_OVER_ND_RANGE(_Dims)>(
        __shortcut{__impl.__get(), {}}, __kernel, __range);
  }
  template <class _Name = void, int _Dims, class... _Rest>
  event parallel_for(nd_range<_Dims> __range, __events __after,
                     const _Rest &...__rest) {
    return submit([&](handler &__cgh) {
      __cgh.depends_on(__after);
      __cgh.parallel_for<_Name>(__range, __rest...);
    });
  }
  template <class _Name = void, int _Dims, class _First, class _Second,
            class... _Rest, __require_no_events<_First> = 0>
  event parallel_for(nd_range<_Dims> __range, const _First &__first,
                     const _Second &__second, const _Rest &...__rest) {
    return submit([&](handler &__cgh) {
      __cgh.parallel_for<_Name>(__range, __first, __second, __rest...);
    });
  }

  event memcpy(void *__to, const void *__from, std::size_t __bytes,
               __events __after = {}) {
    return __submit_after(
        __after, [&](handler &__cgh) { __cgh.memcpy(__to, __from, __bytes); });
  }
  event memset(void *__to, int __value, std::size_t __bytes,
               __events __after = {}) {
    return __submit_after(
        __after, [&](handler &__cgh) { __cgh.memset(__to, __value, __bytes); });
  }
  event prefetch(const void *__start, std::size_t __bytes,
                 __events __after = {}) {
    return __submit_after(
        __after, [&](handler &__cgh) { __cgh.prefetch(__start, __bytes); });
  }
  event mem_advise(const void *__start, std::size_t __bytes, int __advice,
                   __events __after = {}) {
    return __submit_after(__after, [&](handler &__cgh) {
      __cgh.mem_advise(__start, __bytes, __advice);
    });
  }

#define __SCYTHE_GLOBAL_COPY(name, first, second, unit)                        \
  template <class _T, class _List>                                             \
  event name(first __a, second __b, std::size_t __count = sizeof(_T) / (unit), \
             std::size_t __offset = 0, __events __after = {}) {                \
    return __submit_after(__after, [&](handler &__cgh) {                       \
      __cgh.name(__a, __b, __count, __offset);                                 \
    });                                                                        \
  }
#define __SCYTHE_GLOBAL __scythe::__device_global<_T, _List> &
#define __SCYTHE_ELEMENT __scythe::__innermost<_T>
  __SCYTHE_GLOBAL_COPY(memcpy, __SCYTHE_GLOBAL, const void *, 1)
  __SCYTHE_GLOBAL_COPY(memcpy, void *, const __SCYTHE_GLOBAL, 1)
  __SCYTHE_GLOBAL_COPY(copy, const __SCYTHE_ELEMENT *, __SCYTHE_GLOBAL,
                       sizeof(__SCYTHE_ELEMENT))
  __SCYTHE_GLOBAL_COPY(copy, const __SCYTHE_GLOBAL, __SCYTHE_ELEMENT *,
                       sizeof(__SCYTHE_ELEMENT))
#undef __SCYTHE_ELEMENT
#undef __SCYTHE_GLOBAL
#undef __SCYTHE_GLOBAL_COPY

  template <class _T>
  event copy(const _T *__from, _T *__to, std::size_t __count,
             __events __after = {}) {
    return memcpy(__to, __from, __count * sizeof(_T), __after);
  }
  template <class _T>
  event fill(void *__to, const _T &__pattern, std::size_t __count,
             __events __after = {}) {
    return __shortcut{__impl.__get(), __after}.__add(
        __scythe::__fill_entry({__to}, __builtin_addressof(__pattern),
                               sizeof(_T), __count)
            .__head);
  }

  template <class _T>
  event ext_oneapi_copy2d(const _T *__from, std::size_t __from_pitch, _T *__to,
                          std::size_t __to_pitch, std::size_t __width,
                          std::size_t __height, __events __after = {}) {
    return __submit_after(__after, [&](handler &__cgh) {
      __cgh.ext_oneapi_copy2d(__from, __from_pitch, __to, __to_pitch, __width,
                              __height);
    });
  }
  event ext_oneapi_memcpy2d(void *__to, std::size_t __to_pitch,
                            const void *__from, std::size_t __from_pitch,
                            std::size_t __width, std::size_t __height,
                            __events __after = {}) {
    return ext_oneapi_copy2d(static_cast<const char *>(__from), __from_pitch,
                             static_cast<char *>(__to), __to_pitch, __width,
                             __height, __after);
  }
  template <class _T>
  event ext_oneapi_fill2d(void *__to, std::size_t __pitch, const _T &__pattern,
                          std::size_t __width, std::size_t __height,
                          __events __after = {}) {
    return __submit_after(__after, [&](handler &__cgh) {
      __cgh.ext_oneapi_fill2d(__to, __pitch, __pattern, __width, __height);
    });
  }
  event ext_oneapi_memset2d(void *__to, std::size_t __pitch, int __value,
                            std::size_t __width, std::size_t __height,
                            __events __after = {}) {
    return ext_oneapi_fill2d(__to, __pitch, static_cast<unsigned char>(__value),
                             __width, __height, __after);
  }

  // These take placeholder accessors, which the handler requires by itself.
  template <class _From, class _To,
            __scythe::__require<std::is_base_of_v<__scythe_accessor, _From> ||
                                std::is_base_of_v<__scythe_accessor, _To>> = 0>
  auto copy(const _From &__from, const _To &__to)
      -> decltype(std::declval<handler &>().copy(__from, __to), event()) {
    return submit([&](handler &__cgh) { __cgh.copy(__from, __to); });
  }
  template <
      class _T, std::size_t _Count, class _Accessor,
      __scythe::__require<std::is_base_of_v<__scythe_accessor, _Accessor>> = 0>
  event copy(const _Accessor &__from, _T (&__to)[_Count]) {
    return copy(__from, +__to);
  }
  template <class _Accessor>
  event fill(const _Accessor &__to,
             const typename _Accessor::value_type &__pattern) {
    return submit([&](handler &__cgh) { __cgh.fill(__to, __pattern); });
  }
  template <class _Accessor> event update_host(const _Accessor &__from) {
    return submit([&](handler &__cgh) { __cgh.update_host(__from); });
  }

private:
  void __create(__scythe_object *__context, const device &__device,
                const __scythe_callback &__handler,
                const property_list &__list) {
    __scythe::__check(__scythe_queue_create(__context, __device.__impl.__get(),
                                            &__handler, __list.__get(),
                                            __impl.__out()));
  }

  static event __submit(handler &__cgh, __scythe_object *__fallback) {
    __scythe_event __result;
    __scythe::__check(
        __scythe_group_submit(__cgh.__group, __fallback, &__result));
    return event(__result);
  }

  template <class _Function>
  event __submit_after(__events __after, _Function __function) {
    handler __cgh(__impl.__get());
    __cgh.depends_on(__after);
    __function(__cgh);
    return __submit(__cgh, nullptr);
  }

  /// oneDPL lays two words of its own over a queue.
  [[maybe_unused]] void *__reserved_ = nullptr;
};

__SCYTHE_END_SYCL

template <> struct std::hash<sycl::queue> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_QUEUE_HPP
