//===- handler.hpp - The command group handler ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_HANDLER_HPP
#define __SCYTHE_SYCL_HANDLER_HPP

#include <sycl/detail/group_entries.hpp>
#include <sycl/detail/kernel_call.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/interop_handle.hpp>
#include <sycl/kernel.hpp>

__SCYTHE_BEGIN_SYCL

class handler {
  using __work = __scythe_host_work_entry;

public:
  /// \p __target is a queue or a graph.
  explicit handler(__scythe_object *__target) {
    __scythe::__check(__scythe_group_begin(__target, &__room_, &__group));
  }
  ~handler() { __scythe_group_end(__group); }
  handler(const handler &) = delete;
  handler &operator=(const handler &) = delete;

  void depends_on(const __scythe::__event_list &__events) {
    __scythe::__check(__scythe_group_depend(__group, __events));
  }
  template <class _T, int _Dims, access_mode _Mode, target _Target,
            access::placeholder _Placeholder>
  void
  require(const accessor<_T, _Dims, _Mode, _Target, _Placeholder> &__from) {
    __add(__scythe_requirement_entry{__scythe_requirement_entry::__describe(),
                                     &__from}
              .__head);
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
    __scythe::__reduce<_Name>(*this, __range, __first, __second, __rest...);   \
  }                                                                            \
  void parallel_for(range<dims> __range, const kernel &__kernel) {             \
    __add_kernel_object(__kernel, __range);                                    \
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
    __scythe::__reduce<_Name>(*this, __range, __first, __second, __rest...);
  }

  template <class _Name = void, class _Kernel, int _Dims>
  void parallel_for_work_group(range<_Dims> __groups, const _Kernel &__kernel) {
    __launch_groups<_Name>(__groups, range<_Dims>::__filled(1), __kernel,
                           __scythe::__launch_shape::__unsized_groups);
  }
  template <class _Name = void, class _Kernel, int _Dims>
  void parallel_for_work_group(range<_Dims> __groups, range<_Dims> __size,
                               const _Kernel &__kernel) {
    __launch_groups<_Name>(__groups, __size, __kernel,
                           __scythe::__launch_shape::__hierarchical_groups);
  }

  void single_task(const kernel &__kernel) {
    __add_kernel_object(__kernel, {});
  }
  template <int _Dims>
  void parallel_for(nd_range<_Dims> __range, const kernel &__kernel) {
    __add_kernel_object(__kernel, __range);
  }
  /// For a kernel written in SYCL, an index counts what it captures.
  template <class _T> void set_arg(int __index, const _T &__value) {
    __add(__scythe::__describe_argument(__index, __value).__head);
  }
  template <class... _Ts> void set_args(const _Ts &...__values) {
    [[maybe_unused]] int __index = 0;
    (set_arg(__index++, __values), ...);
  }

  template <class _Task>
  void host_task(_Task &&__task, const char *__file = __builtin_FILE(),
                 unsigned __line = __builtin_LINE()) {
    using _Stored = std::decay_t<_Task>;
    if constexpr (std::is_invocable_v<_Stored &>)
      __add_work(
          __work::__task,
          [__run = _Stored(static_cast<_Task &&>(__task))](void *) mutable {
            __run();
          },
          __file, __line);
    else
      __add_interop(__work::__interop_task, static_cast<_Task &&>(__task),
                    __file, __line);
  }

  /// \p __task gives work to the native queue, and does not wait for it.
  template <class _Task>
  void
  ext_codeplay_enqueue_native_command(_Task &&__task,
                                      const char *__file = __builtin_FILE(),
                                      unsigned __line = __builtin_LINE()) {
    __add_interop(__work::__native_command, static_cast<_Task &&>(__task),
                  __file, __line);
  }

  /// Later commands wait for \p __after, or if that is left out, for all
  /// earlier commands.
  void ext_oneapi_barrier() { __add_barrier(true); }
  void ext_oneapi_barrier(const std::vector<event> &__after) {
    depends_on(__after);
    __add_barrier(false);
  }

  template <ext::oneapi::experimental::graph_state _State>
  void ext_oneapi_graph(
      const ext::oneapi::experimental::command_graph<_State> &__graph) {
    static_assert(_State == ext::oneapi::experimental::graph_state::executable,
                  "only the result of command_graph::finalize can be run");
    __add(__scythe_graph_entry{__scythe_graph_entry::__describe(),
                               __graph.__impl.__get()}
              .__head);
  }

  void memcpy(void *__to, const void *__from, std::size_t __bytes) {
    __copy({__to}, {__from}, __bytes);
  }
  void memset(void *__to, int __value, std::size_t __bytes) {
    const auto __byte = static_cast<unsigned char>(__value);
    __add(__scythe::__fill_entry({__to}, &__byte, 1, __bytes, true).__head);
  }
  void prefetch(const void *__start, std::size_t __bytes) {
    __add_hint(__start, __bytes, false);
  }
  void mem_advise(const void *__start, std::size_t __bytes, int) {
    __add_hint(__start, __bytes, true);
  }

  template <class _T, class _List>
  void memcpy(__scythe::__device_global<_T, _List> &__to, const void *__from,
              std::size_t __bytes = sizeof(_T), std::size_t __offset = 0) {
    if (__to.__is_compiled_in())
      __scythe::__raise(errc::invalid,
                        "a copy cannot change a device_global of a const type "
                        "that has an initializer; remove one or the other");
    __copy(__scythe::__global_operand(__to, __bytes, __offset), {__from},
           __bytes);
  }
  template <class _T, class _List>
  void memcpy(void *__to, const __scythe::__device_global<_T, _List> &__from,
              std::size_t __bytes = sizeof(_T), std::size_t __offset = 0) {
    __copy({__to}, __scythe::__global_operand(__from, __bytes, __offset),
           __bytes);
  }
  template <class _T, class _List, class _U = __scythe::__innermost<_T>>
  void copy(const __scythe::__innermost<_T> *__from,
            __scythe::__device_global<_T, _List> &__to,
            std::size_t __count = sizeof(_T) / sizeof(_U),
            std::size_t __first = 0) {
    memcpy(__to, __from, __scythe::__bytes_of<_U>(__count),
           __scythe::__bytes_of<_U>(__first));
  }
  template <class _T, class _List, class _U = __scythe::__innermost<_T>>
  void copy(const __scythe::__device_global<_T, _List> &__from,
            __scythe::__innermost<_T> *__to,
            std::size_t __count = sizeof(_T) / sizeof(_U),
            std::size_t __first = 0) {
    memcpy(__to, __from, __scythe::__bytes_of<_U>(__count),
           __scythe::__bytes_of<_U>(__first));
  }

  template <class _T>
  void copy(const _T *__from, _T *__to, std::size_t __count) {
    memcpy(__to, __from, __count * sizeof(_T));
  }
  template <class _T>
  void fill(void *__to, const _T &__pattern, std::size_t __count) {
    __add(__scythe::__fill_entry({__to}, __builtin_addressof(__pattern),
                                 sizeof(_T), __count)
              .__head);
  }

  template <class _T>
  void ext_oneapi_copy2d(const _T *__from, std::size_t __from_pitch, _T *__to,
                         std::size_t __to_pitch, std::size_t __width,
                         std::size_t __height) {
    __copy(
        __scythe::__rows(__to, sizeof(_T), __to_pitch, __width, __height),
        __scythe::__rows(__from, sizeof(_T), __from_pitch, __width, __height));
  }
  void ext_oneapi_memcpy2d(void *__to, std::size_t __to_pitch,
                           const void *__from, std::size_t __from_pitch,
                           std::size_t __width, std::size_t __height) {
    ext_oneapi_copy2d(static_cast<const char *>(__from), __from_pitch,
                      static_cast<char *>(__to), __to_pitch, __width, __height);
  }
  template <class _T>
  void ext_oneapi_fill2d(void *__to, std::size_t __pitch, const _T &__pattern,
                         std::size_t __width, std::size_t __height) {
    __add(__scythe::__fill_entry(
              __scythe::__rows(__to, sizeof(_T), __pitch, __width, __height),
              __builtin_addressof(__pattern), sizeof(_T), 0)
              .__head);
  }
  void ext_oneapi_memset2d(void *__to, std::size_t __pitch, int __value,
                           std::size_t __width, std::size_t __height) {
    ext_oneapi_fill2d(__to, __pitch, static_cast<unsigned char>(__value),
                      __width, __height);
  }

#define __SCYTHE_ACCESSOR_PARAMETERS(x)                                        \
  class _T##x, int _Dims##x, access_mode _Mode##x, target _Target##x,          \
      access::placeholder _Placeholder##x
#define __SCYTHE_ACCESSOR(x)                                                   \
  const accessor<_T##x, _Dims##x, _Mode##x, _Target##x, _Placeholder##x> &

  template <__SCYTHE_ACCESSOR_PARAMETERS(1), class _U>
  void copy(__SCYTHE_ACCESSOR(1) __from, _U *__to) {
    __copy({__to}, __scythe::__source_operand(__from));
  }
  template <class _U, __SCYTHE_ACCESSOR_PARAMETERS(1)>
  void copy(const _U *__from, __SCYTHE_ACCESSOR(1) __to) {
    __copy(__scythe::__destination_operand(__to), {__from});
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1), __SCYTHE_ACCESSOR_PARAMETERS(2)>
  void copy(__SCYTHE_ACCESSOR(1) __from, __SCYTHE_ACCESSOR(2) __to) {
    __copy(__scythe::__destination_operand(__to),
           __scythe::__source_operand(__from));
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1), class _U>
  void copy(__SCYTHE_ACCESSOR(1) __from, std::shared_ptr<_U> __to) {
    copy(__from, __to.get());
    __add_work(__work::__epilogue, [__to](void *) {});
  }
  template <class _U, __SCYTHE_ACCESSOR_PARAMETERS(1)>
  void copy(std::shared_ptr<_U> __from, __SCYTHE_ACCESSOR(1) __to) {
    copy(__from.get(), __to);
    __add_work(__work::__epilogue, [__from](void *) {});
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1)>
  void fill(__SCYTHE_ACCESSOR(1) __to,
            const std::remove_const_t<_T1> &__pattern) {
    __add(__scythe::__fill_entry(__scythe::__destination_operand(__to),
                                 __builtin_addressof(__pattern), sizeof(_T1), 0)
              .__head);
  }
  template <__SCYTHE_ACCESSOR_PARAMETERS(1)>
  void update_host(__SCYTHE_ACCESSOR(1) __from) {
    require(__from);
    __add_work(__work::__task, [](void *) {});
  }

#undef __SCYTHE_ACCESSOR
#undef __SCYTHE_ACCESSOR_PARAMETERS

  template <bundle_state _State>
  void use_kernel_bundle(const kernel_bundle<_State> &__bundle) {
    static_assert(_State == bundle_state::executable,
                  "a command group can use only an executable bundle");
    __add(__scythe_bundle_entry{__scythe_bundle_entry::__describe(),
                                __bundle.__impl.__get()}
              .__head);
  }
  template <auto &_Id>
  void set_specialization_constant(__scythe::__constant_type<_Id> __value) {
    __add(__scythe::__constant_entry<_Id>(__value).__head);
  }
  template <auto &_Id>
  __scythe::__constant_type<_Id> get_specialization_constant() {
    return __scythe::__constant_value<_Id>(
        __scythe::__query<const void *>(__group, "constants"));
  }

  // What reductions and streams are built from.

  template <class _Name, class _User, class _Launcher,
            __scythe::__launch_kind _Kind, int _Dims, class _Object>
  void __launch(const _Object &__object,
                const __scythe::__launch_shape &__shape = {}) {
    using _Entry = __scythe::__kernel_entry<_Name, _User, _Object, _Launcher,
                                            _Kind, _Dims>;
    __add(__SCYTHE_KERNEL_CALL(_Entry, __object, __shape));
  }

  void __add(const __scythe_entry &__entry) {
    __scythe::__check(__scythe_group_add(__group, &__entry));
  }

  /// The runtime's record of what the command group has asked for.
  __scythe_object *__group;

private:
  template <class _Name, class _Kernel, int _Dims>
  void __launch_groups(range<_Dims> __groups, range<_Dims> __size,
                       const _Kernel &__kernel,
                       __scythe::__launch_shape::__grouping __how) {
    const auto __run = [&](const auto &__object) {
      using _Object = std::decay_t<decltype(__object)>;
      __launch<_Name, _Kernel, __scythe::__hierarchical_launcher<_Dims>,
               __scythe::__launch_kind::__nd_range, _Dims>(
          __scythe::__hierarchical_kernel<_Object, _Dims>{__object, __size},
          {nd_range<_Dims>(__groups, __size), __how});
    };
    if constexpr (__scythe::__takes_kernel_handler<_Kernel, kernel_handler,
                                                   group<_Dims>>)
      __run(__scythe::__with_kernel_handler<_Kernel, kernel_handler>{__kernel,
                                                                     {}});
    else
      __run(__kernel);
  }
  void __add_kernel_object(const kernel &__kernel,
                           const __scythe::__launch_shape &__shape) {
    __add(
        __scythe_kernel_object_entry{__scythe_kernel_object_entry::__describe(),
                                     __kernel.__impl.__get(), &__shape}
            .__head);
  }
  void __copy(const __scythe_operand &__to, const __scythe_operand &__from,
              std::size_t __bytes = 0) {
    __add(__scythe_copy_entry{__scythe_copy_entry::__describe(), __to, __from,
                              __bytes}
              .__head);
  }
  void __add_hint(const void *__start, std::size_t __bytes, bool __is_advice) {
    __add(__scythe_prefetch_entry{__scythe_prefetch_entry::__describe(),
                                  __start, __bytes, __is_advice}
              .__head);
  }
  void __add_barrier(bool __follows_all) {
    __add(__scythe_barrier_entry{__scythe_barrier_entry::__describe(),
                                 __follows_all}
              .__head);
  }
  template <class _Callable>
  void __add_work(__work::__role __as, _Callable __callable,
                  const char *__file = nullptr, unsigned __line = 0) {
    __add(
        __work{__work::__describe(), __as,
               __scythe::__make_callback(static_cast<_Callable &&>(__callable)),
               __file, __line}
            .__head);
  }
  template <class _Task>
  void __add_interop(__work::__role __as, _Task &&__task, const char *__file,
                     unsigned __line) {
    __add_work(
        __as,
        [__run = std::decay_t<_Task>(static_cast<_Task &&>(__task))](
            void *__object) mutable {
          interop_handle __handle(__object);
          if constexpr (std::is_invocable_v<std::decay_t<_Task> &,
                                            interop_handle &>)
            __run(__handle);
          else
            __run(static_cast<interop_handle &&>(__handle));
        },
        __file, __line);
  }

  __scythe_group_room __room_;
};

__SCYTHE_END_SYCL

inline __scythe_object *__scythe::__group_of(const sycl::handler &__cgh) {
  return __cgh.__group;
}

#endif // __SCYTHE_SYCL_HANDLER_HPP
