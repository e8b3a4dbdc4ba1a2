//===- device_architecture.hpp - What a device is ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_ARCHITECTURE_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_ARCHITECTURE_HPP

namespace sycl::ext::oneapi::experimental {

enum class architecture {
  unknown,
#define __SCYTHE_ARCHITECTURE(name) name,
#include <sycl/detail/architectures.def>
};

enum class arch_category { intel_gpu, nvidia_gpu, amd_gpu };

namespace info::device {
struct architecture {
  using return_type = experimental::architecture;
  static constexpr const char *__name = "device::architecture";
};
} // namespace info::device

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_DEVICE_ARCHITECTURE_HPP
