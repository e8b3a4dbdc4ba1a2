//===- Queue.cpp - Contexts, queues and command groups --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Binder.h"
#include "core/DirectLaunch.h"
#include "graph/ExecutableGraph.h"

using namespace scythe::runtime;

__scythe_status __scythe_context_create(__scythe_objects Devices,
                                        const __scythe_callback *Handler,
                                        __scythe_properties Options,
                                        Object **Result) noexcept {
  Callback Code(*Handler);
  return guarded([&] {
    if (Devices.__count == 0)
      raise(errc::invalid, "a context needs at least one device");
    auto Context = Ref<ContextImpl>::make();
    for (Object *Each : Array<Object *>{Devices.__first, Devices.__count}) {
      auto &Device = implOf<DeviceImpl>(Each);
      if (!Context->holds(Device))
        Context->Devices.push_back(&Device);
      if (Device.Platform != &Context->platform())
        raise(errc::invalid, "the devices of a context must share a platform");
    }
    Context->Handler = share(std::move(Code));
    Context->Options = Options;
    *Result = Context.leak();
  });
}

__scythe_status __scythe_queue_create(Object *Given, Object *Target,
                                      const __scythe_callback *Handler,
                                      __scythe_properties Options,
                                      Object **Result) noexcept {
  Callback Code(*Handler);
  return guarded([&] {
    auto &Device = implOf<DeviceImpl>(Target);
    ContextImpl &Context =
        Given ? implOf<ContextImpl>(Given) : *Device.Platform->DefaultContext;
    if (!Context.holds(Device))
      raise(errc::invalid,
            "the context given to a queue does not hold " + Device.describe());
    *Result = new QueueImpl(Context, Device, share(std::move(Code)), Options);
    if (DeviceImpl &Worker = Context.workerFor(Device); Worker.Info.LoadsAhead)
      std::call_once(Worker.HasQueue, [&] { loadFilesAhead(Worker); });
  });
}

bool scythe::runtime::answer(QueueImpl &Queue, Query &Q) {
  switch (Q.Id) {
  case named("backend"):
    return Q.give(Queue.Commands->Device.Backend.Id);
  case named("queue::context"):
    return Q.give(Queue.Context);
  case named("queue::device"):
    return Q.give(Queue.Commands->Device.Public);
  case named("queue::is_empty"):
    return Q.give(isIdle(*Queue.Commands));
  default:
    return answer(Queue.Options, Q);
  }
}

bool scythe::runtime::answer(CommandGroup &Group, Query &Q) {
  if (Q.Id == named("constants"))
    return Q.give(wordOf(Group.ownConstants().data()));
  return Q.Id == named("reduction_plan") &&
         answerReductionPlan(Group.Device, Q);
}

static CommandGroup &groupOf(Object *Group) {
  return *static_cast<CommandGroup *>(Group);
}

__scythe_status __scythe_group_begin(Object *Target, __scythe_group_room *Room,
                                     Object **Result) noexcept {
  static_assert(sizeof(CommandGroup) <= sizeof(Room->__bytes));
  return guarded([&] {
    checkedSize(*Room);
    if (implOf<Object>(Target).Is == Object::Kind::Graph) {
      auto &Owner = static_cast<Graph &>(*Target);
      *Result =
          new (Room->__bytes) CommandGroup(Owner, *Owner.Context, Owner.Device);
    } else {
      auto &Queue = static_cast<QueueImpl &>(*Target);
      *Result = new (Room->__bytes)
          CommandGroup(Queue, *Queue.Context, Queue.Commands->Device);
    }
  });
}

void __scythe_group_end(Object *Group) noexcept {
  if (isAbandoned())
    return;
  const RuntimeCall Inside;
  groupOf(Group).~CommandGroup();
}

__scythe_status __scythe_group_depend(Object *Group,
                                      __scythe_events Events) noexcept {
  return guarded([&] { groupOf(Group).dependOn(Events); });
}

__scythe_status __scythe_group_add(Object *Group,
                                   const __scythe_entry *Entry) noexcept {
  return guarded([&] { groupOf(Group).add(*Entry); });
}

__scythe_status
__scythe_group_reserve(Object *Group, const __scythe_window *Box,
                       Word Alignment,
                       __scythe_local_accessor *Result) noexcept {
  return guarded([&] {
    *Result = {
        groupOf(Group).Contents.reserveLocalMemory(byteSizeOf(*Box), Alignment),
        newAccessorIdentity()};
  });
}

Word __scythe_group_scratch(Object *Group, Word Size) noexcept {
  constexpr std::size_t Alignment = 256;
  std::size_t &Used = groupOf(Group).Contents.ScratchBytes;
  return std::exchange(Used,
                       roundUp(Used + std::max<Word>(Size, 1), Alignment));
}

__scythe_status __scythe_group_stream(Object *Group, Word Capacity,
                                      void **Result) noexcept {
  return guarded([&] { *Result = groupOf(Group).addStream(Capacity); });
}

static Ref<Command> run(CommandGroup &Group, QueueImpl &Queue) {
  Timeline &Commands = *Queue.Commands;
  for (const Ref<Timeline> &Earlier : Group.Followed)
    if (Earlier.get() != &Commands)
      Commands.Errors->follow(Earlier->Errors);
  const Array<Ref<Command>> After{Group.After.data(), Group.After.size()};
  if (const auto *Launch = std::get_if<GraphCommand>(&Group.Contents.Action)) {
    auto &Executable = static_cast<ExecutableGraph &>(*Launch->Executable);
    Executable.checkTarget(*Queue.Context, Commands.Device);
    return Executable.launch(Commands, After);
  }
  if (const auto *Kernel = std::get_if<KernelCommand>(&Group.Contents.Action);
      Kernel && After.empty() && !Kernel->NeedsArguments &&
      Group.Contents.hasOnlyItsAction())
    if (Ref<Command> Launched = tryToLaunchDirectly(
            Commands, *Kernel->Id, Kernel->Object.data(), Group.Contents.Range))
      return Launched;
  Request Work(Group.Arena);
  Group.Contents.settleArguments();
  bind(Group.Contents, Commands.Device, Work);
  // What a host task has captured must end with the task, not with the group.
  if (Work.blocksHost()) {
    Group.Contents.Epilogues.clear();
    if (std::holds_alternative<HostCommand>(Group.Contents.Action))
      Group.Contents.Action.emplace<std::monostate>();
  }
  return submit(Commands, Work, After);
}

static __scythe_event eventOf(Ref<Command> Submitted, QueueImpl &Queue) {
  return {Submitted.leak(), Ref(Queue.Commands).leak()};
}

static __scythe_event submit(CommandGroup &Group, QueueImpl &Queue) {
  Ref<Command> Recorded = Graph::record(Queue, Group);
  return eventOf(Recorded ? std::move(Recorded) : run(Group, Queue), Queue);
}

/// A kernel whose object can be passed as the host has it needs no group.
static Ref<Command> tryToLaunchInPlace(Timeline &Commands,
                                       const __scythe_entry &Entry) {
  if (Entry.__what != __scythe_entry::__kernel)
    return {};
  const auto &Call = entryAs<__scythe_kernel_entry>(Entry);
  const Binding &Kernel = bindingOf(Call);
  const KernelEntry &Wanted = Kernel.Id.Entry;
  if (!Kernel.HostOffsets.empty() ||
      Call.__object_size < Wanted.__object_size ||
      (reinterpret_cast<Word>(Call.__object) & (Wanted.__object_align - 1)))
    return {};
  return tryToLaunchDirectly(Commands, Kernel.Id, Call.__object,
                             checkedSize(*Call.__shape));
}

__scythe_status __scythe_group_submit(Object *Given, Object *Fallback,
                                      __scythe_event *Result) noexcept {
  return guarded([&] {
    CommandGroup &Group = groupOf(Given);
    try {
      *Result = submit(Group, static_cast<QueueImpl &>(Group.Target));
    } catch (const Failure &) {
      auto *Second = static_cast<QueueImpl *>(Fallback);
      if (!Second ||
          (Group.Contents.HasStream &&
           Second->Commands->Device.Platform != Group.Device.Platform))
        throw;
      *Result = submit(Group, *Second);
    }
  });
}

__scythe_status __scythe_queue_submit(Object *Target, __scythe_events After,
                                      const __scythe_entry *Entry,
                                      __scythe_event *Result) noexcept {
  return guarded([&] {
    auto &Queue = implOf<QueueImpl>(Target);
    if (After.__count == 0)
      if (Ref<Command> Launched = tryToLaunchInPlace(*Queue.Commands, *Entry)) {
        *Result = eventOf(std::move(Launched), Queue);
        return;
      }
    CommandGroup Group(Queue, *Queue.Context, Queue.Commands->Device);
    Group.dependOn(After);
    Group.add(*Entry);
    *Result = submit(Group, Queue);
  });
}
