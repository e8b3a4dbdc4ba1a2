//===- launchers.hpp - What a work-item runs --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The launchers of __kernel_entry. Each makes the argument that its kind of
/// kernel takes, and calls the kernel object.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_LAUNCHERS_HPP
#define __SCYTHE_SYCL_DETAIL_LAUNCHERS_HPP

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/nd_item.hpp>

namespace __scythe {

/// The object of a kernel whose last parameter is a kernel_handler. It takes
/// the other arguments, so every launcher can run it.
template <class _User, class _Handler> struct __with_kernel_handler {
  _User __kernel;
  _Handler __handler;

  template <class... _Args>
  auto operator()(_Args &&...__args) const
      -> decltype(__kernel(static_cast<_Args &&>(__args)..., __handler)) {
    return __kernel(static_cast<_Args &&>(__args)..., __handler);
  }
};

/// A kernel may take its index by reference, as in `auto &`.
template <class _Kernel, class... _Args>
using __takes = std::disjunction<std::is_invocable<_Kernel, _Args...>,
                                 std::is_invocable<_Kernel, _Args &...>>;

/// Whether \p _User needs a \p _Handler after \p _Args.
template <class _User, class _Handler, class... _Args>
inline constexpr bool __takes_kernel_handler =
    std::conjunction_v<std::negation<__takes<const _User &, _Args...>>,
                       __takes<const _User &, _Args..., _Handler>>;

// The compiler reports a call of either at the user's kernel.
__SCYTHE_MARK("not_const") void __kernel_is_not_const();
template <class... _Args>
__SCYTHE_MARK("cannot_take")
void __kernel_cannot_take();

template <class _Object, class... _Args>
void __call_kernel(const _Object &__object, _Args &&...__args) {
  if constexpr (std::is_invocable_v<const _Object &, _Args...>)
    __object(static_cast<_Args &&>(__args)...);
  else if constexpr (std::is_invocable_v<const _Object &, _Args &...>)
    __object(__args...);
  else if constexpr (__takes<_Object &, _Args...>::value)
    __kernel_is_not_const();
  else
    __kernel_cannot_take<_Args...>();
}

/// Passes an item with an offset unless the kernel takes only the other kind.
template <int _Dims, class _Object, class... _Reducers>
void __call_with_item(const _Object &__object, const sycl::id<_Dims> &__id,
                      const sycl::range<_Dims> &__range,
                      const sycl::id<_Dims> &__offset,
                      _Reducers &...__reducers) {
  constexpr bool __with_offset = std::disjunction_v<
      __takes<const _Object &, sycl::item<_Dims>, _Reducers &...>,
      __takes<_Object &, sycl::item<_Dims>, _Reducers &...>>;
  __call_kernel(__object,
                __builder::__make<sycl::item<_Dims, __with_offset>>(
                    __id, __range, __offset),
                __reducers...);
}

struct __single_task_launcher {
  template <class _Object> static void __run(const _Object &__object) {
    __call_kernel(__object);
  }
};

template <int _Dims> struct __range_launcher {
  template <class _Object> static void __run(const _Object &__object) {
    __call_with_item(__object, __global_id<_Dims>(), __global_size<_Dims>(),
                     __global_offset<_Dims>());
  }
};

template <int _Dims> struct __nd_range_launcher {
  template <class _Object> static void __run(const _Object &__object) {
    __call_kernel(__object, __this_nd_item<_Dims>());
  }
};

/// The object of a parallel_for_work_group kernel.
template <class _Object, int _Dims> struct __hierarchical_kernel {
  _Object __kernel;
  sycl::range<_Dims> __group_size;
};

template <int _Dims>
struct __SCYTHE_MARK("hierarchical") __hierarchical_launcher {
  template <class _Object>
  static void __run(const __hierarchical_kernel<_Object, _Dims> &__object) {
    __call_kernel(__object.__kernel,
                  __builder::__make<sycl::group<_Dims>>(
                      __hierarchical_size(__object.__group_size)));
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_LAUNCHERS_HPP
