//===- CommandGroup.cpp - What a handler collects -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CommandGroup.h"
#include "StreamOutput.h"

namespace scythe::runtime {

Argument::Argument(const __scythe_argument_entry &Given)
    : Index(Given.__index), Form(Given.__as), LocalBytes(Given.__local_bytes) {
  if (Given.__index < 0)
    raise(errc::kernel_argument, "set_arg was given a negative index");
  if (Form == __scythe_argument_entry::__dynamic) {
    Source = implOf<DynamicParameter>(
        static_cast<Object *>(const_cast<void *>(Given.__value)));
    return;
  }
  const auto *First = static_cast<const unsigned char *>(Given.__value);
  Value.assign(First, First + Given.__value_size);
  if (const auto *Core = static_cast<const Accessor *>(Given.__value);
      Form == __scythe_argument_entry::__accessor && Core->__buffer)
    Buffer = bufferOf(*Core);
}

void GroupContents::require(const Accessor &Core) {
  if (!Core.__buffer)
    return;
  constexpr std::size_t UsualCount = 8;
  Required.reserve(UsualCount);
  const auto Next = std::partition_point(
      Required.begin(), Required.end(), [&](const Requirement &Each) {
        return Each.Core.__identity < Core.__identity;
      });
  if (Next == Required.end() || Next->Core.__identity != Core.__identity)
    Required.insert(Next, {Core, bufferOf(Core)});
}

bool Argument::isUnplacedLocalMemory() const {
  __scythe_local_accessor Core;
  if (Form == __scythe_argument_entry::__local_accessor)
    std::memcpy(&Core, Value.data(), sizeof(Core));
  return Core.__identity == __scythe_local_accessor::__unplaced;
}

std::uint64_t GroupContents::reserveLocalMemory(std::uint64_t Size,
                                                std::uint64_t Alignment) {
  // Vector loads in kernels assume the smaller of these alignments.
  constexpr std::uint64_t SmallestAlignment = 16,
                          LargestAlignment =
                              __scythe_local_accessor::__most_alignment;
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

void GroupContents::settleArguments() {
  for (Argument &Each : Arguments) {
    if (const Ref<DynamicParameter> Source = Each.Source) {
      const std::lock_guard Guard(Source->Lock);
      const unsigned Index = Each.Index;
      Each = Source->Current;
      Each.Index = Index;
    }
    if (Each.isUnplacedLocalMemory()) {
      const __scythe_local_accessor Core = {
          reserveLocalMemory(Each.LocalBytes,
                             __scythe_local_accessor::__most_alignment),
          newAccessorIdentity()};
      std::memcpy(Each.Value.data(), &Core, sizeof(Core));
    }
    if (Accessor Core; Each.Buffer) {
      std::memcpy(&Core, Each.Value.data(), sizeof(Core));
      require(Core);
    }
  }
}

// NOLINTNEXTLINE(*-member-init): the arena needs no initial value.
CommandGroup::CommandGroup(Object &Target, ContextImpl &Context,
                           DeviceImpl &Device)
    : Object(Kind::Group), Target(Target), Context(Context), Device(Device) {}

void CommandGroup::dependOn(const __scythe_events &Events) {
  for (const __scythe_event &Event :
       Array<__scythe_event>{Events.__first, Events.__count}) {
    if (!Event.__command || !static_cast<Command *>(Event.__command)->Device)
      continue;
    After.emplace_back(*static_cast<Command *>(Event.__command));
    if (Event.__queue &&
        (Followed.empty() || Followed.back().get() != Event.__queue))
      Followed.emplace_back(*static_cast<Timeline *>(Event.__queue));
  }
}

void CommandGroup::setType(NodeType Type) {
  if (Contents.Type != NodeType::empty)
    raise(errc::invalid, "a command group may hold only one kernel, copy or "
                         "host task; submit each on its own");
  Contents.Type = Type;
}

template <class T> void CommandGroup::setAction(NodeType Type, T &&Action) {
  setType(Type);
  Contents.Action.emplace<T>(std::forward<T>(Action));
}

KernelCommand &CommandGroup::setKernel(KernelIdImpl &Id, const Shape &Range) {
  setType(NodeType::kernel);
  Contents.Range = Range;
  return Contents.Action.emplace<KernelCommand>(Id, Arena);
}

void *CommandGroup::addStream(std::uint32_t Capacity) {
  using Log = __scythe::__stream_log;
  MemoryPool &Pool = Device.Memory;
  const std::size_t Size =
      sizeof(Log) + Capacity * sizeof(__scythe::__stream_record);
  const auto Allocate = [&](MemoryKind Kind) {
    const MemoryBlock Memory = Pool.require(Kind, Size, alignof(Log));
    return std::shared_ptr<char>(
        Memory.Data, [&Pool, Memory](char *) { Pool.release(Memory); });
  };
  const std::shared_ptr<char> OnHost = Allocate(MemoryKind::Host);
  std::shared_ptr<char> OnDevice = OnHost;
  if (!Device.Info.HasHostAllocations) {
    OnDevice = Allocate(MemoryKind::Device);
    Contents.FetchedLogs.push_back({OnHost.get(), OnDevice.get(), Size});
  }
  Log *Records = new (OnHost.get()) Log{Capacity, 0};
  Contents.Epilogues.emplace_back(
      [Records, OnHost, OnDevice](HostContext &) { printAndClear(*Records); });
  Contents.HasStream = true;
  return OnDevice.get();
}

/// Lays the host's kernel object out as the device does.
static void copyCaptures(const Binding &Kernel, const unsigned char *From,
                         std::size_t HostSize, unsigned char *To) {
  const KernelEntry &Entry = Kernel.Id.Entry;
  if (Kernel.HostOffsets.empty()) {
    std::memcpy(To, From, std::min<std::size_t>(HostSize, Entry.__object_size));
    return;
  }
  std::memset(To, 0, Entry.__object_size);
  for (std::size_t I = 0; I < Entry.__capture_count; ++I)
    std::memcpy(To + Entry.__captures[I].__offset, From + Kernel.HostOffsets[I],
                Entry.__captures[I].__size);
}

void CommandGroup::add(const __scythe_kernel_entry &Call) {
  const Binding &Kernel = bindingOf(Call);
  const KernelEntry &Entry = Kernel.Id.Entry;
  if (Call.__object_size < Entry.__object_size && Kernel.HostOffsets.empty() &&
      Entry.__param_count != 0)
    raise(errc::kernel_argument,
          Kernel.Id.describe() + " captures " +
              std::to_string(Call.__object_size) + " bytes on the host but " +
              std::to_string(Entry.__object_size) + " on the device");
  copyCaptures(Kernel, static_cast<const unsigned char *>(Call.__object),
               Call.__object_size,
               setKernel(Kernel.Id, checkedSize(*Call.__shape)).Object.data());
}

void CommandGroup::add(const __scythe_kernel_object_entry &Call) {
  auto &Kernel = implOf<KernelImpl>(Call.__kernel);
  const Shape &Range = checkedSize(*Call.__shape);
  if (Kernel.Native) {
    setAction(NodeType::kernel, NativeKernelCommand{Kernel});
    Contents.Range = Range;
  } else {
    using Launch = __scythe::__launch_kind;
    const KernelEntry &Entry = Kernel.Id->Entry;
    const Launch Given = Range.__dims == 0 ? Launch::__single_task
                         : Range.__groups == Shape::__any_groups
                             ? Launch::__range
                             : Launch::__nd_range;
    if (Entry.__kind != Given ||
        Entry.__dimensions != std::max<Word>(Range.__dims, 1))
      raise(errc::invalid,
            Kernel.Id->describe() + " was compiled for another kind of range");
    useBundle(*Kernel.Bundle);
    KernelCommand &Added = setKernel(*Kernel.Id, Range);
    std::memset(Added.Object.data(), 0, Added.Object.size());
    Added.NeedsArguments = true;
  }
}

static void checkPointer(const Region &Span) {
  if (!Span.Start && Span.size() != 0)
    raise(errc::invalid, "a copy or fill of " + std::to_string(Span.size()) +
                             " bytes was given a null pointer");
}

static Region rowsAt(const void *Start, const __scythe_window &Box) {
  const std::size_t Pitch = Box.__whole[1], Width = Box.__range[1];
  if (Width > Pitch)
    raise(errc::invalid, "a 2D copy or fill has a width of " +
                             std::to_string(Width) + ", but a pitch of only " +
                             std::to_string(Pitch));
  if (std::size_t Total = 0;
      __builtin_mul_overflow(Pitch, Box.__range[0], &Total) ||
      __builtin_mul_overflow(Total, Box.__element_size, &Total))
    raise(errc::invalid,
          "the size of a 2D copy or fill does not fit in a size_t");
  const Region Span =
      Region::of(static_cast<char *>(const_cast<void *>(Start)), Box);
  checkPointer(Span);
  return Span;
}

static bool hasOwnSize(const __scythe_operand &Given) {
  return Given.__accessor || Given.__box.__dims != 0;
}

/// A plain pointer's region gets its size later.
Operand CommandGroup::operandOf(const __scythe_operand &Given) {
  if (!Given.__accessor && hasOwnSize(Given))
    return {rowsAt(Given.__pointer, Given.__box)};
  if (!Given.__accessor)
    return {Region::contiguous(Given.__pointer, 0), Given.__is_device_global};
  Contents.require(*Given.__accessor);
  return {Region::of(nullptr, Given.__box), false, *Given.__accessor};
}

static void setSize(Operand &Pointer, std::size_t Size) {
  Pointer.Span.RowBytes = Size;
  checkPointer(Pointer.Span);
}

void CommandGroup::add(const __scythe_copy_entry &Copy) {
  Operand To = operandOf(Copy.__to), From = operandOf(Copy.__from);
  if (!hasOwnSize(Copy.__from))
    setSize(From, Copy.__to.__accessor ? To.Span.size() : Copy.__bytes);
  if (!hasOwnSize(Copy.__to))
    setSize(To, From.Span.size());
  if (To.Span.size() < From.Span.size())
    raise(errc::invalid, "a copy of " + std::to_string(From.Span.size()) +
                             " bytes has an accessor of only " +
                             std::to_string(To.Span.size()) +
                             " bytes as its destination");
  setAction(NodeType::memcpy, CopyCommand{To, From});
}

void CommandGroup::add(const __scythe_fill_entry &Fill) {
  Operand To = operandOf(Fill.__to);
  if (std::size_t Total = 0; !hasOwnSize(Fill.__to)) {
    if (__builtin_mul_overflow(Fill.__pattern_size, Fill.__count, &Total))
      raise(errc::invalid, "the size of a fill does not fit in a size_t");
    setSize(To, Total);
  }
  Bytes Pattern(Fill.__pattern_size, alignof(std::uint32_t), Arena);
  std::memcpy(Pattern.data(), Fill.__pattern, Pattern.size());
  setAction(Fill.__is_memset ? NodeType::memset : NodeType::memfill,
            FillCommand{To, std::move(Pattern)});
}

void CommandGroup::add(const __scythe_host_work_entry &Given) {
  using Entry = __scythe_host_work_entry;
  auto Work = std::make_shared<const Callback>(Given.__work);
  if (Given.__as == Entry::__epilogue)
    Contents.Epilogues.emplace_back(
        [Work](HostContext &) { (*Work)(nullptr); });
  else
    setAction(
        Given.__as == Entry::__native_command ? NodeType::native_command
                                              : NodeType::host_task,
        HostCommand{Given.__as, std::move(Work), Given.__file, Given.__line});
}

void CommandGroup::useBundle(BundleImpl &Bundle) {
  if (Bundle.Context.get() != &Context)
    raise(errc::invalid, "a kernel bundle was used by a queue of another "
                         "context");
  if (!Contents.Values.empty())
    raise(errc::invalid, "use_kernel_bundle cannot follow "
                         "set_specialization_constant in a command group");
  Contents.Bundle = Bundle;
}

Constants &CommandGroup::ownConstants() {
  if (Contents.Bundle)
    raise(errc::invalid, "a command group that uses a kernel bundle takes its "
                         "specialization constants from that bundle");
  return Contents.Values;
}

void CommandGroup::add(const __scythe_entry &Entry) {
  switch (Entry.__what) {
  case __scythe_entry::__kernel:
    return add(entryAs<__scythe_kernel_entry>(Entry));
  case __scythe_entry::__kernel_object:
    return add(entryAs<__scythe_kernel_object_entry>(Entry));
  case __scythe_entry::__copy:
    return add(entryAs<__scythe_copy_entry>(Entry));
  case __scythe_entry::__fill:
    return add(entryAs<__scythe_fill_entry>(Entry));
  case __scythe_entry::__host_work:
    return add(entryAs<__scythe_host_work_entry>(Entry));
  case __scythe_entry::__prefetch: {
    // The meaning of advice is each device's to define, and none defines any.
    const auto &Hint = entryAs<__scythe_prefetch_entry>(Entry);
    return setAction(
        Hint.__is_advice ? NodeType::memadvise : NodeType::prefetch,
        PrefetchStep{Hint.__start, Hint.__is_advice ? 0 : Hint.__bytes});
  }
  case __scythe_entry::__barrier:
    return setAction(
        NodeType::ext_oneapi_barrier,
        BarrierCommand{entryAs<__scythe_barrier_entry>(Entry).__follows_all});
  case __scythe_entry::__graph:
    return setAction(NodeType::subgraph,
                     GraphCommand{implOf<Object>(
                         entryAs<__scythe_graph_entry>(Entry).__executable)});
  case __scythe_entry::__requirement:
    return Contents.require(
        *entryAs<__scythe_requirement_entry>(Entry).__accessor);
  case __scythe_entry::__argument:
    Contents.Arguments.emplace_back(entryAs<__scythe_argument_entry>(Entry));
    return;
  case __scythe_entry::__constant: {
    const auto &Given = entryAs<__scythe_constant_entry>(Entry);
    return ownConstants().set(Given.__key, Given.__value, Given.__value_size);
  }
  case __scythe_entry::__bundle:
    return useBundle(
        implOf<BundleImpl>(entryAs<__scythe_bundle_entry>(Entry).__bundle));
  }
  raiseLaterRelease();
}

} // namespace scythe::runtime
