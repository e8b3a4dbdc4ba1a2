//===- reduction.hpp - Reduction variables of a kernel ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_REDUCTION_HPP
#define __SCYTHE_SYCL_REDUCTION_HPP

#include <sycl/accessor.hpp>
#include <sycl/detail/reduction_launcher.hpp>
#include <sycl/handler.hpp>
#include <sycl/span.hpp>

namespace __scythe {

template <class _T> struct __exactly {
  using type = _T;
};

template <class _Op, class _T>
using __require_operation = __require<std::is_invocable_v<_Op, _T &, _T &>>;

template <int _Dims, std::size_t _Count, class _Variables, class _T, class _Op>
auto __make_reduction(const _Variables &__variables, const _T &__identity,
                      const _Op &__op,
                      const sycl::property_list &__properties) {
  return __reduction<_T, _Op, true, _Variables, _Dims, _Count>{
      __variables,
      {__op, __identity},
      __properties
          .has_property<sycl::property::reduction::initialize_to_identity>()};
}

/// The same with the operation's known identity, if it has one.
template <class _T, int _Dims, std::size_t _Count, class _Variables, class _Op>
auto __make_reduction(const _Variables &__variables, const _Op &__op,
                      const sycl::property_list &__properties) {
  if constexpr (sycl::has_known_identity_v<_Op, _T>) {
    return __scythe::__make_reduction<_Dims, _Count>(
        __variables, sycl::known_identity_v<_Op, _T>, __op, __properties);
  } else {
    if (__properties
            .has_property<sycl::property::reduction::initialize_to_identity>())
      __raise(sycl::errc::invalid,
              "initialize_to_identity needs an identity: pass "
              "one to sycl::reduction, before the operation");
    return __reduction<_T, _Op, false, _Variables, _Dims, _Count>{
        __variables, {__op}, false};
  }
}

template <class _T, int _Dims, class _Allocator>
auto __reduction_accessor(sycl::buffer<_T, _Dims, _Allocator> &__buffer,
                          sycl::handler &__handler) {
  if (__buffer.size() != 1)
    __raise(sycl::errc::invalid,
            "a reduction's buffer must have exactly one element");
  return sycl::accessor<_T, _Dims>(__buffer, __handler);
}

template <class _Kernel>
__reduction_chain<_Kernel> __make_chain(sycl::handler &, std::size_t,
                                        const _Kernel &__kernel) {
  return {__kernel};
}
template <class _First, class _Second, class... _Rest>
__reduction_chain<_First, _Second, _Rest...>
__make_chain(sycl::handler &__handler, std::size_t __groups, _First __reduction,
             const _Second &__second, const _Rest &...__rest) {
  __reduction.__scratch = {
      {reinterpret_cast<void *>(__scythe_group_scratch(
           __handler.__group, __groups * _First::__bytes_per_group)),
       0, __scythe_accessor::__scratch}};
  return {__reduction,
          __scythe::__make_chain(__handler, __groups, __second, __rest...)};
}

/// Work whose kernel takes a kernel_handler after its reducers.
template <class _Work> struct __handled_work : _Work {
  sycl::kernel_handler __handler = {};

  template <class _Kernel, class... _Reducers>
  void operator()(const _Kernel &__kernel, _Reducers &...__reducers) const {
    _Work::operator()(
        __with_kernel_handler<const _Kernel &, sycl::kernel_handler>{__kernel,
                                                                     __handler},
        __reducers...);
  }
};

template <class _Name, class _Index, class _Work, int _Dims, class... _Rest>
void __launch_reduction(sycl::handler &__handler, const _Work &__work,
                        const sycl::nd_range<_Dims> &__shape,
                        const _Rest &...__rest) {
  using _Chain = __reduction_chain<_Rest...>;
  using _Whole = std::conditional_t<
      _Chain::template __ends_with<sycl::kernel_handler, _Index>,
      __handled_work<_Work>, _Work>;
  __handler.__launch<_Name, typename _Chain::_User, __reduction_launcher,
                     __launch_kind::__nd_range, _Dims>(
      __reducing_kernel<_Whole, _Chain>{
          {__work},
          {{nullptr, 0, __scythe_accessor::__counter}},
          __scythe::__make_chain(__handler, __shape.get_group_range().size(),
                                 __rest...)},
      __shape);
}

template <class _Name, class _Shape, class... _Rest>
void __reduce(sycl::handler &__handler, const _Shape &__shape,
              const _Rest &...__rest) {
  constexpr int _Dims = _Shape::dimensions;
  if constexpr (std::is_same_v<_Shape, sycl::range<_Dims>>) {
    const std::size_t __job[] = {
        __shape.size(), __reduction_chain<_Rest...>::__bytes_per_group};
    // The groups, their size, and a __range_partition.
    const __answer __plan(__handler.__group, "reduction_plan",
                          reinterpret_cast<__scythe_word>(__job));
    const std::size_t *const __words = __plan.__words;
    __scythe::__launch_reduction<_Name, sycl::item<_Dims>>(
        __handler,
        __range_work<_Dims>{__shape, {__words[2], __words[3], __words[4]}},
        sycl::nd_range<1>(__words[0] * __words[1], __words[1]), __rest...);
  } else {
    const bool __has_no_items = __shape.get_global_range().size() == 0;
    const auto __one = sycl::range<_Dims>::__filled(1);
    __scythe::__launch_reduction<_Name, sycl::nd_item<_Dims>>(
        __handler, __nd_range_work<_Dims>{__has_no_items},
        __has_no_items ? _Shape(__one, __one) : __shape, __rest...);
  }
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T, class _Op>
auto reduction(_T *__variable, _Op __op,
               const property_list &__properties = {}) {
  return __scythe::__make_reduction<_T, 0, 1>(__variable, __op, __properties);
}
template <class _T, class _Op, __scythe::__require_operation<_Op, _T> = 0>
auto reduction(_T *__variable,
               const typename __scythe::__exactly<_T>::type &__identity,
               _Op __op, const property_list &__properties = {}) {
  return __scythe::__make_reduction<0, 1>(__variable, __identity, __op,
                                          __properties);
}

template <class _T, std::size_t _Count, class _Op>
auto reduction(span<_T, _Count> __variables, _Op __op,
               const property_list &__properties = {}) {
  return __scythe::__make_reduction<_T, 1, _Count>(__variables.data(), __op,
                                                   __properties);
}
template <class _T, std::size_t _Count, class _Op,
          __scythe::__require_operation<_Op, _T> = 0>
auto reduction(span<_T, _Count> __variables,
               const typename __scythe::__exactly<_T>::type &__identity,
               _Op __op, const property_list &__properties = {}) {
  return __scythe::__make_reduction<1, _Count>(__variables.data(), __identity,
                                               __op, __properties);
}

template <class _T, int _Dims, class _Allocator, class _Op>
auto reduction(buffer<_T, _Dims, _Allocator> __variable, handler &__handler,
               _Op __op, const property_list &__properties = {}) {
  return __scythe::__make_reduction<_T, 0, 1>(
      __scythe::__reduction_accessor(__variable, __handler), __op,
      __properties);
}
template <class _T, int _Dims, class _Allocator, class _Op,
          __scythe::__require_operation<_Op, _T> = 0>
auto reduction(buffer<_T, _Dims, _Allocator> __variable, handler &__handler,
               const typename __scythe::__exactly<_T>::type &__identity,
               _Op __op, const property_list &__properties = {}) {
  return __scythe::__make_reduction<0, 1>(
      __scythe::__reduction_accessor(__variable, __handler), __identity, __op,
      __properties);
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_REDUCTION_HPP
