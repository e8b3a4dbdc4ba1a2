//===- info.hpp - Information descriptors -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The runtime library defines get_info for each of them.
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

#define __SCYTHE_INFO(name, type)                                              \
  struct name {                                                                \
    using return_type = type;                                                  \
  };

namespace sycl::info {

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
__SCYTHE_INFO(profile, std::string)
__SCYTHE_INFO(version, std::string)
__SCYTHE_INFO(name, std::string)
__SCYTHE_INFO(vendor, std::string)
__SCYTHE_INFO(extensions, std::vector<std::string>)
} // namespace platform

namespace context {
__SCYTHE_INFO(platform, sycl::platform)
__SCYTHE_INFO(devices, std::vector<sycl::device>)
__SCYTHE_INFO(atomic_memory_order_capabilities, std::vector<memory_order>)
__SCYTHE_INFO(atomic_fence_order_capabilities, std::vector<memory_order>)
__SCYTHE_INFO(atomic_memory_scope_capabilities, std::vector<memory_scope>)
__SCYTHE_INFO(atomic_fence_scope_capabilities, std::vector<memory_scope>)
} // namespace context

namespace device {
#include <sycl/detail/device_info.def>
template <int _Dims = 3> __SCYTHE_INFO(max_work_item_sizes, range<_Dims>)
} // namespace device

namespace queue {
__SCYTHE_INFO(context, sycl::context)
__SCYTHE_INFO(device, sycl::device)
} // namespace queue

namespace event {
__SCYTHE_INFO(command_execution_status, event_command_status)
} // namespace event

namespace event_profiling {
__SCYTHE_INFO(command_submit, std::uint64_t)
__SCYTHE_INFO(command_start, std::uint64_t)
__SCYTHE_INFO(command_end, std::uint64_t)
} // namespace event_profiling

namespace kernel {
__SCYTHE_INFO(num_args, std::uint32_t)
__SCYTHE_INFO(attributes, std::string)
} // namespace kernel

namespace kernel_device_specific {
__SCYTHE_INFO(global_work_size, range<3>)
__SCYTHE_INFO(work_group_size, std::size_t)
__SCYTHE_INFO(compile_work_group_size, range<3>)
__SCYTHE_INFO(preferred_work_group_size_multiple, std::size_t)
__SCYTHE_INFO(private_mem_size, std::size_t)
__SCYTHE_INFO(max_num_sub_groups, std::uint32_t)
__SCYTHE_INFO(compile_num_sub_groups, std::uint32_t)
__SCYTHE_INFO(max_sub_group_size, std::uint32_t)
__SCYTHE_INFO(compile_sub_group_size, std::uint32_t)
} // namespace kernel_device_specific

} // namespace sycl::info

#undef __SCYTHE_INFO

#endif // __SCYTHE_SYCL_INFO_HPP
