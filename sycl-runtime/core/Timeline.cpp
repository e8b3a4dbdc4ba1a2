//===- Timeline.cpp - The commands of one queue ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Timeline.h"

namespace scythe::runtime {

Timeline::Timeline(DeviceImpl &Device, const Properties &Options,
                   AsyncHandler Handler, std::unique_ptr<Stream> Native)
    : Object(Kind::Timeline), Device(Device),
      IsInOrder(Options.has(PropertyId::__in_order)),
      IsProfiled(Options.has(PropertyId::__enable_profiling)),
      Errors(std::make_shared<AsyncErrors>(std::move(Handler))),
      HasOneLane(IsInOrder || Native) {
  Lanes[0] = Native ? &Lane::adopt(Device, std::move(Native), *Errors)
                    : &Lane::acquire(Device, IsProfiled, *Errors);
}

Timeline::~Timeline() {
  for (Lane *Each : lanes())
    Each->release();
}

Timeline &Timeline::forTransfers(DeviceImpl &Device) {
  const std::lock_guard Guard(Device.TransfersLock);
  if (!Device.Transfers)
    Device.Transfers = new Timeline(Device, {}, nullptr);
  return *Device.Transfers;
}

Stream &Timeline::expose() {
  HasOneLane = true;
  return Lanes[0]->expose();
}

Lane *Timeline::findIdleLane() {
  const Array<Lane *> Own = lanes();
  for (Lane *Each : Own)
    if (Each->isKnownIdle())
      return Each;
  // Asking a driver costs about as much as a launch.
  if (Device.Info.UsesHostMemory || Own.size() == MostLanes)
    for (std::size_t Tries = 0; Tries < Own.size(); ++Tries)
      if (Lane *Next = Own[Cursor++ % Own.size()]; Next->poll())
        return Next;
  if (Own.size() == MostLanes)
    return nullptr;
  Lanes[Own.size()] = &Lane::acquire(Device, IsProfiled, *Errors);
  return Lanes[LaneCount++];
}

/// They take turns, but for the one that is likeliest to hold a long command.
Lane &Timeline::shareBusyLane() {
  const Lane *Longest =
      *std::min_element(Lanes, Lanes + MostLanes, [](Lane *A, Lane *B) {
        return A->BusySince < B->BusySince;
      });
  if (Lanes[++Cursor % MostLanes] == Longest)
    ++Cursor;
  return *Lanes[Cursor % MostLanes];
}

Lane &Timeline::chooseLane(const DependencySet &Before) {
  if (HasOneLane)
    return *Lanes[0];
  for (const Ref<Command> &Earlier : Before)
    for (Lane *Each : lanes())
      if (Each->endsWith(*Earlier))
        return *Each;
  Lane *Idle = findIdleLane();
  if (!Idle)
    return shareBusyLane();
  Idle->BusySince = ++Clock;
  return *Idle;
}

} // namespace scythe::runtime
