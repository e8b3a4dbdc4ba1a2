//===- reduction_launcher.hpp - Kernels with reductions ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A reduction is one launch. Each work-group stores its partial results, and
/// the last to finish combines them in a fixed order, so a floating-point
/// result is the same from run to run.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_REDUCTION_LAUNCHER_HPP
#define __SCYTHE_SYCL_DETAIL_REDUCTION_LAUNCHER_HPP

#include <scythe/runtime_api.h>
#include <sycl/atomic_ref.hpp>
#include <sycl/detail/launchers.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/reducer.hpp>
#include <sycl/span.hpp>

namespace __scythe {

template <class _T, class _Op>
inline constexpr __group_operator
    __group_operator_of<_T, __combiner<_T, _Op, true>> =
        __group_operator_of<_T, _Op>;

/// To the compiler, an accessor. The runtime points it at memory of the stream
/// that the kernel goes to.
struct __SCYTHE_MARK("accessor") __launch_memory {
  __scythe_accessor __core;
};

/// What sycl::reduction returns: \p _Count variables, reached by subscripting a
/// pointer or an accessor. \p _Dims is that of the reducer.
template <class _T, class _Op, bool _HasIdentity, class _Variables,
          int _Dims = 0, std::size_t _Count = 1>
struct __reduction {
  static_assert(_Count != sycl::dynamic_extent,
                "a reduction needs a span of fixed size, such as span<T, 16>");
  using _Combiner = __combiner<_T, _Op, _HasIdentity>;
  using _Partial = typename _Combiner::__partial;
  using _Reducer = sycl::reducer<_T, _Op, _Dims, _HasIdentity>;
  static constexpr std::size_t __bytes_per_group = sizeof(_Partial) * _Count;

  _Variables __variables;
  _Combiner __combine;
  bool __replaces;
  __launch_memory __scratch = {};

  _Partial *__partials() const {
    return static_cast<_Partial *>(__scratch.__core.__data);
  }

  /// Calls \p __body with a reducer, and stores the work-group's result.
  template <class _Group, class _Body>
  void __collect(const _Group &__group, const _Body &__body) const {
    // The type need have no default constructor.
    alignas(_Partial) char __storage[sizeof(_Partial) * (_Count ? _Count : 1)];
    auto *__own = reinterpret_cast<_Partial *>(__storage);
    for (std::size_t __i = 0; __i != _Count; ++__i)
      ::new (static_cast<void *>(__own + __i)) _Partial(__combine.__start());
    auto __reducer = __builder::__make<_Reducer>(__combine, __own);
    __body(__reducer);

    _Partial *__out = __partials() + __group.get_group_linear_id() * _Count;
    for (std::size_t __i = 0; __i != _Count; ++__i) {
      const _Partial __result =
          __scythe::__reduce_group(__group, __own[__i], __combine);
      if (__group.leader())
        ::new (static_cast<void *>(__out + __i)) _Partial(__result);
    }
  }

  /// Combines the results of all work-groups into the variables.
  template <class _Group> void __finish(const _Group &__group) const {
    for (std::size_t __i = 0; __i != _Count; ++__i) {
      _Partial __result = __combine.__start();
      for (std::size_t __g = __group.get_local_linear_id();
           __g < __group.get_group_linear_range();
           __g += __group.get_local_linear_range())
        __result = __combine(__result, __partials()[__g * _Count + __i]);
      __result = __scythe::__reduce_group(__group, __result, __combine);
      if (__group.leader())
        __combine.__commit(__first()[__i], __result, __replaces);
    }
  }

  _T *__first() const {
    if constexpr (std::is_pointer_v<_Variables>)
      return __variables;
    else
      return __variables.get_pointer();
  }
};

/// The arguments of parallel_for after its range: reductions, then the kernel.
template <class _Kernel, class...> struct __reduction_chain {
  using _User = _Kernel;
  static constexpr std::size_t __bytes_per_group = 0;
  /// Whether the kernel takes \p _Args, then the reducers, then \p _Last.
  template <class _Last, class... _Args>
  static constexpr bool __ends_with =
      std::is_invocable_v<const _Kernel &, _Args..., _Last>;

  _Kernel __kernel;

  template <class _Group, class _Body, class... _Reducers>
  void __collect(const _Group &, const _Body &__body,
                 _Reducers &...__reducers) const {
    __body(__kernel, __reducers...);
  }
  template <class _Group> void __finish(const _Group &) const {}
};

template <class _First, class _Second, class... _Rest>
struct __reduction_chain<_First, _Second, _Rest...> {
  using _Tail = __reduction_chain<_Second, _Rest...>;
  using _User = typename _Tail::_User;
  static constexpr std::size_t __bytes_per_group =
      _First::__bytes_per_group + _Tail::__bytes_per_group;
  template <class _Last, class... _Args>
  static constexpr bool __ends_with =
      _Tail::template __ends_with<_Last, _Args..., typename _First::_Reducer &>;

  _First __reduction;
  _Tail __rest;

  template <class _Group, class _Body, class... _Reducers>
  void __collect(const _Group &__group, const _Body &__body,
                 _Reducers &...__reducers) const {
    __reduction.__collect(__group, [&](auto &__reducer) {
      __rest.__collect(__group, __body, __reducers..., __reducer);
    });
  }
  template <class _Group> void __finish(const _Group &__group) const {
    __reduction.__finish(__group);
    __rest.__finish(__group);
  }
};

/// The work of a reduction over an nd_range.
template <int _Dims> struct __nd_range_work {
  static constexpr int __dimensions = _Dims;
  /// An empty range still runs one work-group, to write the variables.
  bool __has_no_items;

  template <class _Kernel, class... _Reducers>
  void operator()(const _Kernel &__kernel, _Reducers &...__reducers) const {
    if (!__has_no_items)
      __call_kernel(__kernel, __this_nd_item<_Dims>(), __reducers...);
  }
};

/// How work-groups share the items of a plain range. Group N starts at item
/// N * __group_step, takes a row of items every __row_step, and stops after
/// __extent.
struct __range_partition {
  std::size_t __group_step, __row_step, __extent;
};

template <int _Dims> struct __range_work {
  static constexpr int __dimensions = 1;
  sycl::range<_Dims> __range;
  __range_partition __partition;

  template <class _Kernel, class... _Reducers>
  void operator()(const _Kernel &__kernel, _Reducers &...__reducers) const {
    const auto __visit = [&](std::size_t __linear) {
      __call_with_item(__kernel, __delinearize(__linear, __range), __range,
                       sycl::id<_Dims>(), __reducers...);
    };
    const std::size_t __lane = __scythe_local_id(0);
    std::size_t __row = __scythe_group_id(0) * __partition.__group_step;
    std::size_t __end = __row + __partition.__extent;
    __end = __end < __range.size() ? __end : __range.size();
    // Whole rows need no mask, and their loop is the same for all work-items.
    // A loop that counts them can be unrolled.
    const std::size_t __first_end = __row + __scythe_local_size(0);
    std::size_t __rows =
        __first_end > __end
            ? 0
            : (__end - __first_end) / __partition.__row_step + 1;
    for (; __rows != 0; --__rows, __row += __partition.__row_step)
      __visit(__row + __lane);
    if (__row + __lane < __end)
      __visit(__row + __lane);
  }
};

template <class _Work, class _Chain> struct __reducing_kernel {
  _Work __work;
  __launch_memory __finished_groups;
  _Chain __chain;
};

struct __reduction_launcher {
  template <class _Work, class _Chain>
  static void __run(const __reducing_kernel<_Work, _Chain> &__object) {
    const auto __group = __this_nd_item<_Work::__dimensions>().get_group();
    __object.__chain.__collect(__group, __object.__work);

    unsigned &__counter =
        *static_cast<unsigned *>(__object.__finished_groups.__core.__data);
    const sycl::atomic_ref<unsigned, sycl::memory_order::acq_rel,
                           sycl::memory_scope::device>
        __finished(__counter);
    const int __is_last =
        __group.leader() && ++__finished == __group.get_group_linear_range();
    if (!sycl::group_broadcast(__group, __is_last))
      return;
    __object.__chain.__finish(__group);
    if (__group.leader())
      __counter = 0;
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_REDUCTION_LAUNCHER_HPP
