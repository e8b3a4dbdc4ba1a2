//===- Timeline.cpp - The commands of one queue ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Timeline.h"
#include "StreamPool.h"

namespace scythe::runtime {

Timeline::Timeline(DeviceImpl &Device, const Properties &Options,
                   AsyncHandler Handler, std::unique_ptr<Stream> Native)
    : Object(Kind::Timeline), Device(Device),
      IsInOrder(Options.has(PropertyId::__in_order)),
      IsProfiled(Options.has(PropertyId::__enable_profiling)),
      Errors(std::make_shared<AsyncErrors>(std::move(Handler))),
      HasOneStream(IsInOrder || Native) {
  Streams[0] =
      Native ? &immortal<StreamPool>().adopt(Device, std::move(Native), *Errors)
             : &immortal<StreamPool>().acquire(Device, IsProfiled, *Errors);
}

Timeline::~Timeline() {
  for (CommandStream *Each : streams())
    immortal<StreamPool>().release(*Each);
}

Timeline &Timeline::forTransfers(DeviceImpl &Device) {
  const std::lock_guard Guard(Device.TransfersLock);
  if (!Device.Transfers)
    Device.Transfers = new Timeline(Device, {}, nullptr);
  return *Device.Transfers;
}

Stream &Timeline::expose() {
  HasOneStream = true;
  return Streams[0]->expose();
}

CommandStream *Timeline::findIdleStream() {
  const Array<CommandStream *> Own = streams();
  for (CommandStream *Each : Own)
    if (Each->isKnownIdle())
      return Each;
  // Asking a driver costs about as much as a launch.
  if (Device.Info.UsesHostMemory || Own.size() == MostStreams)
    for (std::size_t Tries = 0; Tries < Own.size(); ++Tries)
      if (CommandStream *Next = Own[Cursor++ % Own.size()]; Next->poll())
        return Next;
  if (Own.size() == MostStreams)
    return nullptr;
  Streams[Own.size()] =
      &immortal<StreamPool>().acquire(Device, IsProfiled, *Errors);
  return Streams[StreamCount++];
}

/// Goes round the streams, but skips the one that has been busy for longest.
CommandStream &Timeline::shareBusyStream() {
  const CommandStream *Longest = *std::min_element(
      Streams, Streams + MostStreams, [](CommandStream *A, CommandStream *B) {
        return A->BusySince < B->BusySince;
      });
  if (Streams[++Cursor % MostStreams] == Longest)
    ++Cursor;
  return *Streams[Cursor % MostStreams];
}

CommandStream &Timeline::chooseStream(const DependencySet &Before) {
  if (HasOneStream)
    return *Streams[0];
  for (const Ref<Command> &Earlier : Before)
    for (CommandStream *Each : streams())
      if (Each->endsWith(*Earlier))
        return *Each;
  CommandStream *Idle = findIdleStream();
  if (!Idle)
    return shareBusyStream();
  Idle->BusySince = ++Clock;
  return *Idle;
}

} // namespace scythe::runtime
