//===- hip.hpp - DPC++'s path for HIP ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_BACKEND_HIP_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_BACKEND_HIP_HPP

#include <sycl/backend/hip.hpp>

#endif // __SCYTHE_SYCL_EXT_ONEAPI_BACKEND_HIP_HPP
