//===- sycl_first.hpp - <sycl/sycl.hpp>, before the file --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What the header cache precompiles. A compilation that finds the cache empty
/// reads this text instead, so that the object is the same either way.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_SYCL_FIRST_HPP
#define __SCYTHE_SYCL_DETAIL_SYCL_FIRST_HPP

#include <sycl/sycl.hpp>

/// Here the compiler instantiates the templates that have been used.
namespace __scythe_instantiate_now {}

#endif // __SCYTHE_SYCL_DETAIL_SYCL_FIRST_HPP
