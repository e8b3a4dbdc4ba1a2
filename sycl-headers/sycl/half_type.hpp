//===- half_type.hpp - DPC++'s name for half.hpp ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_HALF_TYPE_HPP
#define __SCYTHE_SYCL_HALF_TYPE_HPP

#include <sycl/half.hpp>

#endif // __SCYTHE_SYCL_HALF_TYPE_HPP
