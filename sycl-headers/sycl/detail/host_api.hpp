//===- host_api.hpp - The host side of SYCL ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Every header that calls the runtime library.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_HOST_API_HPP
#define __SCYTHE_SYCL_DETAIL_HOST_API_HPP

#include <sycl/accessor.hpp>
#include <sycl/backend.hpp>
#include <sycl/buffer.hpp>
#include <sycl/context.hpp>
#include <sycl/device.hpp>
#include <sycl/event.hpp>
#include <sycl/exception.hpp>
#include <sycl/ext/intel/device_info.hpp>
#include <sycl/ext/oneapi/experimental/dynamic_local_accessor.hpp>
#include <sycl/ext/oneapi/experimental/graph.hpp>
#include <sycl/ext/oneapi/host_extensions.hpp>
#include <sycl/handler.hpp>
#include <sycl/host_accessor.hpp>
#include <sycl/image.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/local_accessor.hpp>
#include <sycl/platform.hpp>
#include <sycl/queue.hpp>
#include <sycl/usm.hpp>

#endif // __SCYTHE_SYCL_DETAIL_HOST_API_HPP
