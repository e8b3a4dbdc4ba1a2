//===- work_item_queries.hpp - The calling work-item ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KHR_WORK_ITEM_QUERIES_HPP
#define __SCYTHE_SYCL_KHR_WORK_ITEM_QUERIES_HPP

#include <sycl/nd_item.hpp>

__SCYTHE_BEGIN_SYCL
namespace khr {

template <int _Dims> nd_item<_Dims> this_nd_item() noexcept {
  return __scythe::__this_nd_item<_Dims>();
}
template <int _Dims> group<_Dims> this_group() noexcept {
  return this_nd_item<_Dims>().get_group();
}
// Dimensions that a launch lacks have size 1.
inline sycl::sub_group this_sub_group() noexcept {
  return this_nd_item<3>().get_sub_group();
}

} // namespace khr
__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_KHR_WORK_ITEM_QUERIES_HPP
