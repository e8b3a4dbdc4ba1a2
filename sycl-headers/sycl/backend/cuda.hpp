//===- cuda.hpp - Interoperability with CUDA --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// These are the types of cuda.h, which a program may include too.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BACKEND_CUDA_HPP
#define __SCYTHE_SYCL_BACKEND_CUDA_HPP

#include <sycl/sycl.hpp>

using CUdevice = int;
using CUdeviceptr = unsigned long long;
using CUcontext = CUctx_st *;
using CUstream = CUstream_st *;
using CUevent = CUevent_st *;

#endif // __SCYTHE_SYCL_BACKEND_CUDA_HPP
