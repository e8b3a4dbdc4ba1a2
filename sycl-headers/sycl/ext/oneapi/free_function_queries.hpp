//===- free_function_queries.hpp - Where am I running -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP

#include <sycl/khr/work_item_queries.hpp>

namespace sycl::ext::oneapi {

namespace this_work_item {
template <int _Dims> nd_item<_Dims> get_nd_item() {
  return khr::this_nd_item<_Dims>();
}
template <int _Dims> group<_Dims> get_work_group() {
  return khr::this_group<_Dims>();
}
inline sycl::sub_group get_sub_group() { return khr::this_sub_group(); }
} // namespace this_work_item

} // namespace sycl::ext::oneapi

namespace sycl::ext::oneapi::experimental {

using khr::this_group, khr::this_nd_item, khr::this_sub_group;

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
