//===- namespace.hpp - The inline namespace ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// It lets a later release give a class another layout, and keeps our symbols
/// apart from those of other implementations. sycl::ext stays outside it, since
/// libraries open that namespace before they include our headers.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_NAMESPACE_HPP
#define __SCYTHE_SYCL_DETAIL_NAMESPACE_HPP

#include <sycl/detail/feature_macros.hpp>

#define __SCYTHE_BEGIN_SYCL                                                    \
  namespace sycl {                                                             \
  inline namespace __v1 {
#define __SCYTHE_END_SYCL                                                      \
  }                                                                            \
  }

#endif // __SCYTHE_SYCL_DETAIL_NAMESPACE_HPP
