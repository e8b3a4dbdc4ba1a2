//===- Binder.cpp - From a command group to steps -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Binder.h"
#include "BindAction.h"
#include "sycl/detail/stream_records.hpp"

namespace scythe::runtime {

Access *BindContext::find(const Accessor &Core) const {
  const auto Found = std::partition_point(
      Group.Required.begin(), Group.Required.end(),
      [&](const auto &Each) { return Each.Core.__identity < Core.__identity; });
  if (Found == Group.Required.end() ||
      Found->Core.__identity != Core.__identity)
    return nullptr;
  return &Work.Accesses[Found - Group.Required.begin()];
}

char *addressOf(const Access &Use, const Accessor &Core) {
  return (Use.ReadsSource ? const_cast<char *>(Use.Memory->source())
                          : Use.Memory->addressAt(Use.Where)) +
         offsetOf(Core);
}

void BindContext::prepend(Step First) const {
  std::pmr::vector<Step> Steps(&Work.Arena);
  Steps.push_back(std::move(First));
  for (Step &Each : Work.Steps)
    Steps.push_back(std::move(Each));
  Work.Steps.swap(Steps);
}

static Place placeFor(const BindContext &Bound, const Accessor &Core) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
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

static void addAccesses(const BindContext &Bound) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
  const bool MayReadSource =
      !IsReplayed && !std::holds_alternative<HostCommand>(Group.Action);
  Work.Accesses.reserve(Group.Required.size());
  for (const GroupContents::Requirement &Each : Group.Required) {
    Access &Use = Work.Accesses.emplace_back(accessOf(Each.Core));
    Use.Where = placeFor(Bound, Each.Core);
    Use.Memory->addressAt(Use.Where);
    Use.ReadsSource =
        MayReadSource && !Use.Where && Use.Memory->isSourceUntouched();
  }
}

/// The program may use such a buffer's host memory whenever the mutex is free,
/// so a device has the data only for the length of a command.
static void guardByMutexes(const BindContext &Bound) {
  const auto &[Group, Device, Work, IsReplayed] = Bound;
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
    Bound.prepend(CopyStep{OnDevice, OnHost, CopyStep::BufferToDevice});
    if (Use.Writes)
      Work.Steps.emplace_back(
          CopyStep{OnHost, OnDevice, CopyStep::BufferToHost});
    Use.Where = nullptr;
  }
  std::sort(Work.Mutexes.begin(), Work.Mutexes.end());
  Work.Mutexes.erase(std::unique(Work.Mutexes.begin(), Work.Mutexes.end()),
                     Work.Mutexes.end());
}

static void fetchLogs(const BindContext &Bound) {
  if (Bound.Work.Steps.empty())
    return;
  for (const auto &[OnHost, OnDevice, Size] : Bound.Group.FetchedLogs) {
    constexpr std::size_t Head = sizeof(__scythe::__stream_log);
    Bound.prepend(CopyStep{Region::contiguous(OnDevice, Head),
                           Region::contiguous(OnHost, Head)});
    Bound.Work.Steps.emplace_back(CopyStep{Region::contiguous(OnHost, Size),
                                           Region::contiguous(OnDevice, Size)});
  }
}

static void bindAction(const BindContext &Bound, const PrefetchStep &Hint) {
  if (Hint.Size != 0)
    Bound.Work.Steps.emplace_back(Hint);
}

static void bindAction(const BindContext &Bound,
                       const BarrierCommand &Barrier) {
  Bound.Work.FollowsAll = Barrier.FollowsAll;
  Bound.Work.PrecedesAll = true;
}

static void bindAction(const BindContext &, std::monostate) {}
static void bindAction(const BindContext &, const GraphCommand &) {}

void bind(const GroupContents &Group, DeviceImpl &Device, Request &Work,
          bool IsReplayed) {
  const BindContext Bound{Group, Device, Work, IsReplayed};
  if (!Group.Required.empty())
    addAccesses(Bound);
  std::visit([&](const auto &Action) { bindAction(Bound, Action); },
             Group.Action);
  if (!Group.Required.empty())
    guardByMutexes(Bound);
  fetchLogs(Bound);
  for (const HostWork &Epilogue : Group.Epilogues)
    Work.OnHost.push_back(Epilogue);
}

} // namespace scythe::runtime
