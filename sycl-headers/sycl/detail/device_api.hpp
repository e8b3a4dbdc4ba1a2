//===- device_api.hpp - All that kernels use --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Every header that needs nothing from the runtime.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_DEVICE_API_HPP
#define __SCYTHE_SYCL_DETAIL_DEVICE_API_HPP

#include <sycl/access.hpp>
#include <sycl/bit_cast.hpp>
#include <sycl/detail/launchers.hpp>
#include <sycl/group.hpp>
#include <sycl/h_item.hpp>
#include <sycl/id.hpp>
#include <sycl/is_device_copyable.hpp>
#include <sycl/item.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/nd_item.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/private_memory.hpp>
#include <sycl/range.hpp>
#include <sycl/span.hpp>
#include <sycl/sub_group.hpp>

#endif // __SCYTHE_SYCL_DETAIL_DEVICE_API_HPP
