//===- Kernels.cpp - Kernels and their ids --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Bundle.h"
#include "core/ImageChoice.h"

using namespace scythe::runtime;

void __scythe_register_module(__scythe::__module *Table) {
  // Nothing else of such a file can be trusted, and a constructor cannot throw.
  if (Table->__version != __scythe::__table_version)
    exitWith(
        {errc::runtime, describeVersion("a table of symbols", Table->__version,
                                        __scythe::__table_version)});
  if (isAbandoned())
    return;
  const RuntimeCall Inside;
  registerFile(Table);
}

void __scythe_unregister_module(__scythe::__module *Table) {
  // Drivers may be gone by now, and the code stays mapped anyway.
  if (isExiting() || isAbandoned())
    return;
  const RuntimeCall Inside;
  unregisterFile(Table);
}

static KernelIdImpl &findKernel(const __scythe_symbol_name &Wanted) {
  if (!Wanted.__name)
    raiseNoDeviceCode();
  SourceFile *Own = fileOf(Wanted.__home);
  KernelIdImpl *Mine = Own ? Own->findByPrefix(Wanted.__name) : nullptr;
  // The first file to hold a kernel gives it its one identity.
  for (SourceFile *File : registeredFiles())
    if (KernelIdImpl *Id = File->findByPrefix(Wanted.__name);
        Id && (!Mine || Id->isSameAs(*Mine)))
      return *Id;
  if (Mine)
    return *Mine;
  raise(errc::runtime, "get_kernel_id was given a name that no kernel of the "
                       "program has");
}

bool scythe::runtime::answerAboutKernels(Query &Q) {
  if (Q.Id == named("program::kernel_id"))
    return Q.give(findKernel(*Q.pointer<const __scythe_symbol_name>()));
  return Q.Id == named("program::kernel_ids") && Q.give(allKernels());
}

bool scythe::runtime::answer(KernelIdImpl &Id, Query &Q) {
  if (Q.Id == named("kernel_id::name"))
    return Q.give(wordOf(Id.Entry.__name));
  return Q.Id == named("kernel_id::suits") &&
         Q.give(Id.suits(Q.object<DeviceImpl>()));
}

static std::string attributesOf(const KernelImpl &Kernel) {
  const KernelEntry &Entry = Kernel.Id->Entry;
  scythe::image::Requirements Required = {};
  for (const DeviceImpl *Device : Kernel.Bundle->Devices)
    if (const auto *Compiled = chooseImage(*Kernel.Id, *Device).Compiled) {
      Required = Compiled->Required;
      break;
    }
  std::string Text, Sizes;
  if (Required.GroupSize[0]) {
    for (unsigned D = Entry.__dimensions; D-- > 0;)
      append(Sizes, ",", std::to_string(Required.GroupSize[D]));
    Text = "reqd_work_group_size(" + Sizes + ")";
  }
  if (Required.SubGroupSize)
    append(Text, " ",
           "reqd_sub_group_size(" + std::to_string(Required.SubGroupSize) +
               ")");
  return Text;
}

namespace {
/// What a kernel of either sort can do on a device.
struct KernelLimits {
  KernelLimits(const KernelImpl &Kernel, DeviceImpl &Device);

  std::uint64_t GroupItems = 0, PrivateBytes = 0;
  /// As the program would write it.
  Size3 RequiredGroup = {};
  std::uint32_t RequiredSubGroup = 0, SubGroupSize = 0;
};
} // namespace

KernelLimits::KernelLimits(const KernelImpl &Kernel, DeviceImpl &Device) {
  if (Kernel.Native) {
    scythe::runtime::Kernel Native;
    Kernel.Native->describe(Device.interop().handleOf(NativeKind::__device),
                            Native, RequiredGroup);
    std::reverse(RequiredGroup.begin(), RequiredGroup.end());
    GroupItems = Native.MaxGroupItems;
    PrivateBytes = Native.PrivateBytes;
  } else {
    if (!Kernel.Id->suits(Device))
      raise(errc::invalid, Kernel.Id->describe() + " is not compatible with " +
                               Device.describe());
    const LoadedKernel &Loaded = Kernel.Id->on(Device);
    const KernelEntry &Entry = Kernel.Id->Entry;
    const auto &Required = Loaded.Code->Compiled->Required;
    GroupItems = Loaded.MaxGroupItems;
    PrivateBytes = Loaded.Code->PrivateBytes;
    RequiredSubGroup = Required.SubGroupSize;
    SubGroupSize =
        RequiredSubGroup ? RequiredSubGroup : Loaded.Code->SubGroupSize;
    if (const unsigned *Size = Required.GroupSize.data(); Size[0] != 0) {
      RequiredGroup = {1, 1, 1};
      std::reverse_copy(Size, Size + Entry.__dimensions, RequiredGroup.begin());
    }
  }
  if (!SubGroupSize)
    SubGroupSize = Device.Info.SubGroupSizes.back();
}

[[noreturn]] static void onlyForBuiltIns(const char *Descriptor) {
  raise(errc::invalid,
        std::string(Descriptor) + " applies only to built-in kernels");
}

bool scythe::runtime::answer(KernelImpl &Kernel, Query &Q) {
  const auto Limits = [&] {
    return KernelLimits(Kernel, Q.object<DeviceImpl>());
  };
  switch (Q.Id) {
  case named("backend"):
    return answer(*Kernel.Bundle->Context, Q);
  case named("context"):
    return Q.give(Kernel.Bundle->Context);
  case named("kernel::bundle"):
    return Q.give(Kernel.Bundle);
  case named("kernel::num_args"):
    if (!Kernel.Native)
      onlyForBuiltIns("num_args");
    return Q.give(Kernel.Native->argumentCount());
  case named("kernel::attributes"):
    return Q.give(Kernel.Native ? Kernel.Native->attributes()
                                : attributesOf(Kernel));
  case named("kernel_device_specific::global_work_size"):
    onlyForBuiltIns("global_work_size");
  case named("kernel_device_specific::work_group_size"):
    return Q.give(Limits().GroupItems);
  case named("kernel_device_specific::compile_work_group_size"): {
    const Size3 Sizes = Limits().RequiredGroup;
    return Q.give(Sizes[0], Sizes[1], Sizes[2]);
  }
  case named("kernel_device_specific::preferred_work_group_size_multiple"):
  case named("kernel_device_specific::max_sub_group_size"):
    return Q.give(Limits().SubGroupSize);
  case named("kernel_device_specific::private_mem_size"):
    return Q.give(Limits().PrivateBytes);
  case named("kernel_device_specific::max_num_sub_groups"): {
    const KernelLimits Known = Limits();
    return Q.give((Known.GroupItems - 1) / Known.SubGroupSize + 1);
  }
  case named("kernel_device_specific::compile_num_sub_groups"):
    return Q.give(0);
  case named("kernel_device_specific::compile_sub_group_size"):
    return Q.give(Limits().RequiredSubGroup);
  default:
    return false;
  }
}
