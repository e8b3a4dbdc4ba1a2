//===- work_item.hpp - Where the calling work-item is -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The index builtins in the terms of SYCL, whose last dimension is the
/// fastest.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_WORK_ITEM_HPP
#define __SCYTHE_SYCL_DETAIL_WORK_ITEM_HPP

#include <sycl/detail/device_builtins.hpp>
#include <sycl/id.hpp>

namespace __scythe {

#define __SCYTHE_INDEX_QUERY(type, name)                                       \
  template <int _Dims> sycl::type<_Dims> __##name() {                          \
    if constexpr (_Dims == 1)                                                  \
      return {__scythe_##name(0)};                                             \
    else if constexpr (_Dims == 2)                                             \
      return {__scythe_##name(1), __scythe_##name(0)};                         \
    else                                                                       \
      return {__scythe_##name(2), __scythe_##name(1), __scythe_##name(0)};     \
  }
__SCYTHE_INDEX_QUERY(id, global_id)
__SCYTHE_INDEX_QUERY(id, global_offset)
__SCYTHE_INDEX_QUERY(id, local_id)
__SCYTHE_INDEX_QUERY(id, group_id)
__SCYTHE_INDEX_QUERY(range, global_size)
__SCYTHE_INDEX_QUERY(range, local_size)
__SCYTHE_INDEX_QUERY(range, group_count)
#undef __SCYTHE_INDEX_QUERY

template <int _Dims> unsigned __local_linear_id() {
  return static_cast<unsigned>(
      __linearize(__local_id<_Dims>(), __local_size<_Dims>()));
}
template <int _Dims> unsigned __local_linear_size() {
  return static_cast<unsigned>(__local_size<_Dims>().size());
}

/// Room for \p _Count objects that the work-group shares. Each call in the
/// source gets its own.
template <class _T, std::size_t _Count = 1> _T *__group_storage() {
  // A GPU reads 16 aligned bytes at once.
  return static_cast<_T *>(__scythe_static_local_memory(
      sizeof(_T) * _Count, _Count > 1 && alignof(_T) < 16 ? 16 : alignof(_T)));
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_WORK_ITEM_HPP
