//===- free_function_queries.hpp - Where am I running -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP

#include <sycl/nd_item.hpp>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1
#define SYCL_KHR_WORK_ITEM_QUERIES 1

namespace sycl::ext::oneapi {

namespace this_work_item {
template <int _Dims> nd_item<_Dims> get_nd_item() {
  return __scythe::__this_nd_item<_Dims>();
}
template <int _Dims> group<_Dims> get_work_group() {
  return get_nd_item<_Dims>().get_group();
}
// Dimensions that a launch lacks have size 1.
inline sycl::sub_group get_sub_group() {
  return get_nd_item<3>().get_sub_group();
}
} // namespace this_work_item

} // namespace sycl::ext::oneapi

__SCYTHE_BEGIN_SYCL
namespace khr {

template <int _Dims> nd_item<_Dims> this_nd_item() {
  return ext::oneapi::this_work_item::get_nd_item<_Dims>();
}
template <int _Dims> group<_Dims> this_group() {
  return this_nd_item<_Dims>().get_group();
}
inline sub_group this_sub_group() {
  return ext::oneapi::this_work_item::get_sub_group();
}

} // namespace khr
__SCYTHE_END_SYCL

namespace sycl::ext::oneapi::experimental {

using khr::this_group, khr::this_nd_item, khr::this_sub_group;

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
