//===- type_traits.hpp - A part of sycl.hpp ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include <sycl/aspect.hpp>
#include <sycl/functional.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/is_device_copyable.hpp>
#include <sycl/multi_ptr.hpp>
#include <sycl/property_list.hpp>
