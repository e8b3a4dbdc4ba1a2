//===- static_addrspace_cast.hpp - A cast with no check ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KHR_STATIC_ADDRSPACE_CAST_HPP
#define __SCYTHE_SYCL_KHR_STATIC_ADDRSPACE_CAST_HPP

#include <sycl/multi_ptr.hpp>

__SCYTHE_BEGIN_SYCL
namespace khr {

/// The pointer must point into \p _Space.
template <access::address_space _Space, class _T>
multi_ptr<_T, _Space, access::decorated::no>
static_addrspace_cast(_T *__pointer) {
  return make_ptr<_T, _Space, access::decorated::no>(__pointer);
}

template <access::address_space _Space, class _T, access::decorated _Kind>
multi_ptr<_T, _Space, _Kind> static_addrspace_cast(
    multi_ptr<_T, access::address_space::generic_space, _Kind> __pointer) {
  return make_ptr<_T, _Space, _Kind>(__pointer.get());
}

} // namespace khr
__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_KHR_STATIC_ADDRSPACE_CAST_HPP
