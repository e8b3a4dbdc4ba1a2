//===- sycl.hpp - The header name of SYCL 1.2.1 -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_CL_SYCL_HPP
#define __SCYTHE_CL_SYCL_HPP

#include <sycl/sycl.hpp>

#include <cstdlib>

// Code for SYCL 1.2.1, such as GLM's, puts this namespace in the place of std.
namespace sycl {
using std::rand;
} // namespace sycl

namespace cl {
namespace sycl = ::sycl;
} // namespace cl

#endif // __SCYTHE_CL_SYCL_HPP
