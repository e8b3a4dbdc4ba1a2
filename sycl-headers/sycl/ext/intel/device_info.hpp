//===- device_info.hpp - Intel's device queries -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each needs an aspect, and throws without it. Libraries name them in code
/// that runs on every device, behind a test of that aspect.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_INTEL_DEVICE_INFO_HPP
#define __SCYTHE_SYCL_EXT_INTEL_DEVICE_INFO_HPP

#include <array>
#include <cstdint>
#include <string>

namespace sycl::ext::intel::info::device {

using __uuid = std::array<unsigned char, 16>;

#define __SCYTHE_INFO(name, type)                                              \
  struct name {                                                                \
    using return_type = type;                                                  \
    static constexpr const char *__name = "device::" #name;                    \
  };
__SCYTHE_INFO(free_memory, std::uint64_t)
__SCYTHE_INFO(memory_clock_rate, std::uint32_t)
__SCYTHE_INFO(memory_bus_width, std::uint32_t)
__SCYTHE_INFO(max_mem_bandwidth, std::uint64_t)
__SCYTHE_INFO(device_id, std::uint32_t)
__SCYTHE_INFO(uuid, __uuid)
__SCYTHE_INFO(pci_address, std::string)
__SCYTHE_INFO(gpu_eu_count, std::uint32_t)
__SCYTHE_INFO(gpu_eu_simd_width, std::uint32_t)
__SCYTHE_INFO(gpu_slices, std::uint32_t)
__SCYTHE_INFO(gpu_subslices_per_slice, std::uint32_t)
__SCYTHE_INFO(gpu_eu_count_per_subslice, std::uint32_t)
__SCYTHE_INFO(gpu_hw_threads_per_eu, std::uint32_t)
#undef __SCYTHE_INFO

} // namespace sycl::ext::intel::info::device

#endif // __SCYTHE_SYCL_EXT_INTEL_DEVICE_INFO_HPP
