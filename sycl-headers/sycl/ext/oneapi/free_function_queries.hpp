//===- free_function_queries.hpp - Where am I running -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP

#include <sycl/nd_item.hpp>

#define SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES 1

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

// The extension's first spellings.
namespace experimental {
template <int _Dims> nd_item<_Dims> this_nd_item() {
  return this_work_item::get_nd_item<_Dims>();
}
template <int _Dims> group<_Dims> this_group() {
  return this_work_item::get_work_group<_Dims>();
}
inline sycl::sub_group this_sub_group() {
  return this_work_item::get_sub_group();
}
} // namespace experimental

} // namespace sycl::ext::oneapi

#endif // __SCYTHE_SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES_HPP
