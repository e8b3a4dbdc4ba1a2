//===- promoted.hpp - Extensions that SYCL 2020 adopted ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Their older names, which programs still use.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_PROMOTED_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_PROMOTED_HPP

#include <sycl/atomic_ref.hpp>
#include <sycl/functional.hpp>
#include <sycl/sub_group.hpp>

namespace sycl::ext::oneapi {

using sycl::atomic_fence, sycl::atomic_ref, sycl::memory_order,
    sycl::memory_scope, sycl::sub_group;
using sycl::bit_and, sycl::bit_or, sycl::bit_xor, sycl::maximum, sycl::minimum,
    sycl::multiplies, sycl::plus;

} // namespace sycl::ext::oneapi

#endif // __SCYTHE_SYCL_EXT_ONEAPI_PROMOTED_HPP
