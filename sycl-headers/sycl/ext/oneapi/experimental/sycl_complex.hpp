//===- sycl_complex.hpp - An earlier name -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_SYCL_COMPLEX_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_SYCL_COMPLEX_HPP

#include <sycl/ext/oneapi/experimental/complex/complex.hpp>

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_SYCL_COMPLEX_HPP
