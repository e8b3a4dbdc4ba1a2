//===- opportunistic_group.hpp - Whoever is here ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The group may be any of the work-items that make the call together. Ours is
/// the caller alone: its usual purpose is to merge atomic updates, which the
/// GPU assemblers do by themselves.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_OPPORTUNISTIC_GROUP_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_OPPORTUNISTIC_GROUP_HPP

#include <sycl/group_algorithms.hpp>

namespace sycl::ext::oneapi::experimental {

using opportunistic_group = __scythe::__group_of_one;

using sycl::reduce_over_group;

namespace this_kernel {
inline opportunistic_group get_opportunistic_group() { return {}; }
} // namespace this_kernel

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_OPPORTUNISTIC_GROUP_HPP
