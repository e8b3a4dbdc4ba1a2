//===- CommandGroup.cpp - What a handler has been asked for ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CommandGroup.h"
#include "LaunchChecks.h"

namespace scythe::runtime {

static ContextImpl &checked(ContextImpl &Context, const DeviceImpl &Device) {
  if (!Context.holds(Device))
    raise(errc::invalid,
          "the context given to a queue does not hold " + Device.describe());
  return Context;
}

QueueImpl::QueueImpl(ContextImpl &Context, DeviceImpl &Device,
                     const sycl::async_handler &Handler,
                     const Properties &Options)
    : Context(checked(Context, Device)), Device(Device), Options(Options),
      Commands(Ref<Timeline>::make(Device, Options,
                                   Handler ? Handler : Context.Handler)) {}

QueueImpl::~QueueImpl() {
  try {
    // This is the handler's last chance to hear of a fault.
    if (Commands->Errors->hasHandler() && Commands->Stream.mayFault())
      Commands->Stream.last().wait();
    Commands->Errors->deliver();
  } catch (...) {
    exitWith(std::current_exception());
  }
}

void CommandGroup::beginCommand() {
  if (std::exchange(HasCommand, true))
    raise(errc::invalid, "a command group may hold only one kernel, copy or "
                         "host task; submit each on its own");
}

void CommandGroup::dependOn(const __scythe::__event_list &Events) {
  for (const sycl::event &Event :
       Array<sycl::event>{Events.__first, Events.__count})
    if (const Timeline *Source = timelineOf(Event)) {
      Work.After.push_back(Event);
      if (Source != Queue.Commands.get())
        Queue.Commands->Errors->follow(Source->Errors);
    }
}

void CommandGroup::require(const Accessor &Core) {
  if (!Core.__buffer)
    return;
  // Only a placeholder can be required twice.
  if (Core.__identity & Accessor::__placeholder)
    for (const Requirement &Old : Required)
      if (Old.Identity == Core.__identity)
        return;
  BufferImpl &Buffer = bufferOf(Core);
  if (Required.empty()) {
    constexpr std::size_t UsualCount = 8;
    Required.reserve(UsualCount);
    Work.Accesses.reserve(UsualCount);
  }
  Required.push_back({Core.__identity, Buffer});
  Work.Accesses.push_back(accessOf(Core));
}

char *CommandGroup::addressOf(const Accessor &Core) {
  Storage &Memory = *bufferOf(Core).Memory;
  const std::size_t Offset =
      reinterpret_cast<std::uintptr_t>(Core.__data) -
      reinterpret_cast<std::uintptr_t>(Memory.hostAddress());
  return Memory.addressAt(placeOf(Queue.Device)) + Offset;
}

std::uint64_t CommandGroup::reserveLocalMemory(std::uint64_t Size,
                                               std::uint64_t Alignment) {
  // Kernels count on the smaller for vector loads.
  constexpr std::uint64_t SmallestAlignment = 16, LargestAlignment = 128;
  if (Alignment > LargestAlignment)
    raise(errc::feature_not_supported,
          "the elements of a local accessor may be aligned to at most " +
              std::to_string(LargestAlignment) + " bytes");
  const std::uint64_t Offset =
      roundUp(LocalBytes, std::max(Alignment, SmallestAlignment));
  constexpr std::uint64_t TooMuch = std::uint64_t{1} << 62;
  LocalBytes = std::min(Offset + std::min(Size, TooMuch), TooMuch);
  return Offset;
}

char *CommandGroup::scratch(std::size_t Size) {
  return Queue.Commands->Stream.scratch(Size, ScratchBytes);
}

void *CommandGroup::hostMemory(std::size_t Size) {
  MemoryPool &Pool = Queue.Device.Memory;
  const Block Memory = Pool.require(MemoryKind::Host, Size, 256);
  std::shared_ptr<void> Owner(
      Memory.Data, [&Pool, Memory](void *) { Pool.release(Memory); });
  Work.OnHost.emplace_back([Owner = std::move(Owner)](auto &) {});
  return std::memset(Memory.Data, 0, Size);
}

/// Lays the host's kernel object out as the device does.
static void copyCaptures(const Binding &Kernel, const unsigned char *From,
                         std::size_t HostSize, unsigned char *To) {
  const KernelEntry &Entry = Kernel.Record.Entry;
  if (Kernel.HostOffsets.empty()) {
    if (HostSize < Entry.__object_size && Entry.__param_count != 0)
      raise(errc::kernel_argument,
            Kernel.Record.describe() + " captures " + std::to_string(HostSize) +
                " bytes on the host but " +
                std::to_string(Entry.__object_size) + " on the device");
    std::memcpy(To, From, std::min<std::size_t>(HostSize, Entry.__object_size));
    return;
  }
  std::memset(To, 0, Entry.__object_size);
  for (std::size_t I = 0; I < Entry.__capture_count; ++I)
    std::memcpy(To + Entry.__captures[I].__offset, From + Kernel.HostOffsets[I],
                Entry.__captures[I].__size);
}

void CommandGroup::addKernel(const Binding &Kernel, const void *Object,
                             std::size_t ObjectSize,
                             const __scythe::__launch_shape &Shape) {
  const LoadedKernel &Code = Kernel.Record.on(Queue.Device);
  if (Bundle && !(Bundle->find(Kernel.Record) && Bundle->holds(Queue.Device)))
    raise(errc::kernel_not_supported,
          "the bundle given to use_kernel_bundle lacks " +
              Kernel.Record.describe() + " for " + Queue.Device.describe());
  const std::size_t *Global = Shape.__global, *Offset = Shape.__offset;
  if (Global[0] == 0 || Global[1] == 0 || Global[2] == 0)
    return;

  const KernelEntry &Entry = Kernel.Record.Entry;
  KernelStep Launch{&Code,
                    {Global[0], Global[1], Global[2]},
                    {Offset[0], Offset[1], Offset[2]},
                    checkedGroupSize(Code, Shape),
                    0,
                    Bytes(Entry.__object_size, Entry.__object_align, Arena)};
  copyCaptures(Kernel, static_cast<const unsigned char *>(Object), ObjectSize,
               Launch.Object.data());
  Work.Steps.emplace_back(std::move(Launch));
}

void CommandGroup::addCopy(const Region &To, const Region &From) {
  if (From.size() != 0)
    Work.Steps.emplace_back(CopyStep{To, From});
}

void CommandGroup::addFill(const Region &To, const void *Pattern,
                           std::size_t Size) {
  if (To.size() == 0)
    return;
  FillStep Fill{To, Bytes(Size, alignof(std::uint32_t), Arena)};
  std::memcpy(Fill.Pattern.data(), Pattern, Size);
  Work.Steps.emplace_back(std::move(Fill));
}

void CommandGroup::bindAccessor(const KernelStep &Launch, unsigned char *Site) {
  // A packed struct may misalign the site.
  Accessor Core;
  std::memcpy(&Core, Site, sizeof(Core));
  if (Core.__identity == sycl::kernel_handler::__identity) {
    if (!DeviceConstants && !Values.empty())
      DeviceConstants = scratch(Values.size());
    Core.__data = DeviceConstants;
  } else if (Core.__buffer) {
    const auto Found = std::partition_point(
        Required.begin(), Required.end(), [&](const Requirement &Each) {
          return Each.Identity < Core.__identity;
        });
    if (Found == Required.end() || Found->Identity != Core.__identity)
      raise(errc::kernel_argument,
            Launch.Code->Record.describe() +
                " captures an accessor that its command group does not have; "
                "pass it to handler::require");
    Core.__data = addressOf(Core);
  }
  std::memcpy(Site, &Core.__data, sizeof(Core.__data));
}

void CommandGroup::bindLocalMemory(KernelStep &Launch,
                                   const unsigned char *Site) const {
  __scythe::__local_core Core;
  std::memcpy(&Core, Site, sizeof(Core));
  if (!Core.__identity)
    return;
  const KernelRecord &Record = Launch.Code->Record;
  if (Record.Entry.__kind != __scythe::__launch_kind::__nd_range)
    raise(errc::kernel_argument, Record.describe() +
                                     " captures a local accessor, but has no "
                                     "work-groups; launch it over an nd_range");
  Launch.LocalBytes = LocalBytes;
}

void CommandGroup::bindSites(KernelStep &Launch, Array<__scythe::__site> Sites,
                             std::size_t Base) {
  for (std::size_t I = 0; I < Sites.size(); ++I) {
    const __scythe::__site &Site = Sites[I];
    const std::size_t At = Base + Site.__offset;
    switch (Site.__kind) {
    case __scythe::__site_kind::__accessor:
      bindAccessor(Launch, Launch.Object.data() + At);
      break;
    case __scythe::__site_kind::__local_accessor:
      bindLocalMemory(Launch, Launch.Object.data() + At);
      break;
    case __scythe::__site_kind::__array:
      for (std::size_t Element = 0; Element < Site.__count; ++Element)
        bindSites(Launch, {&Site + 1, Site.__descendants},
                  At + Element * Site.__stride);
      I += Site.__descendants;
      break;
    }
  }
}

static void checkLocalMemory(const KernelStep &Launch) {
  const LoadedKernel &Code = *Launch.Code;
  const std::uint64_t Needed =
      Launch.LocalBytes + Code.Code->Compiled->StaticLocalBytes;
  if (Needed > Code.Device.Info.LocalMemoryBytes)
    raise(errc::memory_allocation,
          Code.Record.describe() + " needs " + std::to_string(Needed) +
              " bytes of local memory, but " + Code.Device.describe() +
              " has " + std::to_string(Code.Device.Info.LocalMemoryBytes));
}

void CommandGroup::uploadConstants() {
  std::pmr::vector<Step> Launches(&Arena);
  Launches.swap(Work.Steps);
  addFill(Region::contiguous(DeviceConstants, Values.size()), Values.data(),
          Values.size());
  for (Step &Each : Launches)
    Work.Steps.push_back(std::move(Each));
}

sycl::event CommandGroup::submit() {
  const auto ByIdentity = [](const Requirement &A, const Requirement &B) {
    return A.Identity < B.Identity;
  };
  if (!std::is_sorted(Required.begin(), Required.end(), ByIdentity))
    std::sort(Required.begin(), Required.end(), ByIdentity);
  const Place Where = Work.isOnHost() ? nullptr : placeOf(Queue.Device);
  for (const Access &Use : Work.Accesses)
    Use.Memory->addressAt(Where);
  for (Step &Each : Work.Steps)
    if (auto *Launch = std::get_if<KernelStep>(&Each)) {
      const KernelEntry &Entry = Launch->Code->Record.Entry;
      bindSites(*Launch, {Entry.__sites, Entry.__site_count}, 0);
      checkLocalMemory(*Launch);
    }
  if (DeviceConstants)
    uploadConstants();
  return runtime::submit(*Queue.Commands, Work);
}

} // namespace scythe::runtime
