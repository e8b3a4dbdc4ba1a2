//===- image.hpp - Images, their accessors and samplers ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_IMAGE_HPP
#define __SCYTHE_SYCL_IMAGE_HPP

#include <sycl/image/legacy_image.hpp>
#include <sycl/image/sampled_image.hpp>
#include <sycl/image/unsampled_image.hpp>

#endif // __SCYTHE_SYCL_IMAGE_HPP
