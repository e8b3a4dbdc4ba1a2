//===- DeviceInfo.cpp - What a device says of itself ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Devices.h"
#include "sycl/ext/oneapi/experimental/device_architecture.hpp"
#include "sycl/ext/oneapi/matrix/query-types.hpp"
#include "sycl/info.hpp"
#include <cstdio>

using namespace scythe::runtime;
namespace info = sycl::info;
using Architecture = sycl::ext::oneapi::experimental::architecture;
using ArchCategory = sycl::ext::oneapi::experimental::arch_category;

static std::uint32_t vectorWidth(const DeviceInfo &Info, unsigned Size) {
  return std::max(Info.VectorBytes / Size, 1U);
}

/// Those of \p All that are paired with true.
template <class T>
static std::vector<T> present(std::initializer_list<std::pair<T, bool>> All) {
  std::vector<T> Result;
  for (const auto &[Value, IsPresent] : All)
    if (IsPresent)
      Result.push_back(Value);
  return Result;
}

static std::vector<info::fp_config> floatFeatures(bool IsSupported,
                                                  const FloatSupport &Has) {
  using Config = info::fp_config;
  if (!IsSupported)
    return {};
  return present<Config>({{Config::denorm, Has.Denormals},
                          {Config::inf_nan, true},
                          {Config::round_to_nearest, true},
                          {Config::round_to_zero, Has.RoundsToZero},
                          {Config::round_to_inf, Has.RoundsToInfinity},
                          {Config::fma, Has.FMA}});
}

static OrderSupport atomicsOf(const DeviceInfo &Info) {
  OrderSupport Has = Info.Atomics;
  Has.SystemScope &=
      Info.HasConcurrentAtomics || Info.HasHostAtomics || Info.HasSharedAtomics;
  return Has;
}

static OrderSupport fencesOf(const DeviceInfo &Info) { return Info.Fences; }

static OrderSupport commonTo(const ContextImpl &Context,
                             OrderSupport (*Of)(const DeviceInfo &)) {
  OrderSupport All;
  for (const DeviceImpl *Device : Context.Devices) {
    const OrderSupport Has = Of(Device->Info);
    All.AcquireRelease &= Has.AcquireRelease;
    All.SequentiallyConsistent &= Has.SequentiallyConsistent;
    All.DeviceScope &= Has.DeviceScope;
    All.SystemScope &= Has.SystemScope;
  }
  return All;
}

static std::vector<sycl::memory_order> memoryOrders(const OrderSupport &Has) {
  using Order = sycl::memory_order;
  return present<Order>({{Order::relaxed, true},
                         {Order::acquire, Has.AcquireRelease},
                         {Order::release, Has.AcquireRelease},
                         {Order::acq_rel, Has.AcquireRelease},
                         {Order::seq_cst, Has.SequentiallyConsistent}});
}

static std::vector<sycl::memory_scope> memoryScopes(const OrderSupport &Has) {
  using Scope = sycl::memory_scope;
  return present<Scope>({{Scope::work_item, true},
                         {Scope::sub_group, true},
                         {Scope::work_group, true},
                         {Scope::device, Has.DeviceScope},
                         {Scope::system, Has.SystemScope}});
}

static std::vector<sycl::aspect> aspectsOf(const DeviceImpl &Device) {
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

static bool noParent() {
  raise(errc::invalid, "the device is not a sub-device, so it has no parent");
}

static unsigned lacks(sycl::aspect Aspect) {
  raise(errc::feature_not_supported,
        std::string("the device lacks aspect::") + nameOf(Aspect));
}

template <class T> static T onlyForOpenCL(const DeviceImpl &Device, T Answer) {
  if (Device.Backend.Id != sycl::backend::opencl)
    raise(errc::invalid, "only an OpenCL device answers this query");
  return Answer;
}

static info::device_type typeOf(const DeviceInfo &Info) {
  return Info.Kind == DeviceKind::CPU   ? info::device_type::cpu
         : Info.Kind == DeviceKind::GPU ? info::device_type::gpu
                                        : info::device_type::accelerator;
}

static Architecture architectureOf(const DeviceImpl &Device) {
  if (Device.isCPU())
    return Architecture::x86_64;
// NOLINTNEXTLINE(bugprone-reserved-identifier): it is shared with the headers.
#define __SCYTHE_ARCHITECTURE(Name)                                            \
  if (Device.Info.TargetName == #Name)                                         \
    return Architecture::Name;
#include "sycl/detail/architectures.def"
  return Architecture::unknown;
}

static bool isInCategory(const DeviceImpl &Device, ArchCategory Category) {
  const std::uint32_t Vendor = Category == ArchCategory::intel_gpu    ? 0x8086
                               : Category == ArchCategory::nvidia_gpu ? 0x10de
                                                                      : 0x1002;
  return Device.Info.VendorId == Vendor &&
         Device.Info.Kind == DeviceKind::GPU && !Device.isCPU();
}

/// For an NVIDIA GPU, what its tensor cores take. Any other device computes
/// every shape in the same way, and lists them all.
static std::vector<std::uint64_t> matrixCombinationsOf(const DeviceInfo &Info) {
  namespace matrix = sycl::ext::oneapi::experimental::matrix;
  using Type = matrix::matrix_type;
  unsigned Chip = 0;
  if (std::sscanf(Info.TargetName.c_str(), "nvidia_gpu_sm_%u", &Chip) != 1)
    Chip = ~0U;
  std::vector<std::uint64_t> All;
  auto Add = [&](unsigned Since, std::size_t M, std::size_t N, std::size_t K,
                 Type Factor, Type C, Type D) {
    if (Chip >= Since)
      All.push_back(
          matrix::combination{0, 0, 0, M, N, K, Factor, Factor, C, D}.__pack());
  };
  for (unsigned M : {16, 8, 32}) {
    for (Type C : {Type::fp32, Type::fp16})
      for (Type D : {Type::fp32, Type::fp16})
        Add(70, M, 256 / M, 16, Type::fp16, C, D);
    for (Type Byte : {Type::sint8, Type::uint8})
      Add(72, M, 256 / M, 16, Byte, Type::sint32, Type::sint32);
    Add(80, M, 256 / M, 16, Type::bf16, Type::fp32, Type::fp32);
  }
  Add(80, 16, 16, 8, Type::tf32, Type::fp32, Type::fp32);
  if (Info.HasFP64)
    Add(80, 8, 8, 4, Type::fp64, Type::fp64, Type::fp64);
  return All;
}

#define ANSWER(Name, ...)                                                      \
  case named("device::" #Name):                                                \
    return Q.give(__VA_ARGS__);
#define LACKS(Name) ANSWER(Name, lacks(aspect::ext_intel_##Name))
#define NONE(Name)                                                             \
  case named("device::" #Name):                                                \
    return true;
#define VECTOR_WIDTH(Type, Size, IsSupported)                                  \
  case named("device::preferred_vector_width_" #Type):                         \
    ANSWER(native_vector_width_##Type,                                         \
           (IsSupported) ? vectorWidth(Info, Size) : 0)

// NOLINTBEGIN(bugprone-branch-clone): this is a table.
bool scythe::runtime::answer(DeviceImpl &Device, Query &Q) {
  using sycl::aspect;
  const DeviceInfo &Info = Device.Info;
  switch (Q.Id) {
  case named("backend"):
    return Q.give(Device.Backend.Id);
  case named("has"):
    return Q.give(Device.has(static_cast<aspect>(Q.Argument)));
  case named("device::has_extension"): {
    const std::vector<std::string> All = extensionsOf(Info);
    return Q.give(std::count(All.begin(), All.end(), Q.pointer<const char>()) !=
                  0);
  }
    ANSWER(score, scoreOf(Device))
    ANSWER(device_type, typeOf(Info))
    ANSWER(platform, Device.Platform)
    ANSWER(name, Info.Name)
    ANSWER(vendor, Info.Vendor)
    ANSWER(vendor_id, Info.VendorId)
    ANSWER(version, Info.Version)
    ANSWER(driver_version, Info.DriverVersion)
    ANSWER(backend_version, Info.PlatformVersion)
    ANSWER(profile, onlyForOpenCL(Device, "FULL_PROFILE"))
    ANSWER(aspects, aspectsOf(Device))
    ANSWER(extensions, extensionsOf(Info))
    ANSWER(is_available, true)
    ANSWER(is_compiler_available, Device.has(aspect::online_compiler))
    ANSWER(is_linker_available, Device.has(aspect::online_linker))
    ANSWER(queue_profiling, Device.has(aspect::queue_profiling))
    ANSWER(profiling_timer_resolution, Info.TimerResolutionNs)
    ANSWER(execution_capabilities,
           onlyForOpenCL(Device, info::execution_capability::exec_kernel))
    ANSWER(preferred_interop_user_sync, onlyForOpenCL(Device, true))
    NONE(built_in_kernels)
    NONE(built_in_kernel_ids)

    ANSWER(max_compute_units, Info.ComputeUnits)
    ANSWER(max_clock_frequency, Info.ClockMHz)
    ANSWER(max_work_item_dimensions, 3)
    ANSWER(max_work_item_sizes, Info.MaxGroupSize[2], Info.MaxGroupSize[1],
           Info.MaxGroupSize[0])
    ANSWER(max_work_group_size, Info.MaxGroupItems)
    ANSWER(max_work_group_range, Info.MaxGroupsAlong, Info.MaxGroupsAlong,
           Info.MaxGroupsAlong)
    ANSWER(max_work_group_range_size, Info.MaxGroups)
    ANSWER(sub_group_sizes, Info.SubGroupSizes)
    ANSWER(
        max_num_sub_groups,
        std::max<std::size_t>(Info.MaxGroupItems / Info.SubGroupSizes.at(0), 1))
    ANSWER(sub_group_independent_forward_progress, false)
    ANSWER(max_parameter_size, Info.MaxParameterBytes)
    ANSWER(printf_buffer_size, std::size_t{1} << 20)

    VECTOR_WIDTH(char, 1, true)
    VECTOR_WIDTH(short, 2, true)
    VECTOR_WIDTH(int, 4, true)
    VECTOR_WIDTH(long, 8, true)
    VECTOR_WIDTH(long_long, 8, true)
    VECTOR_WIDTH(half, 2, Info.HasFP16)
    VECTOR_WIDTH(float, 4, true)
    VECTOR_WIDTH(double, 8, Info.HasFP64)
    ANSWER(half_fp_config, floatFeatures(Info.HasFP16, {}))
    ANSWER(single_fp_config, floatFeatures(true, Info.Floats))
    ANSWER(double_fp_config, floatFeatures(Info.HasFP64, Info.Doubles))

    ANSWER(address_bits, 64)
    ANSWER(is_endian_little, true)
    ANSWER(mem_base_addr_align, 128 * 8)
    ANSWER(max_mem_alloc_size, Info.MaxAllocationBytes)
    ANSWER(global_mem_size, Info.GlobalMemoryBytes)
    ANSWER(global_mem_cache_type, info::global_mem_cache_type::read_write)
    ANSWER(global_mem_cache_size, Info.CacheBytes)
    ANSWER(global_mem_cache_line_size, Info.CacheLineBytes)
    ANSWER(max_constant_buffer_size, Info.MaxAllocationBytes)
    ANSWER(max_constant_args, Info.MaxParameterBytes / sizeof(void *))
    ANSWER(local_mem_type, Info.Kind == DeviceKind::CPU
                               ? info::local_mem_type::global
                               : info::local_mem_type::local)
    ANSWER(local_mem_size, Info.LocalMemoryBytes)
    ANSWER(error_correction_support, Info.HasECC)
    ANSWER(host_unified_memory, Info.UsesHostMemory)
    ANSWER(atomic_memory_order_capabilities, memoryOrders(atomicsOf(Info)))
    ANSWER(atomic_fence_order_capabilities, memoryOrders(fencesOf(Info)))
    ANSWER(atomic_memory_scope_capabilities, memoryScopes(atomicsOf(Info)))
    ANSWER(atomic_fence_scope_capabilities, memoryScopes(fencesOf(Info)))

    // Images are in ordinary memory, so their number has no limit of its own.
    ANSWER(image_support, true)
    ANSWER(max_read_image_args, 1024)
    ANSWER(max_write_image_args, 1024)
    ANSWER(max_samplers, 1024)
    ANSWER(image_max_buffer_size, Info.MaxImageSizes[0][0])
    ANSWER(image2d_max_width, Info.MaxImageSizes[1][0])
    ANSWER(image2d_max_height, Info.MaxImageSizes[1][1])
    ANSWER(image3d_max_width, Info.MaxImageSizes[2][0])
    ANSWER(image3d_max_height, Info.MaxImageSizes[2][1])
    ANSWER(image3d_max_depth, Info.MaxImageSizes[2][2])
    ANSWER(image_max_array_size, Info.MaxImageSizes[2][2])

    // No device can be partitioned.
    ANSWER(parent_device, noParent())
    ANSWER(partition_max_sub_devices, 0)
    NONE(partition_properties)
    NONE(partition_affinity_domains)
    ANSWER(partition_type_property, info::partition_property::no_partition)
    ANSWER(partition_type_affinity_domain,
           info::partition_affinity_domain::not_applicable)

    ANSWER(num_compute_units, Info.ComputeUnits)
    ANSWER(reference_count, 1)
    ANSWER(architecture, architectureOf(Device))
    ANSWER(matrix_combinations, matrixCombinationsOf(Info))
    ANSWER(is_in_category, isInCategory(Device, ArchCategory(Q.Argument)))
    ANSWER(free_memory, Info.KnowsFreeBytes
                            ? Device.use().freeBytes()
                            : lacks(aspect::ext_intel_free_memory))
    ANSWER(uuid, lacks(aspect::ext_intel_device_info_uuid))
    LACKS(memory_clock_rate)
    LACKS(memory_bus_width)
    LACKS(max_mem_bandwidth)
    LACKS(device_id)
    LACKS(pci_address)
    LACKS(gpu_eu_count)
    LACKS(gpu_eu_simd_width)
    LACKS(gpu_slices)
    LACKS(gpu_subslices_per_slice)
    LACKS(gpu_eu_count_per_subslice)
    LACKS(gpu_hw_threads_per_eu)
  default:
    return false;
  }
}
// NOLINTEND(bugprone-branch-clone)

static void addDevices(const PlatformImpl &Platform, Query &Q) {
  const auto Wanted = static_cast<info::device_type>(Q.Argument);
  for (const DeviceImpl *Device : Platform.Devices)
    if (Wanted == info::device_type::all || Wanted == typeOf(Device->Info) ||
        (Wanted == info::device_type::automatic &&
         Device == Platform.Devices.front()))
      Q.give(Device);
}

bool scythe::runtime::answer(PlatformImpl &Platform, Query &Q) {
  const std::vector<DeviceImpl *> &All = Platform.Devices;
  const DeviceInfo &Info = All.front()->Info;
  switch (Q.Id) {
  case named("backend"):
    return Q.give(Platform.Backend.Id);
  case named("has"):
    return Q.give(
        std::all_of(All.begin(), All.end(), [&](const DeviceImpl *Each) {
          return Each->has(static_cast<sycl::aspect>(Q.Argument));
        }));
  case named("platform::devices"):
    addDevices(Platform, Q);
    return true;
  case named("platform::default_context"):
    return Q.give(Platform.DefaultContext);
  case named("platform::profile"):
    return Q.give("FULL_PROFILE");
  case named("platform::version"):
    return Q.give(Info.PlatformVersion);
  case named("platform::name"):
    return Q.give(Info.PlatformName);
  case named("platform::vendor"):
    return Q.give(Info.PlatformVendor);
  default:
    return Q.Id == named("platform::extensions");
  }
}

bool scythe::runtime::answer(ContextImpl &Context, Query &Q) {
  switch (Q.Id) {
  case named("backend"):
    return Q.give(Context.platform().Backend.Id);
  case named("context::platform"):
    return Q.give(Context.platform());
  case named("context::devices"):
    return Q.give(Context.Devices);
  case named("context::atomic_memory_order_capabilities"):
    return Q.give(memoryOrders(commonTo(Context, atomicsOf)));
  case named("context::atomic_fence_order_capabilities"):
    return Q.give(memoryOrders(commonTo(Context, fencesOf)));
  case named("context::atomic_memory_scope_capabilities"):
    return Q.give(memoryScopes(commonTo(Context, atomicsOf)));
  case named("context::atomic_fence_scope_capabilities"):
    return Q.give(memoryScopes(commonTo(Context, fencesOf)));
  default:
    return answer(Context.Options, Q) || answerAboutMemory(Context, Q);
  }
}

bool scythe::runtime::answerAboutDevices(Query &Q) {
  const bool WantsDevices = Q.Id == named("program::devices");
  if (!WantsDevices && Q.Id != named("program::platforms"))
    return false;
  if (WantsDevices &&
      info::device_type(Q.Argument) == info::device_type::automatic)
    return Q.give(defaultDevice());
  for (BackendSlot *Backend : backends())
    for (const PlatformImpl *Platform : Backend->platforms())
      if (WantsDevices)
        addDevices(*Platform, Q);
      else
        Q.give(Platform);
  return true;
}
