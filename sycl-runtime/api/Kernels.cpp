//===- Kernels.cpp - Kernels and kernel bundles ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Bundle.h"
#include <set>

using namespace scythe::runtime;
using KernelIds = __scythe::__kernel_ids;
using Devices = __scythe::__devices;

/// A kernel that several files hold is listed once.
static std::vector<KernelRecord *> allKernels() {
  std::vector<KernelRecord *> All;
  std::set<std::string_view> Keys;
  for (Module *File : registeredModules())
    for (KernelRecord *Record : File->kernels())
      if (!(Record->Entry.__flags & __scythe::__same_in_all_files) ||
          Keys.insert(Record->Entry.__key).second)
        All.push_back(Record);
  return All;
}

static Ref<BundleImpl> makeBundle(ContextImpl &Context, const Devices &For) {
  if (For.empty())
    raise(errc::invalid, "a kernel bundle needs at least one device");
  auto Bundle = Ref<BundleImpl>::make(Context);
  for (const sycl::device &Each : For) {
    auto &Device = implOf<DeviceImpl>(Each);
    if (!Context.holds(Device))
      raise(errc::invalid, "the context of a kernel bundle does not hold " +
                               Device.describe());
    if (!Bundle->holds(Device))
      Bundle->Devices.push_back(&Device);
  }
  return Bundle;
}

/// Returns whether the kernel suits one of the bundle's devices.
static bool addIfItSuits(BundleImpl &Bundle, KernelRecord &Record) {
  const bool Suits = std::any_of(
      Bundle.Devices.begin(), Bundle.Devices.end(),
      [&](const DeviceImpl *Device) { return Record.suits(*Device); });
  if (Suits && !Bundle.find(Record))
    Bundle.Kernels.emplace_back(Record);
  return Suits;
}

/// Returns the first of \p Wanted that suits no device.
static const KernelRecord *addKernels(BundleImpl &Bundle,
                                      const KernelIds *Wanted) {
  if (!Wanted) {
    for (KernelRecord *Record : allKernels())
      addIfItSuits(Bundle, *Record);
    return nullptr;
  }
  for (const sycl::kernel_id &Id : *Wanted)
    if (!addIfItSuits(Bundle, implOf<KernelRecord>(Id)))
      return &implOf<KernelRecord>(Id);
  return nullptr;
}

static const BundleImpl &firstOf(const std::vector<__scythe::__bundle> &Parts) {
  if (Parts.empty())
    raise(errc::invalid, "there are no kernel bundles to join or link");
  return implOf<BundleImpl>(Parts.front());
}

namespace __scythe {

sycl::kernel_id __find_kernel(__module *Home, const char *Key) {
  if (!Key)
    raiseNoDevicePass();
  Module *Own = moduleOf(Home);
  KernelRecord *Mine = Own ? Own->findByPrefix(Key) : nullptr;
  // The first file to hold a kernel gives it its one identity.
  for (Module *File : registeredModules())
    if (KernelRecord *Record = File->findByPrefix(Key);
        Record && (!Mine || Record->isSameAs(*Mine)))
      return sycl::kernel_id(share(*Record));
  if (Mine)
    return sycl::kernel_id(share(*Mine));
  raise(errc::runtime, "get_kernel_id was given a name that no kernel of the "
                       "program has");
}

__bundle::__bundle(const sycl::context &Context, const Devices &For,
                   const KernelIds *Wanted)
    : __bundle(share(*makeBundle(implOf<ContextImpl>(Context), For))) {
  if (const auto *Unfit = addKernels(implOf<BundleImpl>(*this), Wanted))
    raise(errc::invalid,
          Unfit->describe() + " suits none of a kernel bundle's devices");
}

__bundle::__bundle(const std::vector<__bundle> &Parts, const Devices &For)
    : __bundle(share(*makeBundle(*firstOf(Parts).Context, For))) {
  auto &Whole = implOf<BundleImpl>(*this);
  for (const __bundle &Each : Parts) {
    const auto &Part = implOf<BundleImpl>(Each);
    if (Part.Context.get() != Whole.Context.get())
      raise(errc::invalid, "kernel bundles of two contexts cannot be combined");
    for (const DeviceImpl *Device : Whole.Devices)
      if (!Part.holds(*Device))
        raise(errc::invalid, "a kernel bundle lacks " + Device->describe());
    for (const Ref<KernelRecord> &Record : Part.Kernels)
      addIfItSuits(Whole, *Record);
    Whole.Values.merge(Part.Values);
  }
}

bool __bundle::__exists(const sycl::context &Context, const Devices &For,
                        const KernelIds *Wanted) {
  const Ref<BundleImpl> Trial = makeBundle(implOf<ContextImpl>(Context), For);
  return !addKernels(*Trial, Wanted) && (Wanted || !Trial->Kernels.empty());
}

Devices __bundle::__common_devices(const std::vector<__bundle> &Parts,
                                   bool MustBeSame) {
  std::vector<DeviceImpl *> Common;
  for (DeviceImpl *Device : firstOf(Parts).Devices)
    if (std::all_of(Parts.begin(), Parts.end(), [&](const __bundle &Part) {
          return implOf<BundleImpl>(Part).holds(*Device);
        }))
      Common.push_back(Device);
  for (const __bundle &Part : Parts)
    if (MustBeSame && implOf<BundleImpl>(Part).Devices.size() != Common.size())
      raise(errc::invalid, "joined kernel bundles must have the same devices");
  return toPublic(Common);
}

bool __bundle::has_kernel(const sycl::kernel_id &Id) const noexcept {
  return implOf<BundleImpl>(*this).find(implOf<KernelRecord>(Id)) != nullptr;
}

bool __bundle::has_kernel(const sycl::kernel_id &Id,
                          const sycl::device &Device) const noexcept {
  return has_kernel(Id) && sycl::is_compatible({Id}, Device);
}

KernelIds __bundle::get_kernel_ids() const {
  KernelIds Ids;
  for (const Ref<KernelRecord> &Record : implOf<BundleImpl>(*this).Kernels)
    Ids.emplace_back(share(*Record));
  return Ids;
}

Devices __bundle::get_devices() const noexcept {
  return toPublic(implOf<BundleImpl>(*this).Devices);
}

sycl::context __bundle::get_context() const noexcept {
  return sycl::context(share(*implOf<BundleImpl>(*this).Context));
}

std::vector<__bundle> __bundle::__images() const {
  auto &Whole = implOf<BundleImpl>(*this);
  std::call_once(Whole.HasImages, [&] {
    std::map<const Module *, Ref<BundleImpl>> ByFile;
    for (const Ref<KernelRecord> &Record : Whole.Kernels) {
      Ref<BundleImpl> &Part = ByFile[&Record->Home];
      if (!Part) {
        Part = makeBundle(*Whole.Context, get_devices());
        Whole.Images.emplace_back(share(*Part));
      }
      Part->Kernels.push_back(Record);
    }
  });
  return Whole.Images;
}

sycl::kernel __bundle::__get_kernel(const sycl::kernel_id &Id) const {
  auto &Bundle = implOf<BundleImpl>(*this);
  KernelRecord *Record = Bundle.find(implOf<KernelRecord>(Id));
  if (!Record)
    raise(errc::invalid,
          "the kernel bundle lacks " + implOf<KernelRecord>(Id).describe());
  return sycl::kernel(share(*Ref<KernelImpl>::make(Bundle, *Record)));
}

} // namespace __scythe

static const KernelEntry &entryOf(const sycl::kernel &Kernel) {
  return implOf<KernelImpl>(Kernel).Record->Entry;
}

static sycl::range<3> requiredGroupSize(const KernelEntry &Entry) {
  const unsigned *Size = Entry.__required_group_size;
  if (Size[0] == 0)
    return {0, 0, 0};
  sycl::range<3> Result(1, 1, 1);
  for (unsigned D = 0; D < Entry.__dimensions; ++D)
    Result[static_cast<int>(D)] = Size[Entry.__dimensions - 1 - D];
  return Result;
}

static std::string attributesOf(const KernelEntry &Entry) {
  std::string Text, Sizes;
  if (Entry.__required_group_size[0]) {
    for (unsigned D = Entry.__dimensions; D-- > 0;)
      append(Sizes, ",", std::to_string(Entry.__required_group_size[D]));
    Text = "reqd_work_group_size(" + Sizes + ")";
  }
  if (Entry.__required_sub_group_size)
    append(Text, " ",
           "reqd_sub_group_size(" +
               std::to_string(Entry.__required_sub_group_size) + ")");
  return Text;
}

static std::uint32_t subGroupSize(const LoadedKernel &Loaded) {
  if (const unsigned Required = Loaded.Record.Entry.__required_sub_group_size)
    return Required;
  return Loaded.Code->SubGroupSize ? Loaded.Code->SubGroupSize
                                   : Loaded.Device.Info.SubGroupSizes.back();
}

template <class Result> static Result onlyForBuiltIns(const char *Descriptor) {
  raise(errc::invalid,
        std::string(Descriptor) + " applies only to built-in kernels");
}

namespace sycl {

const char *kernel_id::get_name() const noexcept {
  return implOf<KernelRecord>(*this).Entry.__name;
}

KernelIds get_kernel_ids() {
  KernelIds Ids;
  for (KernelRecord *Record : allKernels())
    Ids.emplace_back(share(*Record));
  return Ids;
}

bool is_compatible(const KernelIds &Ids, const device &Device) {
  return std::all_of(Ids.begin(), Ids.end(), [&](const kernel_id &Id) {
    return implOf<KernelRecord>(Id).suits(implOf<DeviceImpl>(Device));
  });
}

backend kernel::get_backend() const noexcept {
  return get_context().get_backend();
}
context kernel::get_context() const {
  return context(share(*implOf<KernelImpl>(*this).Bundle->Context));
}
kernel_bundle<bundle_state::executable> kernel::get_kernel_bundle() const {
  return kernel_bundle<bundle_state::executable>(
      __scythe::__bundle(share(*implOf<KernelImpl>(*this).Bundle)));
}

SCYTHE_INFO(kernel, num_args, onlyForBuiltIns<std::uint32_t>("num_args"))
SCYTHE_INFO(kernel, attributes, attributesOf(entryOf(*this)))

#define DEVICE_INFO(Name, ...)                                                 \
  template <>                                                                  \
  __attribute__((                                                              \
      visibility("default"))) info::kernel_device_specific::Name::return_type  \
  kernel::get_info<info::kernel_device_specific::Name>(const device &Device)   \
      const {                                                                  \
    [[maybe_unused]] const LoadedKernel &Loaded =                              \
        implOf<KernelImpl>(*this).Record->on(implOf<DeviceImpl>(Device));      \
    return __VA_ARGS__;                                                        \
  }
DEVICE_INFO(global_work_size, onlyForBuiltIns<range<3>>("global_work_size"))
DEVICE_INFO(work_group_size, Loaded.MaxGroupItems)
DEVICE_INFO(compile_work_group_size, requiredGroupSize(entryOf(*this)))
DEVICE_INFO(preferred_work_group_size_multiple, subGroupSize(Loaded))
DEVICE_INFO(private_mem_size, Loaded.Code->PrivateBytes)
DEVICE_INFO(max_num_sub_groups,
            (Loaded.MaxGroupItems - 1) / subGroupSize(Loaded) + 1)
DEVICE_INFO(compile_num_sub_groups, 0)
DEVICE_INFO(max_sub_group_size, subGroupSize(Loaded))
DEVICE_INFO(compile_sub_group_size, entryOf(*this).__required_sub_group_size)

} // namespace sycl
