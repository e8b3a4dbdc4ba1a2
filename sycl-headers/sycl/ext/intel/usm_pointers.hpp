//===- usm_pointers.hpp - Pointers to one kind of USM -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Only an FPGA reaches host and device allocations in different ways, so both
/// are the global address space.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_INTEL_USM_POINTERS_HPP
#define __SCYTHE_SYCL_EXT_INTEL_USM_POINTERS_HPP

#include <sycl/multi_ptr.hpp>

namespace sycl::ext::intel {

template <class _T, access::decorated _Kind = access::decorated::legacy>
using device_ptr = global_ptr<_T, _Kind>;
template <class _T> using raw_device_ptr = raw_global_ptr<_T>;
template <class _T> using decorated_device_ptr = decorated_global_ptr<_T>;

template <class _T, access::decorated _Kind = access::decorated::legacy>
using host_ptr = global_ptr<_T, _Kind>;
template <class _T> using raw_host_ptr = raw_global_ptr<_T>;
template <class _T> using decorated_host_ptr = decorated_global_ptr<_T>;

} // namespace sycl::ext::intel

#endif // __SCYTHE_SYCL_EXT_INTEL_USM_POINTERS_HPP
