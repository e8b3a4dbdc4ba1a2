//===- DeviceInfo.cpp - The answers of device::get_info -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Devices.h"

using namespace scythe::runtime;
namespace info = sycl::info;

static const DeviceInfo &infoOf(const sycl::device &Device) {
  return implOf<DeviceImpl>(Device).Info;
}

static std::uint32_t vectorWidth(const DeviceInfo &Info, unsigned Size) {
  return std::max(Info.VectorBytes / Size, 1U);
}

static std::vector<info::fp_config> floatFeatures(bool IsSupported) {
  using Config = info::fp_config;
  if (!IsSupported)
    return {};
  return {Config::denorm,        Config::inf_nan,      Config::round_to_nearest,
          Config::round_to_zero, Config::round_to_inf, Config::fma};
}

static std::vector<sycl::memory_order> memoryOrders() {
  using Order = sycl::memory_order;
  return {Order::relaxed, Order::acquire, Order::release, Order::acq_rel,
          Order::seq_cst};
}

static std::vector<sycl::memory_scope> memoryScopes(bool WithSystem) {
  using Scope = sycl::memory_scope;
  std::vector Scopes = {Scope::work_item, Scope::sub_group, Scope::work_group,
                        Scope::device};
  if (WithSystem)
    Scopes.push_back(Scope::system);
  return Scopes;
}

static std::vector<sycl::aspect> aspectsOf(const sycl::device &Device) {
  std::vector<sycl::aspect> Aspects;
  for (int Value = 0; Value < AspectCount; ++Value)
    if (Device.has(static_cast<sycl::aspect>(Value)))
      Aspects.push_back(static_cast<sycl::aspect>(Value));
  return Aspects;
}

/// Programs written for SYCL 1.2.1 test these names in place of aspects.
static std::vector<std::string> extensionsOf(const DeviceInfo &Info) {
  std::vector<std::string> Names;
  if (Info.HasFP16)
    Names.emplace_back("cl_khr_fp16");
  if (Info.HasFP64)
    Names.emplace_back("cl_khr_fp64");
  if (Info.HasAtomic64)
    Names.insert(Names.end(), {"cl_khr_int64_base_atomics",
                               "cl_khr_int64_extended_atomics"});
  return Names;
}

template <int Dims> static sycl::range<Dims> maxSizes(const DeviceInfo &Info) {
  sycl::range<Dims> Sizes;
  for (int D = 0; D < Dims; ++D)
    Sizes[D] = Info.MaxGroupSize[Dims - 1 - D];
  return Sizes;
}

static sycl::device noParent() {
  raise(errc::invalid, "the device is not a sub-device, so it has no parent");
}

static unsigned lacks(sycl::aspect Aspect) {
  raise(errc::feature_not_supported,
        std::string("the device lacks aspect::") + nameOf(Aspect));
}

#define ANSWER(Name, ...) SCYTHE_INFO(device, Name, __VA_ARGS__)
#define INFO infoOf(*this)
#define VECTOR_WIDTH(Type, Size, IsSupported)                                  \
  ANSWER(preferred_vector_width_##Type,                                        \
         (IsSupported) ? vectorWidth(INFO, Size) : 0)                          \
  ANSWER(native_vector_width_##Type,                                           \
         (IsSupported) ? vectorWidth(INFO, Size) : 0)

namespace sycl {

ANSWER(device_type, is_cpu()   ? info::device_type::cpu
                    : is_gpu() ? info::device_type::gpu
                               : info::device_type::accelerator)
ANSWER(platform, get_platform())
ANSWER(name, INFO.Name)
ANSWER(vendor, INFO.Vendor)
ANSWER(vendor_id, INFO.VendorId)
ANSWER(version, INFO.Version)
ANSWER(driver_version, INFO.DriverVersion)
ANSWER(backend_version, INFO.PlatformVersion)
ANSWER(profile, "FULL_PROFILE")
ANSWER(aspects, aspectsOf(*this))
ANSWER(extensions, extensionsOf(INFO))
ANSWER(is_available, true)
ANSWER(is_compiler_available, has(aspect::online_compiler))
ANSWER(is_linker_available, has(aspect::online_linker))
ANSWER(queue_profiling, has(aspect::queue_profiling))
ANSWER(profiling_timer_resolution, INFO.TimerResolutionNs)
ANSWER(execution_capabilities, {info::execution_capability::exec_kernel})
ANSWER(preferred_interop_user_sync, true)
ANSWER(built_in_kernels, {})
ANSWER(built_in_kernel_ids, {})

ANSWER(max_compute_units, INFO.ComputeUnits)
ANSWER(max_clock_frequency, INFO.ClockMHz)
ANSWER(max_work_item_dimensions, 3)
ANSWER(max_work_item_sizes<1>, maxSizes<1>(INFO))
ANSWER(max_work_item_sizes<2>, maxSizes<2>(INFO))
ANSWER(max_work_item_sizes<3>, maxSizes<3>(INFO))
ANSWER(max_work_group_size, INFO.MaxGroupItems)
ANSWER(sub_group_sizes, INFO.SubGroupSizes)
ANSWER(max_num_sub_groups,
       std::max<std::size_t>(INFO.MaxGroupItems / INFO.SubGroupSizes.at(0), 1))
ANSWER(sub_group_independent_forward_progress, false)
ANSWER(max_parameter_size, INFO.MaxParameterBytes)
ANSWER(printf_buffer_size, std::size_t{1} << 20)

VECTOR_WIDTH(char, 1, true)
VECTOR_WIDTH(short, 2, true)
VECTOR_WIDTH(int, 4, true)
VECTOR_WIDTH(long, 8, true)
VECTOR_WIDTH(long_long, 8, true)
VECTOR_WIDTH(half, 2, INFO.HasFP16)
VECTOR_WIDTH(float, 4, true)
VECTOR_WIDTH(double, 8, INFO.HasFP64)
ANSWER(half_fp_config, floatFeatures(INFO.HasFP16))
ANSWER(single_fp_config, floatFeatures(true))
ANSWER(double_fp_config, floatFeatures(INFO.HasFP64))

ANSWER(address_bits, 64)
ANSWER(is_endian_little, true)
ANSWER(mem_base_addr_align, 128 * 8)
ANSWER(max_mem_alloc_size, INFO.MaxAllocationBytes)
ANSWER(global_mem_size, INFO.GlobalMemoryBytes)
ANSWER(global_mem_cache_type, info::global_mem_cache_type::read_write)
ANSWER(global_mem_cache_size, INFO.CacheBytes)
ANSWER(global_mem_cache_line_size, INFO.CacheLineBytes)
ANSWER(max_constant_buffer_size, INFO.MaxAllocationBytes)
ANSWER(max_constant_args, INFO.MaxParameterBytes / sizeof(void *))
ANSWER(local_mem_type,
       is_cpu() ? info::local_mem_type::global : info::local_mem_type::local)
ANSWER(local_mem_size, INFO.LocalMemoryBytes)
ANSWER(error_correction_support, INFO.HasECC)
ANSWER(host_unified_memory, INFO.UsesHostMemory)
ANSWER(atomic_memory_order_capabilities, memoryOrders())
ANSWER(atomic_fence_order_capabilities, memoryOrders())
ANSWER(atomic_memory_scope_capabilities,
       memoryScopes(INFO.HasConcurrentAtomics))
ANSWER(atomic_fence_scope_capabilities, memoryScopes(true))

// No device has images or can be partitioned.
ANSWER(image_support, false)
ANSWER(max_read_image_args, 0)
ANSWER(max_write_image_args, 0)
ANSWER(max_samplers, 0)
ANSWER(image2d_max_width, 0)
ANSWER(image2d_max_height, 0)
ANSWER(image3d_max_width, 0)
ANSWER(image3d_max_height, 0)
ANSWER(image3d_max_depth, 0)
ANSWER(image_max_buffer_size, 0)
ANSWER(image_max_array_size, 0)
ANSWER(parent_device, noParent())
ANSWER(partition_max_sub_devices, 0)
ANSWER(partition_properties, {})
ANSWER(partition_affinity_domains, {})
ANSWER(partition_type_property, info::partition_property::no_partition)
ANSWER(partition_type_affinity_domain,
       info::partition_affinity_domain::not_applicable)

#define EXTENSION(Vendor, Name, Value)                                         \
  SCYTHE_ANSWER(device, ext::Vendor::info::device::Name, Value)
EXTENSION(oneapi, num_compute_units, INFO.ComputeUnits)
EXTENSION(intel, free_memory, lacks(aspect::ext_intel_free_memory))
EXTENSION(intel, memory_clock_rate, lacks(aspect::ext_intel_memory_clock_rate))

} // namespace sycl
