//===- EventPool.cpp - Driver events and their times ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "EventPool.h"
#include "GPUDevice.h"

namespace scythe::runtime::gpu {

GPUMarker::GPUMarker(GPUDevice &Owner, StreamHandle Stream, bool Timed,
                     std::shared_ptr<GPUMarker> Epoch)
    : Owner(Owner), Timed(Timed), Event(Owner.Events.take(Timed)),
      Epoch(std::move(Epoch)) {
  const Result Code = Owner.Calls.recordEvent(Event, Stream);
  if (Code != Success)
    Owner.Events.giveBack(Event, Timed);
  Owner.Calls.check(Code, "record an event");
}

GPUMarker::~GPUMarker() {
  if (!IsAdopted)
    Owner.Events.giveBack(Event, Timed);
}

bool GPUMarker::reached() {
  return Owner.isComplete(Owner.enter().queryEvent(Event), "query an event",
                          [&] { wait(); });
}

void GPUMarker::wait() {
  Owner.Calls.check(Owner.enter().waitForEvent(Event), "wait for an event");
}

std::uint64_t GPUMarker::nanoseconds() {
  if (!Epoch)
    return KnownTime;
  float Elapsed = 0;
  Owner.Calls.check(
      Owner.enter().getMilliseconds(&Elapsed, Epoch->Event, Event),
      "read an event's time");
  return Epoch->KnownTime + static_cast<std::int64_t>(Elapsed * 1e6);
}

EventHandle EventPool::take(bool Timed) {
  {
    const std::lock_guard Guard(SpareLock);
    if (SpareCount[Timed])
      return Spare[Timed][--SpareCount[Timed]];
  }
  EventHandle Event = nullptr;
  Owner.Calls.check(Owner.Calls.createEvent(&Event, Timed ? 0 : UntimedEvent),
                    "create an event");
  return Event;
}

void EventPool::giveBack(EventHandle Event, bool Timed) noexcept {
  {
    const std::lock_guard Guard(SpareLock);
    if (SpareCount[Timed] < Spare[Timed].size()) {
      Spare[Timed][SpareCount[Timed]++] = Event;
      return;
    }
  }
  if (Owner.makeCurrent() == Success)
    Owner.Calls.destroyEvent(Event);
}

std::shared_ptr<GPUMarker> EventPool::recentEpoch() {
  const std::lock_guard Guard(EpochLock);
  const auto Now = std::chrono::steady_clock::now();
  if (Epoch && Now < EpochExpiry)
    return Epoch;
  if (!IdleStream)
    Owner.Calls.check(Owner.Calls.createStream(&IdleStream, NonBlockingStream),
                      "create a stream");
  auto Next =
      std::make_shared<GPUMarker>(Owner, IdleStream, /*Timed=*/true, Epoch);
  Next->wait();
  Next->KnownTime = Next->nanoseconds();
  Next->Epoch = nullptr;
  EpochExpiry = Now + std::chrono::seconds(1);
  return Epoch = std::move(Next);
}

} // namespace scythe::runtime::gpu
