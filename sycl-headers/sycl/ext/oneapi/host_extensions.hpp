//===- host_extensions.hpp - Queues and devices -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The host side of the oneAPI extensions that programs use most.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_HOST_EXTENSIONS_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_HOST_EXTENSIONS_HPP

#include <sycl/device.hpp>
#include <sycl/property_list.hpp>

namespace sycl::ext::oneapi {

namespace property::queue {
/// A promise that events are not used. They cost nothing until they are.
struct discard_events
    : __scythe::__property<__scythe_property::__discard_events> {};

/// Hints, on which no back end acts.
struct priority_normal
    : __scythe::__property<__scythe_property::__priority_normal> {};
struct priority_low : __scythe::__property<__scythe_property::__priority_low> {
};
struct priority_high
    : __scythe::__property<__scythe_property::__priority_high> {};
} // namespace property::queue

namespace info::device {
struct num_compute_units {
  using return_type = std::size_t;
  static constexpr const char *__name = "device::num_compute_units";
};
} // namespace info::device

} // namespace sycl::ext::oneapi

/// Hints for Level Zero, which graph programs pass on every back end.
namespace sycl::ext::intel::property::queue {
struct immediate_command_list
    : __scythe::__property<__scythe_property::__immediate_command_list> {};
struct no_immediate_command_list
    : __scythe::__property<__scythe_property::__no_immediate_command_list> {};
} // namespace sycl::ext::intel::property::queue

#endif // __SCYTHE_SYCL_EXT_ONEAPI_HOST_EXTENSIONS_HPP
