//===- hip.hpp - Interoperability with HIP ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BACKEND_HIP_HPP
#define __SCYTHE_SYCL_BACKEND_HIP_HPP

#include <sycl/sycl.hpp>

using HIPdevice = int;
using HIPdeviceptr = void *;
using HIPstream = ihipStream_t *;
using HIPevent = ihipEvent_t *;

#endif // __SCYTHE_SYCL_BACKEND_HIP_HPP
