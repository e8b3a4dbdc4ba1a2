//===- kernel_call.hpp - Hands a kernel to the runtime ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// This is all that the host instantiates for a kernel, so it is kept small.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_KERNEL_CALL_HPP
#define __SCYTHE_SYCL_DETAIL_KERNEL_CALL_HPP

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/detail/launchers.hpp>
#include <sycl/specialization_id.hpp>

namespace __scythe {

struct __launch_shape : __scythe_launch_shape {
  __launch_shape() = default;
  template <int _Dims> __launch_shape(const sycl::range<_Dims> &__range) {
    __dims = _Dims;
    __reverse(__global, __range.__at, _Dims);
  }
  template <int _Dims>
  __launch_shape(const sycl::range<_Dims> &__range,
                 const sycl::id<_Dims> &__first)
      : __launch_shape(__range) {
    __reverse(__offset, __first.__at, _Dims);
  }
  template <int _Dims>
  __launch_shape(const sycl::nd_range<_Dims> &__range,
                 __grouping __how = __given_groups)
      : __launch_shape(__range.get_global_range(), __range.get_offset()) {
    __groups = __how;
    __reverse(__local, __range.get_local_range().__at, _Dims);
  }

  static void __reverse(std::size_t *__to, const std::size_t *__from,
                        int __count) {
    for (int __d = 0; __d < __count; ++__d)
      __to[__d] = __from[__count - 1 - __d];
  }
};

template <class _Entry>
__attribute__((__visibility__("hidden"))) inline void *__binding_cache;

/// Describes an object whose type is the entry's.
#define __SCYTHE_KERNEL_CALL(entry, object, shape)                             \
  __scythe_kernel_entry{__scythe_kernel_entry::__describe(),                   \
                        __scythe::__this_module,                               \
                        entry::__binding(),                                    \
                        &__scythe::__binding_cache<entry>,                     \
                        __builtin_addressof(object),                           \
                        sizeof(object),                                        \
                        &shape}                                                \
      .__head

template <class _Kernel, class... _Args>
auto __accepts(int)
    -> decltype(void(std::declval<const _Kernel &>()(std::declval<_Args>()...)),
                std::true_type());
template <class _Kernel, class... _Args>
auto __accepts(long) -> decltype(void(std::declval<const _Kernel &>()(
                                     std::declval<_Args &>()...)),
                                 std::true_type());
template <class...> std::false_type __accepts(...);

/// Calls `__sink.__add`, with a kernel_handler beside the user's kernel
/// if that takes one after \p _Args.
template <class _Name, class _Launcher, __launch_kind _Kind, int _Dims,
          class... _Args, class _Sink, class _User>
auto __send_kernel(_Sink &&__sink, const _User &__kernel,
                   const __launch_shape &__shape) {
  static_assert(!std::is_function_v<_User>,
                "a kernel cannot be a plain function: call it from a lambda");
  if constexpr (decltype(__accepts<_User, _Args..., sycl::kernel_handler>(
                    0))::value) {
    using _Object = __with_kernel_handler<_User, sycl::kernel_handler>;
    using _Entry =
        __kernel_entry<_Name, _User, _Object, _Launcher, _Kind, _Dims>;
    const _Object __object{__kernel, {}};
    return __sink.__add(__SCYTHE_KERNEL_CALL(_Entry, __object, __shape));
  } else {
    using _Entry = __kernel_entry<_Name, _User, _User, _Launcher, _Kind, _Dims>;
    return __sink.__add(__SCYTHE_KERNEL_CALL(_Entry, __kernel, __shape));
  }
}

// The template arguments of __send_kernel after the name.
#define __SCYTHE_SINGLE_TASK                                                   \
  __scythe::__single_task_launcher, __scythe::__launch_kind::__single_task, 1
#define __SCYTHE_OVER_RANGE(dims)                                              \
  __scythe::__range_launcher<dims>, __scythe::__launch_kind::__range, dims,    \
      sycl::item<dims>
#define __SCYTHE_OVER_ND_RANGE(dims)                                           \
  __scythe::__nd_range_launcher<dims>, __scythe::__launch_kind::__nd_range,    \
      dims, sycl::nd_item<dims>

/// Runs a kernel, the last of \p __rest, with the reductions before it.
template <class _Name, class _Shape, class... _Rest>
void __reduce(sycl::handler &, const _Shape &, const _Rest &...__rest);

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_KERNEL_CALL_HPP
