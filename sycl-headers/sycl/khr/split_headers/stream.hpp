//===- stream.hpp - A part of sycl.hpp --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <sycl/stream.hpp>
