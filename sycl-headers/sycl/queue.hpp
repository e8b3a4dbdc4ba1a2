//===- queue.hpp - The queue class ------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_QUEUE_HPP
#define __SCYTHE_SYCL_QUEUE_HPP

#include <sycl/context.hpp>
#include <sycl/handler.hpp>

namespace __scythe {

/// Submits a command group that is one kernel, without a function to make it.
struct __kernel_shortcut {
  sycl::event __add_kernel(const __kernel_call &, const __launch_shape &) const;

  const sycl::queue &__queue;
  __event_list __after;
};

} // namespace __scythe

namespace sycl {

class queue : public __scythe::__shared<queue>,
              public __scythe::__with_properties<queue> {
  using __events = const __scythe::__event_list &;
  using __shortcut = __scythe::__kernel_shortcut;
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

  explicit queue(const device &, const property_list & = {});
  explicit queue(const device &, const async_handler &,
                 const property_list & = {});
  explicit queue(const context &, const device &, const property_list & = {});
  explicit queue(const context &, const device &, const async_handler &,
                 const property_list & = {});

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

  backend get_backend() const noexcept;
  context get_context() const;
  device get_device() const;
  bool is_in_order() const { return has_property<property::queue::in_order>(); }
  bool is_host() const { return false; }
  template <class _Param> typename _Param::return_type get_info() const;

  void wait();
  void wait_and_throw();
  void throw_asynchronous();
  /// Whether all commands are complete.
  bool khr_empty() const;
  bool ext_oneapi_empty() const { return khr_empty(); }
  /// Later commands wait for \p __after, or if that is left out, for all
  /// earlier commands.
  event ext_oneapi_submit_barrier();
  event ext_oneapi_submit_barrier(const std::vector<event> &__after);

  template <class _Function> event submit(_Function __function) {
    return __submit(&__invoke<_Function>, &__function);
  }
  template <class _Function>
  event submit(_Function __function, const queue &__fallback) {
    return __submit(&__invoke<_Function>, &__function, __fallback);
  }

  template <class _Name = void, class _Kernel>
  event single_task(const _Kernel &__kernel) {
    return __scythe::__send_kernel<_Name, __SCYTHE_SINGLE_TASK>(
        __shortcut{*this, {}}, __kernel, {});
  }
  template <class _Name = void, class _Kernel>
  event single_task(__events __after, const _Kernel &__kernel) {
    return __scythe::__send_kernel<_Name, __SCYTHE_SINGLE_TASK>(
        __shortcut{*this, __after}, __kernel, {});
  }

  // The last two forms take reductions or an offset.
#define __SCYTHE_PARALLEL_FOR(shape, over)                                     \
  template <class _Name = void, class _Kernel>                                 \
  event parallel_for(shape __range, const _Kernel &__kernel) {                 \
    return __scythe::__send_kernel<_Name, over>(__shortcut{*this, {}},         \
                                                __kernel, __range);            \
  }                                                                            \
  template <class _Name = void, class... _Rest>                                \
  event parallel_for(shape __range, __events __after,                          \
                     const _Rest &...__rest) {                                 \
    if constexpr (sizeof...(_Rest) == 1)                                       \
      return __scythe::__send_kernel<_Name, over>(__shortcut{*this, __after},  \
                                                  __rest..., __range);         \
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
        __shortcut{*this, {}}, __kernel, __range);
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
               __events = {});
  event memset(void *__to, int __value, std::size_t __bytes, __events = {});
  event prefetch(const void *, std::size_t __bytes, __events = {});
  event mem_advise(const void *, std::size_t __bytes, int __advice,
                   __events = {});
  template <class _T>
  event copy(const _T *__from, _T *__to, std::size_t __count,
             __events __after = {}) {
    return memcpy(__to, __from, __count * sizeof(_T), __after);
  }
  template <class _T>
  event fill(void *__to, const _T &__pattern, std::size_t __count,
             __events __after = {}) {
    return __fill(__to, __builtin_addressof(__pattern), sizeof(_T), __count,
                  __after);
  }

  // These take placeholder accessors, which the handler requires by itself.
  template <class _From, class _To>
  auto copy(const _From &__from, const _To &__to)
      -> decltype(std::declval<handler &>().copy(__from, __to), event()) {
    return submit([&](handler &__cgh) { __cgh.copy(__from, __to); });
  }
  template <class _T, std::size_t _Count, class _Accessor>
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

  const __scythe::__property_values &__properties() const noexcept;

private:
  using __group_function = void(void *, handler &);
  template <class _Function>
  static void __invoke(void *__function, handler &__cgh) {
    (*static_cast<_Function *>(__function))(__cgh);
  }

  event __submit(__group_function *, void *) const;
  event __submit(__group_function *, void *, const queue &__fallback) const;
  event __fill(void *__to, const void *__pattern, std::size_t __size,
               std::size_t __count, __events);
};

} // namespace sycl

template <> struct std::hash<sycl::queue> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_QUEUE_HPP
