//===- Binder.cpp - From a command group to steps -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Binder.h"
#include "Allocations.h"
#include "DeviceGlobals.h"
#include "InteropHandle.h"
#include "LaunchChecks.h"
#include "Textures.h"
#include "Trace.h"
#include "sycl/detail/stream_records.hpp"

namespace scythe::runtime {

namespace {

class Binder {
public:
  Binder(const GroupContents &Group, DeviceImpl &Device, Request &Work,
         bool IsReplayed)
      : Group(Group), Device(Device), Work(Work), IsReplayed(IsReplayed) {}

  void run();

  void operator()(std::monostate) {}
  void operator()(const KernelCommand &Kernel);
  void operator()(const NativeKernelCommand &Kernel);
  void operator()(const CopyCommand &Copy);
  void operator()(const FillCommand &Fill);
  void operator()(const PrefetchStep &Hint);
  void operator()(const HostCommand &Task);
  void operator()(const BarrierCommand &Barrier);
  void operator()(const GraphCommand &) {}

private:
  Place placeFor(const Accessor &Core) const;
  void addAccesses();
  void prepend(Step First);
  void guardByMutexes();
  void fetchLogs();
  void fillTexturesEachTime();
  Access *find(const Accessor &Core);
  char *addressOf(const Access &Use, const Accessor &Core);
  Region regionOf(const Operand &Side);
  void setArguments(const KernelCommand &Kernel, unsigned char *Object) const;
  void bindSites(KernelStep &Step, Array<__scythe::__site> Sites,
                 std::size_t Base);
  Access *bindAccessor(KernelStep &Step, std::size_t At);
  void bindLocalMemory(KernelStep &Step, std::size_t At) const;

  const GroupContents &Group;
  DeviceImpl &Device;
  Request &Work;
  const bool IsReplayed;
  const Constants *Values = &Group.Values;
  SamplingSites Sampling;
};

} // namespace

Place Binder::placeFor(const Accessor &Core) const {
  const auto *Task = std::get_if<HostCommand>(&Group.Action);
  if (!Task || !placeOf(Device))
    return placeOf(Device);
  // Native code finds its buffers on the device, unless it takes buffer
  // objects.
  return Task->Role == __scythe_host_work_entry::__task ||
                 (Core.__identity & Accessor::__for_host_task) ||
                 Device.interop().hasBufferObjects()
             ? nullptr
             : &Device;
}

void Binder::addAccesses() {
  const bool MayReadSource =
      !IsReplayed && !std::holds_alternative<HostCommand>(Group.Action);
  Work.Accesses.reserve(Group.Required.size());
  for (const GroupContents::Requirement &Each : Group.Required) {
    Access &Use = Work.Accesses.emplace_back(accessOf(Each.Core));
    Use.Where = placeFor(Each.Core);
    Use.Memory->addressAt(Use.Where);
    Use.ReadsSource =
        MayReadSource && !Use.Where && Use.Memory->isSourceUntouched();
  }
}

void Binder::prepend(Step First) {
  std::pmr::vector<Step> Steps(&Work.Arena);
  Steps.push_back(std::move(First));
  for (Step &Each : Work.Steps)
    Steps.push_back(std::move(Each));
  Work.Steps.swap(Steps);
}

/// The storage does not learn when a graph's node, or the holder of a mutex,
/// changes an image.
void Binder::fillTexturesEachTime() {
  for (std::size_t I = 0; I < Group.Required.size(); ++I)
    if (Access &Use = Work.Accesses[I];
        Use.Sampled && (IsReplayed || Group.Required[I].Buffer->mutex()))
      prepend(Use.Memory->fillOf(*std::exchange(Use.Sampled, nullptr), Device));
}

/// The program may use such a buffer's host memory whenever the mutex is free,
/// so a device has the data only for the length of a command.
void Binder::guardByMutexes() {
  for (std::size_t I = 0; I < Group.Required.size(); ++I) {
    pthread_mutex_t *Mutex = Group.Required[I].Buffer->mutex();
    if (!Mutex)
      continue;
    Work.Mutexes.push_back(Mutex);
    Access &Use = Work.Accesses[I];
    if (!Use.Where || Use.DataBegin == Use.DataEnd)
      continue;
    if (std::holds_alternative<HostCommand>(Group.Action) && Work.Steps.empty())
      raise(errc::feature_not_supported,
            "a host task cannot take the native memory of a buffer with "
            "use_mutex; use ext_codeplay_enqueue_native_command");
    const auto At = [&](Place Side) {
      return Region::contiguous(Use.Memory->addressAt(Side) + Use.DataBegin,
                                Use.DataEnd - Use.DataBegin);
    };
    const Region OnDevice = At(Use.Where), OnHost = At(nullptr);
    prepend(CopyStep{OnDevice, OnHost, CopyStep::BufferToDevice});
    if (Use.Writes)
      Work.Steps.emplace_back(
          CopyStep{OnHost, OnDevice, CopyStep::BufferToHost});
    Use.Where = nullptr;
  }
  std::sort(Work.Mutexes.begin(), Work.Mutexes.end());
  Work.Mutexes.erase(std::unique(Work.Mutexes.begin(), Work.Mutexes.end()),
                     Work.Mutexes.end());
}

void Binder::fetchLogs() {
  if (Work.Steps.empty())
    return;
  for (const auto &[OnHost, OnDevice, Size] : Group.FetchedLogs) {
    constexpr std::size_t Head = sizeof(__scythe::__stream_log);
    prepend(CopyStep{Region::contiguous(OnDevice, Head),
                     Region::contiguous(OnHost, Head)});
    Work.Steps.emplace_back(CopyStep{Region::contiguous(OnHost, Size),
                                     Region::contiguous(OnDevice, Size)});
  }
}

/// Null if the group does not have the accessor.
Access *Binder::find(const Accessor &Core) {
  const auto Found = std::partition_point(
      Group.Required.begin(), Group.Required.end(),
      [&](const auto &Each) { return Each.Core.__identity < Core.__identity; });
  if (Found == Group.Required.end() ||
      Found->Core.__identity != Core.__identity)
    return nullptr;
  return &Work.Accesses[Found - Group.Required.begin()];
}

char *Binder::addressOf(const Access &Use, const Accessor &Core) {
  return (Use.ReadsSource ? const_cast<char *>(Use.Memory->source())
                          : Use.Memory->addressAt(Use.Where)) +
         offsetOf(Core);
}

void Binder::setArguments(const KernelCommand &Kernel,
                          unsigned char *Object) const {
  const KernelEntry &Entry = Kernel.Id->Entry;
  const auto Refuse = [&](const std::string &Reason) {
    raise(errc::kernel_argument, Kernel.Id->describe() + " " + Reason);
  };
  if (Group.ScratchBytes != 0)
    Refuse("has a reduction, so set_arg cannot name what it captures");
  std::vector<bool> IsSet(Entry.__capture_count, !Kernel.NeedsArguments);
  for (const Argument &Given : Group.Arguments) {
    if (Given.Index >= Entry.__capture_count)
      Refuse("captures " + std::to_string(Entry.__capture_count) +
             " values, so it has no argument " + std::to_string(Given.Index));
    const __scythe::__capture &Captured = Entry.__captures[Given.Index];
    if (Given.Value.size() != Captured.__size)
      Refuse("has '" + std::string(Captured.__path) + "', of " +
             std::to_string(Captured.__size) + " bytes, as argument " +
             std::to_string(Given.Index) + ", but was given " +
             std::to_string(Given.Value.size()));
    std::memcpy(Object + Captured.__offset, Given.Value.data(),
                Captured.__size);
    IsSet[Given.Index] = true;
  }
  for (std::size_t I = 0; I < IsSet.size(); ++I)
    if (!IsSet[I])
      Refuse("needs '" + std::string(Entry.__captures[I].__path) +
             "'; give it to set_arg as argument " + std::to_string(I));
}

/// Returns the access, if it is to a buffer.
Access *Binder::bindAccessor(KernelStep &Step, std::size_t At) {
  // A packed struct may misalign the site.
  Accessor Core;
  std::memcpy(&Core, Step.Object.data() + At, sizeof(Core));
  const auto Site = static_cast<std::uint32_t>(At);
  if (Core.__identity == Accessor::__constants && !Values->empty()) {
    Step.Constants.assign(Values->words().begin(), Values->words().end());
    Step.ScratchBytes =
        Group.ScratchBytes + Step.Constants.size() * sizeof(Word);
    Step.Sites.push_back({Site, false, Group.ScratchBytes});
  } else if (Core.__identity == Accessor::__scratch ||
             Core.__identity == Accessor::__counter) {
    Step.Sites.push_back({Site, Core.__identity == Accessor::__counter,
                          reinterpret_cast<std::size_t>(Core.__data)});
  } else if (Core.__buffer) {
    Access *Use = find(Core);
    if (!Use)
      raise(errc::kernel_argument,
            Step.Code->Id.describe() +
                " captures an accessor that its command group does not have; "
                "pass it to handler::require");
    Core.__data = addressOf(*Use, Core);
    std::memcpy(Step.Object.data() + At, &Core, sizeof(Core.__data));
    return Use;
  }
  return nullptr;
}

void Binder::bindLocalMemory(KernelStep &Step, std::size_t At) const {
  __scythe_local_accessor Core;
  std::memcpy(&Core, Step.Object.data() + At, sizeof(Core));
  if (!Core.__identity)
    return;
  const KernelIdImpl &Id = Step.Code->Id;
  if (Core.__identity == __scythe_local_accessor::__unplaced)
    raise(errc::kernel_argument,
          Id.describe() +
              " captures a dynamic_local_accessor; pass it to set_arg too");
  if (Id.Entry.__kind != __scythe::__launch_kind::__nd_range)
    raise(errc::kernel_argument, Id.describe() +
                                     " captures a local accessor, but has no "
                                     "work-groups; launch it over an nd_range");
  Step.Details.LocalBytes = Group.LocalBytes;
}

void Binder::bindSites(KernelStep &Step, Array<__scythe::__site> Sites,
                       std::size_t Base) {
  for (std::size_t I = 0; I < Sites.size(); ++I) {
    const __scythe::__site &Site = Sites[I];
    const std::size_t At = Base + Site.__offset;
    switch (Site.__kind) {
    case __scythe::__site_kind::__accessor:
      bindAccessor(Step, At);
      break;
    case __scythe::__site_kind::__local_accessor:
      bindLocalMemory(Step, At);
      break;
    case __scythe::__site_kind::__image_accessor:
      if (Access *Use = bindAccessor(Step, At); Use && Device.Info.HasTextures)
        Sampling.Images.push_back({At, Use});
      break;
    case __scythe::__site_kind::__sampler:
      if (Device.Info.HasTextures)
        Sampling.Samplers.push_back(At);
      break;
    case __scythe::__site_kind::__array:
      for (std::size_t Element = 0; Element < Site.__count; ++Element)
        bindSites(Step, {&Site + 1, Site.__descendants},
                  At + Element * Site.__stride);
      I += Site.__descendants;
      break;
    }
  }
}

static void checkLocalMemory(const KernelStep &Step) {
  const LoadedKernel &Code = *Step.Code;
  const std::uint64_t Needed =
      Step.Details.LocalBytes + Code.Code->Compiled->StaticLocalBytes;
  if (Needed > Code.Device.Info.LocalMemoryBytes)
    raise(errc::memory_allocation,
          Code.Id.describe() + " needs " + std::to_string(Needed) +
              " bytes of local memory, but " + Code.Device.describe() +
              " has " + std::to_string(Code.Device.Info.LocalMemoryBytes));
}

void Binder::operator()(const KernelCommand &Kernel) {
  KernelIdImpl &Id = *Kernel.Id;
  const LoadedKernel &Code = Id.on(Device);
  if (Group.Bundle) {
    const BundledKernel *Held = Group.Bundle->find(Id);
    if (!Held || !Group.Bundle->holds(*Device.Public))
      raise(errc::kernel_not_supported,
            "the bundle given to use_kernel_bundle lacks " + Id.describe() +
                " for " + Device.describe());
    Values = Held->Values.get();
  }
  if (isEmpty(Group.Range))
    return;

  const KernelEntry &Entry = Id.Entry;
  Work.Steps.reserve(1);
  auto &Step = std::get<KernelStep>(Work.Steps.emplace_back(
      std::in_place_type<KernelStep>, Code, Work.Arena));
  Step.ScratchBytes = Group.ScratchBytes;
  setCheckedRange(Step.Details, Code, Group.Range);
  std::memcpy(Step.Object.data(), Kernel.Object.data(), Entry.__object_size);
  if (Kernel.NeedsArguments || !Group.Arguments.empty())
    setArguments(Kernel, Step.Object.data());
  bindSites(Step, {Entry.__sites, Entry.__site_count}, 0);
  checkLocalMemory(Step);
  if (Code.Code->Compiled->Flags & image::UsesDeviceGlobals)
    Step.Details.DeviceGlobals = deviceGlobalsOf(Code);
  if (Sampling.Images.empty())
    return;
  try {
    bindTextures(Step, Sampling, Device);
  } catch (const Error &Cause) {
    throw translate(Cause,
                    Id.describe() + " cannot run on " + Device.describe());
  }
  fillTexturesEachTime();
}

void Binder::operator()(const NativeKernelCommand &Kernel) {
  using Form = __scythe_argument_entry;
  ContextImpl &Context = *Kernel.Kernel->Bundle->Context;
  if (!Context.holds(*Device.Public) ||
      &Context.workerFor(*Device.Public) != &Device)
    raise(errc::invalid,
          "a native kernel was given to a queue of another context");
  const unsigned Count = Kernel.Kernel->Native->argumentCount();
  std::vector<std::pair<ArgumentValue, std::vector<unsigned char>>> Values(
      Count);
  std::vector<bool> IsSet(Count);
  for (const Argument &Given : Group.Arguments) {
    if (Given.Index >= Count)
      raise(errc::kernel_argument,
            "a native kernel has " + std::to_string(Count) +
                " arguments, and so none with the index " +
                std::to_string(Given.Index));
    auto &[Value, Held] = Values[Given.Index];
    Held = Given.Value;
    Value = {Given.Form == Form::__bytes ? ArgumentValue::Bytes
                                         : ArgumentValue::Pointer,
             nullptr, Held.size()};
    if (Given.Form == Form::__local_accessor)
      Value = {ArgumentValue::LocalMemory, nullptr, Given.LocalBytes};
    if (Accessor Core; Given.Buffer) {
      // As its cl_mem would, this starts where the buffer does.
      std::memcpy(&Core, Held.data(), sizeof(Core));
      if (Core.__identity & Accessor::__is_image)
        raise(errc::feature_not_supported,
              "a native kernel cannot be given an image accessor; launch it in "
              "a host task, with get_native_mem");
      const char *Start =
          addressOf(*find(Core), Core) - offsetOf(Core) + Given.Buffer->Offset;
      std::memcpy(Held.data(), static_cast<const void *>(&Start),
                  sizeof(Start));
    }
    IsSet[Given.Index] = true;
  }
  // The driver would keep what an earlier launch has set.
  if (const auto Unset = std::find(IsSet.begin(), IsSet.end(), false);
      Unset != IsSet.end())
    raise(errc::kernel_argument,
          "argument " + std::to_string(Unset - IsSet.begin()) +
              " of a native kernel was not given to set_arg");
  if (isEmpty(Group.Range))
    return;

  Launch Details;
  setRange(Details, Group.Range);
  if (Group.Range.__groups != Shape::__any_groups)
    std::copy_n(Group.Range.__local, 3, Details.GroupSize.begin());
  const auto Dims =
      static_cast<unsigned>(std::max<Word>(Group.Range.__dims, 1));
  Work.Steps.emplace_back(NativeStep{
      "native kernel",
      [Code = Kernel.Kernel, Details, Dims, Values](Stream &On) {
        std::vector<ArgumentValue> Arguments;
        Arguments.reserve(Values.size());
        for (const auto &[Value, Held] : Values)
          Arguments.push_back(
              {Value.What,
               Value.What == ArgumentValue::LocalMemory ? nullptr : Held.data(),
               Value.Size});
        Code->Native->launch(On, Details, Dims, Arguments);
      }});
}

/// Whether \p Side is ordinary host memory. Throws if it runs past the end of a
/// USM allocation, or if \p Device cannot reach it.
static bool isOrdinaryMemory(const Operand &Side, const DeviceImpl &Device) {
  if (Side.Core.__buffer || Side.IsDeviceGlobal || Side.Span.size() == 0)
    return false;
  const std::size_t Size = Side.Span.extent();
  const std::optional<Allocation> Holder =
      immortal<Allocations>().find(Side.Span.Start);
  if (!Holder)
    return true;
  // The driver would take it for the host's.
  if (const DeviceImpl &Home = *Holder->Device;
      Holder->Memory.Kind == MemoryKind::Device && !Home.Info.UsesHostMemory &&
      Home.Platform != Device.Platform)
    raise(errc::invalid,
          "a copy or fill on " + Device.describe() + " was given memory of " +
              Home.describe() +
              ", which is in another platform; copy it through the host");
  const std::size_t Offset = Side.Span.Start - Holder->Memory.Data;
  if (Size > Holder->Size - Offset)
    raise(errc::invalid, "a copy or fill of " + std::to_string(Size) +
                             " bytes, at offset " + std::to_string(Offset) +
                             ", runs past the end of a USM allocation of " +
                             std::to_string(Holder->Size) + " bytes");
  return false;
}

Region Binder::regionOf(const Operand &Side) {
  Region Span = Side.Span;
  if (Side.IsDeviceGlobal && Span.size() != 0)
    Span.Start = addressOfDeviceGlobal(Span.Start, Device);
  if (Side.Core.__buffer) {
    Access &Use = *find(Side.Core);
    narrow(Use, Side.Core, Span);
    Span.Start = addressOf(Use, Side.Core);
  }
  return Span;
}

void Binder::operator()(const CopyCommand &Copy) {
  // Code ported from CUDA counts on a copy being done with ordinary host memory
  // when the call returns.
  const bool ToHost = isOrdinaryMemory(Copy.To, Device),
             FromHost = isOrdinaryMemory(Copy.From, Device);
  Work.WantsToBlock = (ToHost && !Copy.From.Core.__buffer) ||
                      (FromHost && !Device.Info.StagesHostSources);
  const Region To = regionOf(Copy.To), From = regionOf(Copy.From);
  if (Copy.To.Core.__buffer)
    find(Copy.To.Core)->Discards =
        To.rowCount() == 1 && From.size() == To.size() &&
        Copy.From.Core.__identity != Copy.To.Core.__identity;
  if (From.size() != 0)
    Work.Steps.emplace_back(CopyStep{To, From});
}

void Binder::operator()(const FillCommand &Fill) {
  Work.WantsToBlock = isOrdinaryMemory(Fill.To, Device);
  const Region To = regionOf(Fill.To);
  if (Fill.To.Core.__buffer)
    find(Fill.To.Core)->Discards = To.rowCount() == 1;
  if (To.size() == 0)
    return;
  Bytes Pattern(Fill.Pattern.size(), alignof(std::uint32_t), Work.Arena);
  std::memcpy(Pattern.data(), Fill.Pattern.data(), Pattern.size());
  Work.Steps.emplace_back(FillStep{To, std::move(Pattern)});
}

void Binder::operator()(const PrefetchStep &Hint) {
  if (Hint.Size != 0)
    Work.Steps.emplace_back(Hint);
}

void Binder::operator()(const HostCommand &Task) {
  using Role = __scythe_host_work_entry;
  const bool IsNative = Task.Role == Role::__native_command;
  std::string Name;
  if (Trace::isOn() && Task.File)
    Name = (IsNative ? "native command (" : "host task (") +
           std::string(Task.File) + ":" + std::to_string(Task.Line) + ")";
  std::vector<InteropHandle::Buffer> Buffers;
  if (Task.Role != Role::__task)
    for (std::size_t I = 0; I < Group.Required.size(); ++I) {
      const Access &Use = Work.Accesses[I];
      Buffers.push_back({Group.Required[I].Core.__identity,
                         Use.Memory->addressAt(Use.Where) + Use.Begin,
                         Use.End - Use.Begin});
    }

  // Buffer objects are brought up to date by the host, which has to wait.
  const bool UsesHostBuffers =
      std::any_of(Work.Accesses.begin(), Work.Accesses.end(),
                  [](const Access &Use) { return !Use.Where; });
  if (IsNative && !UsesHostBuffers && Device.Driver->interop()) {
    Work.Steps.emplace_back(NativeStep{
        Name, [&Device = Device, Code = Task.Work, Buffers](Stream &On) {
          InteropHandle::call(*Code, Device, Buffers,
                              [&]() -> Stream & { return On; });
        }});
    return;
  }
  Work.OnHost.emplace_back(
      [&Device = Device, Code = Task.Work, Buffers, Name,
       IsPlain = Task.Role == Role::__task](HostContext &Queue) {
        const std::uint64_t Start = Name.empty() ? 0 : nanosecondsNow();
        if (IsPlain) {
          (*Code)(nullptr);
        } else {
          InteropHandle::call(*Code, Device, Buffers,
                              [&]() -> Stream & { return Queue.stream(); });
          // Calls such as cuMemsetD32 look synchronous but return early, and
          // our streams do not wait for the default one.
          if (Interop *Driver = Device.Driver->interop())
            Driver->finishDefaultStream();
        }
        if (!Name.empty() && Trace::isOn())
          Trace::addHostTask(Name, Start, nanosecondsNow());
      });
}

void Binder::operator()(const BarrierCommand &Barrier) {
  Work.FollowsAll = Barrier.FollowsAll;
  Work.PrecedesAll = true;
}

void Binder::run() {
  if (!Group.Required.empty())
    addAccesses();
  std::visit(*this, Group.Action);
  if (!Group.Required.empty())
    guardByMutexes();
  fetchLogs();
  for (const HostWork &Epilogue : Group.Epilogues)
    Work.OnHost.push_back(Epilogue);
}

void bind(const GroupContents &Group, DeviceImpl &Device, Request &Work,
          bool IsReplayed) {
  Binder(Group, Device, Work, IsReplayed).run();
}

} // namespace scythe::runtime
