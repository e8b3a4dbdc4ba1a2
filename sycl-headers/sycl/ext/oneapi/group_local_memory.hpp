//===- group_local_memory.hpp - Group-local variables -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_GROUP_LOCAL_MEMORY_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_GROUP_LOCAL_MEMORY_HPP

#include <sycl/group_functions.hpp>

namespace sycl::ext::oneapi {

template <class _T, int _Dims>
local_ptr<_T> group_local_memory_for_overwrite(group<_Dims> __group) {
  static_assert(std::is_trivially_destructible_v<_T>,
                "group-local objects are never destroyed");
  _T *__object = __scythe::__group_storage<_T>();
  if constexpr (!std::is_trivially_default_constructible_v<_T>) {
    if (__group.leader())
      ::new (static_cast<void *>(__object)) _T;
    group_barrier(__group);
  }
  return __object;
}

template <class _T, int _Dims, class... _Args>
local_ptr<_T> group_local_memory(group<_Dims> __group, _Args &&...__args) {
  static_assert(std::is_trivially_destructible_v<_T>,
                "group-local objects are never destroyed");
  _T *__object = __scythe::__group_storage<_T>();
  if (__group.leader())
    ::new (static_cast<void *>(__object)) _T{static_cast<_Args &&>(__args)...};
  group_barrier(__group);
  return __object;
}

} // namespace sycl::ext::oneapi

#endif // __SCYTHE_SYCL_EXT_ONEAPI_GROUP_LOCAL_MEMORY_HPP
