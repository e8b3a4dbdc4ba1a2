//===- aspect.hpp - What a device can do ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ASPECT_HPP
#define __SCYTHE_SYCL_ASPECT_HPP

#include <sycl/detail/namespace.hpp>
#include <type_traits>

__SCYTHE_BEGIN_SYCL

/// Kernel tables store these values, so new ones go at the end.
enum class aspect {
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations,
  ext_intel_free_memory,
  ext_intel_memory_clock_rate,
  ext_oneapi_limited_graph,
  ext_oneapi_graph
};

template <aspect _Aspect>
struct any_device_has
    : std::bool_constant<_Aspect != aspect::custom &&
                         _Aspect != aspect::emulated &&
                         _Aspect != aspect::image &&
                         _Aspect != aspect::ext_intel_free_memory &&
                         _Aspect != aspect::ext_intel_memory_clock_rate> {};
template <aspect _Aspect>
struct all_devices_have
    : std::bool_constant<_Aspect == aspect::queue_profiling ||
                         _Aspect == aspect::usm_device_allocations ||
                         _Aspect == aspect::usm_host_allocations> {};

template <aspect _Aspect>
inline constexpr bool any_device_has_v = any_device_has<_Aspect>::value;
template <aspect _Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<_Aspect>::value;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ASPECT_HPP
