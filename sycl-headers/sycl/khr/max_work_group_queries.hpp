//===- max_work_group_queries.hpp - Limits on work-groups -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KHR_MAX_WORK_GROUP_QUERIES_HPP
#define __SCYTHE_SYCL_KHR_MAX_WORK_GROUP_QUERIES_HPP

#include <sycl/range.hpp>

__SCYTHE_BEGIN_SYCL
namespace khr::info::device {

template <int _Dims = 3> struct max_work_group_range {
  using return_type = range<_Dims>;
  static constexpr const char *__name = "device::max_work_group_range";
};

struct max_work_group_range_size {
  using return_type = std::size_t;
  static constexpr const char *__name = "device::max_work_group_range_size";
};

} // namespace khr::info::device
__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_KHR_MAX_WORK_GROUP_QUERIES_HPP
