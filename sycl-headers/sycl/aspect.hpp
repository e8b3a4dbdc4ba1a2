//===- aspect.hpp - What a device can do ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ASPECT_HPP
#define __SCYTHE_SYCL_ASPECT_HPP

#include <sycl/detail/namespace.hpp>
#include <type_traits>

__SCYTHE_BEGIN_SYCL

enum class aspect {
#define __SYCL_ASPECT(name, value) name = value,
#include <sycl/info/aspects.def>
#undef __SYCL_ASPECT
};

// No device has the aspects from ext_intel_device_id to ext_intel_esimd.
template <aspect _Aspect>
struct any_device_has
    : std::bool_constant<(_Aspect != aspect::custom &&
                          _Aspect != aspect::emulated &&
                          _Aspect != aspect::ext_intel_memory_clock_rate &&
                          (_Aspect > aspect::ext_intel_esimd ||
                           _Aspect < aspect::ext_intel_device_id))> {};
template <aspect _Aspect>
struct all_devices_have
    : std::bool_constant<_Aspect == aspect::image ||
                         _Aspect == aspect::ext_intel_legacy_image ||
                         _Aspect == aspect::queue_profiling ||
                         _Aspect == aspect::usm_device_allocations ||
                         _Aspect == aspect::usm_host_allocations> {};

template <aspect _Aspect>
inline constexpr bool any_device_has_v = any_device_has<_Aspect>::value;
template <aspect _Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<_Aspect>::value;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ASPECT_HPP
