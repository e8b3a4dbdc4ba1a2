//===- dynamic_addrspace_cast.hpp - A cast with a check ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KHR_DYNAMIC_ADDRSPACE_CAST_HPP
#define __SCYTHE_SYCL_KHR_DYNAMIC_ADDRSPACE_CAST_HPP

#include <sycl/multi_ptr.hpp>

__SCYTHE_BEGIN_SYCL
namespace khr {

/// Gives null unless the pointer points into \p _Space.
template <access::address_space _Space, class _T>
multi_ptr<_T, _Space, access::decorated::no>
dynamic_addrspace_cast(_T *__pointer) {
  return address_space_cast<_Space, access::decorated::no>(__pointer);
}

template <access::address_space _Space, class _T, access::decorated _Kind>
multi_ptr<_T, _Space, _Kind> dynamic_addrspace_cast(
    multi_ptr<_T, access::address_space::generic_space, _Kind> __pointer) {
  return address_space_cast<_Space, _Kind>(__pointer.get());
}

} // namespace khr
__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_KHR_DYNAMIC_ADDRSPACE_CAST_HPP
