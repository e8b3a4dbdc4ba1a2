//===- work_item_scope.hpp - Code for each work-item of a group -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What a hierarchical kernel does for each work-item, written so that it suits
/// both real work-items and one that stands for them all.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_WORK_ITEM_SCOPE_HPP
#define __SCYTHE_SYCL_DETAIL_WORK_ITEM_SCOPE_HPP

#include <sycl/detail/work_item.hpp>

namespace __scythe {

template <bool _LeansOnSize = false, class _Function>
void __in_work_item_scope(const _Function &__function) {
  __scythe_enter_work_items(_LeansOnSize);
  __function();
  __scythe_leave_work_items();
}

/// Calls \p __function with the caller's share of the ids in \p __range, which
/// is the group's own if \p _IsPhysical. There is one call, so that the user's
/// code is not copied.
template <bool _IsPhysical, int _Dim = 0, int _Dims, class _Function>
void __for_own_ids(const sycl::range<_Dims> &__range,
                   const _Function &__function, sycl::id<_Dims> __id = {}) {
  if constexpr (_Dim == _Dims) {
    __function(__id);
  } else {
    const bool __is_real = __scythe_has_work_items();
    __id[_Dim] = __is_real ? __scythe_local_id(_Dims - 1 - _Dim) : 0;
    if constexpr (_IsPhysical) {
      do
        __for_own_ids<true, _Dim + 1>(__range, __function, __id);
      while (!__is_real && ++__id[_Dim] < __range[_Dim]);
    } else {
      const std::size_t __step =
          __is_real ? __scythe_local_size(_Dims - 1 - _Dim) : 1;
      for (; __id[_Dim] < __range[_Dim]; __id[_Dim] += __step)
        __for_own_ids<false, _Dim + 1>(__range, __function, __id);
    }
  }
}

template <int _Dims>
sycl::range<_Dims> __hierarchical_size(sycl::range<_Dims> __size) {
  __size[_Dims - 1] = __scythe_hierarchical_size(0, __size[_Dims - 1]);
  if constexpr (_Dims > 1)
    __size[_Dims - 2] = __scythe_hierarchical_size(1, __size[_Dims - 2]);
  if constexpr (_Dims > 2)
    __size[0] = __scythe_hierarchical_size(2, __size[0]);
  return __size;
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_WORK_ITEM_SCOPE_HPP
