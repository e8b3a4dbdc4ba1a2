//===- info.hpp - Information descriptors -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The runtime answers for each of them by its name.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_INFO_HPP
#define __SCYTHE_SYCL_INFO_HPP

#include <cstdint>
#include <string>
#include <sycl/aspect.hpp>
#include <sycl/detail/host_classes.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>
#include <vector>

#define __SCYTHE_INFO(of, name, type)                                          \
  struct name {                                                                \
    using return_type = type;                                                  \
    static constexpr const char *__name = #of "::" #name;                      \
  };

__SCYTHE_BEGIN_SYCL
namespace info {

enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain
};
enum class partition_affinity_domain {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable
};
enum class local_mem_type { none, local, global };
enum class fp_config {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float
};
enum class global_mem_cache_type { none, read_only, read_write };
enum class execution_capability { exec_kernel, exec_native_kernel };
enum class event_command_status { submitted, running, complete };

namespace platform {
__SCYTHE_INFO(platform, profile, std::string)
__SCYTHE_INFO(platform, version, std::string)
__SCYTHE_INFO(platform, name, std::string)
__SCYTHE_INFO(platform, vendor, std::string)
__SCYTHE_INFO(platform, extensions, std::vector<std::string>)
} // namespace platform

namespace context {
__SCYTHE_INFO(context, platform, sycl::platform)
__SCYTHE_INFO(context, devices, std::vector<sycl::device>)
__SCYTHE_INFO(context, atomic_memory_order_capabilities,
              std::vector<memory_order>)
__SCYTHE_INFO(context, atomic_fence_order_capabilities,
              std::vector<memory_order>)
__SCYTHE_INFO(context, atomic_memory_scope_capabilities,
              std::vector<memory_scope>)
__SCYTHE_INFO(context, atomic_fence_scope_capabilities,
              std::vector<memory_scope>)
} // namespace context

namespace device {
#include <sycl/detail/device_info.def>
template <int _Dims = 3>
__SCYTHE_INFO(device, max_work_item_sizes, range<_Dims>)
} // namespace device

namespace queue {
__SCYTHE_INFO(queue, context, sycl::context)
__SCYTHE_INFO(queue, device, sycl::device)
} // namespace queue

namespace event {
__SCYTHE_INFO(event, command_execution_status, event_command_status)
} // namespace event

namespace event_profiling {
__SCYTHE_INFO(event_profiling, command_submit, std::uint64_t)
__SCYTHE_INFO(event_profiling, command_start, std::uint64_t)
__SCYTHE_INFO(event_profiling, command_end, std::uint64_t)
} // namespace event_profiling

namespace kernel {
__SCYTHE_INFO(kernel, num_args, std::uint32_t)
__SCYTHE_INFO(kernel, attributes, std::string)
} // namespace kernel

namespace kernel_device_specific {
__SCYTHE_INFO(kernel_device_specific, global_work_size, range<3>)
__SCYTHE_INFO(kernel_device_specific, work_group_size, std::size_t)
__SCYTHE_INFO(kernel_device_specific, compile_work_group_size, range<3>)
__SCYTHE_INFO(kernel_device_specific, preferred_work_group_size_multiple,
              std::size_t)
__SCYTHE_INFO(kernel_device_specific, private_mem_size, std::size_t)
__SCYTHE_INFO(kernel_device_specific, max_num_sub_groups, std::uint32_t)
__SCYTHE_INFO(kernel_device_specific, compile_num_sub_groups, std::uint32_t)
__SCYTHE_INFO(kernel_device_specific, max_sub_group_size, std::uint32_t)
__SCYTHE_INFO(kernel_device_specific, compile_sub_group_size, std::uint32_t)
} // namespace kernel_device_specific

} // namespace info
__SCYTHE_END_SYCL

#undef __SCYTHE_INFO

#endif // __SCYTHE_SYCL_INFO_HPP
