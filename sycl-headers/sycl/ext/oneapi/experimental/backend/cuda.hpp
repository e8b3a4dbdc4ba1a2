//===- cuda.hpp - DPC++'s other path for CUDA -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_BACKEND_CUDA_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_BACKEND_CUDA_HPP

#include <sycl/backend/cuda.hpp>

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_BACKEND_CUDA_HPP
