//===- index_space.hpp - A part of sycl.hpp ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <sycl/item.hpp>
#include <sycl/nd_item.hpp>
