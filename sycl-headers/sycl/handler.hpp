//===- handler.hpp - The command group handler ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_HANDLER_HPP
#define __SCYTHE_SYCL_HANDLER_HPP

#include <sycl/accessor.hpp>
#include <sycl/detail/kernel_call.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>

namespace sycl {

/// Native objects are not exposed, so this only names the back end.
class interop_handle {
public:
  interop_handle() = delete;
  explicit interop_handle(backend __backend) : __backend_(__backend) {}
  backend get_backend() const noexcept { return __backend_; }

private:
  backend __backend_;
};

class handler {
  using __host_work = __scythe::__callback<interop_handle>;

public:
  explicit handler(void *__group) : __group(__group) {}
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;

  void depends_on(const __scythe::__event_list &);
  template <class _T, int _Dims, access_mode _Mode, target _Target,
            access::placeholder _Placeholder>
  void
  require(const accessor<_T, _Dims, _Mode, _Target, _Placeholder> &__from) {
    __require(__from);
  }

  template <class _Name = void, class _Kernel>
  void single_task(const _Kernel &__kernel) {
    __scythe::__send_kernel<_Name, __SCYTHE_SINGLE_TASK>(*this, __kernel, {});
  }

  // One set for each dimension, so that a number or braces can be the range.
#define __SCYTHE_PARALLEL_FOR(dims)                                            \
  template <class _Name = void, class _Kernel>                                 \
  void parallel_for(range<dims> __range, const _Kernel &__kernel) {            \
    __scythe::__send_kernel<_Name, __SCYTHE_OVER_RANGE(dims)>(*this, __kernel, \
                                                              __range);        \
  }                                                                            \
  template <class _Name = void, class _Kernel>                                 \
  void parallel_for(range<dims> __range, id<dims> __offset,                    \
                    const _Kernel &__kernel) {                                 \
    __scythe::__send_kernel<_Name, __SCYTHE_OVER_RANGE(dims)>(                 \
        *this, __kernel, {__range, __offset});                                 \
  }                                                                            \
  template <class _Name = void, class _First, class _Second, class... _Rest>   \
  void parallel_for(range<dims> __range, const _First &__first,                \
                    const _Second &__second, const _Rest &...__rest) {         \
    __begin_command();                                                         \
    __scythe::__reduce<_Name>(*this, __range, __first, __second, __rest...);   \
  }                                                                            \
  void parallel_for(range<dims> __range, const kernel &__kernel) {             \
    __add_kernel_object(__kernel, __scythe::__launch_kind::__range, dims,      \
                        __range);                                              \
  }
  __SCYTHE_PARALLEL_FOR(1)
  __SCYTHE_PARALLEL_FOR(2)
  __SCYTHE_PARALLEL_FOR(3)
#undef __SCYTHE_PARALLEL_FOR

  template <class _Name = void, class _Kernel, int _Dims>
  void parallel_for(nd_range<_Dims> __range, const _Kernel &__kernel) {
    __scythe::__send_kernel<_Name, __SCYTHE_OVER_ND_RANGE(_Dims)>(
        *this, __kernel, __range);
  }
  template <class _Name = void, int _Dims, class _First, class _Second,
            class... _Rest>
  void parallel_for(nd_range<_Dims> __range, const _First &__first,
                    const _Second &__second, const _Rest &...__rest) {
    __begin_command();
    __scythe::__reduce<_Name>(*this, __range, __first, __second, __rest...);
  }

  template <class _Name = void, class _Kernel, int _Dims>
  void parallel_for_work_group(range<_Dims> __groups, const _Kernel &__kernel) {
    parallel_for_work_group<_Name>(__groups, range<_Dims>::__filled(1),
                                   __kernel);
  }
  template <class _Name = void, class _Kernel, int _Dims>
  void parallel_for_work_group(range<_Dims> __groups, range<_Dims> __size,
                               const _Kernel &__kernel) {
    const auto __run = [&](const auto &__object) {
      using _Object = std::decay_t<decltype(__object)>;
      __launch<_Name, _Kernel, __scythe::__hierarchical_launcher<_Dims>,
               __scythe::__launch_kind::__nd_range, _Dims>(
          __scythe::__hierarchical_kernel<_Object, _Dims>{__object, __size},
          {nd_range<_Dims>(__groups, __size),
           __scythe::__launch_shape::__hierarchical_groups});
    };
    __begin_command();
    if constexpr (__scythe::__takes_kernel_handler<_Kernel, kernel_handler,
                                                   group<_Dims>>)
      __run(__scythe::__with_kernel_handler<_Kernel, kernel_handler>{__kernel,
                                                                     {}});
    else
      __run(__kernel);
  }

  /// A sycl::kernel can be launched if it captures nothing.
  void single_task(const kernel &__kernel) {
    __add_kernel_object(__kernel, __scythe::__launch_kind::__single_task, 1,
                        {});
  }
  template <int _Dims>
  void parallel_for(nd_range<_Dims> __range, const kernel &__kernel) {
    __add_kernel_object(__kernel, __scythe::__launch_kind::__nd_range, _Dims,
                        __range);
  }
  template <class _T> void set_arg(int, _T &&) { __refuse_arguments(); }
  template <class... _Ts> void set_args(_Ts &&...) {
    if (sizeof...(_Ts))
      __refuse_arguments();
  }

  template <class _Task> void host_task(_Task &&__task) {
    __begin_command();
    __then_on_host(static_cast<_Task &&>(__task));
  }

  void memcpy(void *__to, const void *__from, std::size_t __bytes);
  void memset(void *__to, int __value, std::size_t __bytes);
  void prefetch(const void *, std::size_t __bytes);
  void mem_advise(const void *, std::size_t __bytes, int __advice);
  template <class _T>
  void copy(const _T *__from, _T *__to, std::size_t __count) {
    memcpy(__to, __from, __count * sizeof(_T));
  }
  template <class _T>
  void fill(void *__to, const _T &__pattern, std::size_t __count) {
    __fill(__to, __builtin_addressof(__pattern), sizeof(_T), __count);
  }

#define __SCYTHE_ACCESSOR_PARAMETERS(x)                                        \
  class _T##x, int _Dims##x, access_mode _Mode##x, target _Target##x,          \
      access::placeholder _Placeholder##x
#define __SCYTHE_ACCESSOR(x)                                                   \
  const accessor<_T##x, _Dims##x, _Mode##x, _Target##x, _Placeholder##x> &

  template <__SCYTHE_ACCESSOR_PARAMETERS(1), class _U>
  void copy(__SCYTHE_ACCESSOR(1) __from, _U *__to) {
    __copy({nullptr, {}, __to}, __source(__from));
  }
  template <class _U, __SCYTHE_ACCESSOR_PARAMETERS(1)>
  void copy(const _U *__from, __SCYTHE_ACCESSOR(1) __to) {
    __copy(__destination(__to), {nullptr, {}, __from});
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1), __SCYTHE_ACCESSOR_PARAMETERS(2)>
  void copy(__SCYTHE_ACCESSOR(1) __from, __SCYTHE_ACCESSOR(2) __to) {
    __copy(__destination(__to), __source(__from));
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1), class _U>
  void copy(__SCYTHE_ACCESSOR(1) __from, std::shared_ptr<_U> __to) {
    copy(__from, __to.get());
    __then_on_host([__to] {});
  }
  template <class _U, __SCYTHE_ACCESSOR_PARAMETERS(1)>
  void copy(std::shared_ptr<_U> __from, __SCYTHE_ACCESSOR(1) __to) {
    copy(__from.get(), __to);
    __then_on_host([__from] {});
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1)>
  void fill(__SCYTHE_ACCESSOR(1) __to,
            const std::remove_const_t<_T1> &__pattern) {
    __fill(__destination(__to), __builtin_addressof(__pattern));
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1)>
  void update_host(__SCYTHE_ACCESSOR(1) __from) {
    __require(__from);
    host_task([] {});
  }

#undef __SCYTHE_ACCESSOR
#undef __SCYTHE_ACCESSOR_PARAMETERS

  void use_kernel_bundle(const kernel_bundle<bundle_state::executable> &);
  template <auto &_Id>
  void set_specialization_constant(__scythe::__constant_type<_Id> __value) {
    __set_constant(__scythe::__constant_named<_Id>::__key(), &__value,
                   sizeof(__value));
  }
  template <auto &_Id>
  __scythe::__constant_type<_Id> get_specialization_constant() {
    return __scythe::__constant_value<_Id>(__constants());
  }

  // What reductions and streams are built from.

  /// Launches run in the order of the calls. An empty one is skipped.
  template <class _Name, class _User, class _Launcher,
            __scythe::__launch_kind _Kind, int _Dims, class _Object>
  void __launch(const _Object &__object,
                const __scythe::__launch_shape &__shape = {}) {
    using _Entry = __scythe::__kernel_entry<_Name, _User, _Object, _Launcher,
                                            _Kind, _Dims>;
    __append_kernel(__SCYTHE_KERNEL_CALL(_Entry, __object), __shape);
  }
  /// Device memory, aligned to 256 bytes, for this group's kernels.
  void *__scratch(std::size_t __bytes);
  /// A word of device memory that is zero, and that kernels must leave zero.
  unsigned *__zeroed_counter();
  /// Zeroed host USM that lives until the group is complete.
  void *__host_memory(std::size_t __bytes);
  /// Runs after the group's kernels and before its event completes.
  template <class _Task> void __then_on_host(_Task &&__task) {
    using _Stored = std::decay_t<_Task>;
    if constexpr (std::is_invocable_v<_Stored &>)
      __add_host_work(
          __host_work([__run = _Stored(static_cast<_Task &&>(__task))](
                          interop_handle &) mutable { __run(); }));
    else
      __add_host_work(__host_work(static_cast<_Task &&>(__task)));
  }
  device __device() const;
  static kernel_handler __kernel_handler() { return {}; }

  void __add_kernel(const __scythe::__kernel_call &,
                    const __scythe::__launch_shape &);
  void __fill(void *__to, const void *__pattern, std::size_t __size,
              std::size_t __count);

  /// The runtime's record of what the command group has asked for.
  void *const __group;

private:
  /// One side of a copy: an accessor and its window, or else a pointer.
  struct __operand {
    const __scythe::__accessor_core *__accessor;
    __scythe::__window __box;
    const void *__pointer;
  };

  template <class _Accessor> static __operand __source(const _Accessor &__of) {
    return {&__of, __of.__box(sizeof(typename _Accessor::value_type)), nullptr};
  }
  template <class _Accessor>
  static __operand __destination(const _Accessor &__of) {
    static_assert(!std::is_const_v<typename _Accessor::value_type>,
                  "the destination's accessor must be able to write");
    return __source(__of);
  }

  /// Throws if the group already has its one command.
  void __begin_command();
  void __require(const __scythe::__accessor_core &);
  void __append_kernel(const __scythe::__kernel_call &,
                       const __scythe::__launch_shape &);
  void __add_kernel_object(const kernel &, __scythe::__launch_kind, int __dims,
                           const __scythe::__launch_shape &);
  [[noreturn]] static void __refuse_arguments();
  void __add_host_work(__host_work);
  void __copy(const __operand &__to, const __operand &__from);
  void __fill(const __operand &__to, const void *__pattern);
  void __set_constant(unsigned long __key, const void *, std::size_t __bytes);
  const void *__constants() const;
};

} // namespace sycl

#endif // __SCYTHE_SYCL_HANDLER_HPP
