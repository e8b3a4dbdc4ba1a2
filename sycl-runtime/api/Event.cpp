//===- Event.cpp - The event class ----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Scheduler.h"

using namespace scythe::runtime;

static const Profile &profileOf(const sycl::event &Event) {
  const Dependency Awaited = dependencyOf(Event);
  if (!Awaited.Deferred || !Awaited.Deferred->Times)
    raise(errc::invalid, "an event has times only if its queue has "
                         "property::queue::enable_profiling");
  return *Awaited.Deferred->Times;
}

/// When a command started and ended, on the host's steady clock.
static std::pair<std::uint64_t, std::uint64_t>
intervalOf(const sycl::event &Event) {
  const Profile &Times = profileOf(Event);
  Event.wait();
  if (!Times.End)
    return {Times.Started, Times.Ended};
  const Lane &Stream = timelineOf(Event)->Stream;
  try {
    const std::uint64_t Start = Stream.hostTimeOf(*Times.Start);
    const std::uint64_t End = std::max(Start, Stream.hostTimeOf(*Times.End));
    // The two clocks drift apart, but a duration must not change with that.
    const std::uint64_t Drift =
        Times.Submitted - std::min(Start, Times.Submitted);
    return {Start + Drift, End + Drift};
  } catch (const Error &Cause) {
    throw translate(Cause,
                    "cannot time a command on " + Stream.Owner.describe());
  }
}

static std::uint64_t newPosition() {
  static std::atomic<std::uint64_t> Last = 0;
  return Last.fetch_add(1, std::memory_order_relaxed) + 1;
}

static void throwAsynchronous(const sycl::event &Event) {
  if (Timeline *Queue = timelineOf(Event))
    Queue->Errors->deliverWithFollowed();
}

namespace sycl {

// Two default events differ, as any two objects of their own do.
event::event() noexcept : __position(newPosition()) {}

backend event::get_backend() const noexcept {
  if (const Timeline *Queue = timelineOf(*this))
    return Queue->Stream.Owner.Platform->Backend.Id;
  return device().get_backend();
}

std::vector<event> event::get_wait_list() const {
  const Dependency Self = dependencyOf(*this);
  return Self.Deferred ? waitListOf(*Self.Deferred) : std::vector<event>();
}

void event::wait() const { scythe::runtime::wait(dependencyOf(*this)); }

void event::wait_and_throw() const {
  wait();
  throwAsynchronous(*this);
}

void event::wait(const std::vector<event> &Events) {
  for (const event &Event : Events)
    Event.wait();
}

void event::wait_and_throw(const std::vector<event> &Events) {
  wait(Events);
  for (const event &Event : Events)
    throwAsynchronous(Event);
}

SCYTHE_INFO(event, command_execution_status, statusOf(dependencyOf(*this)))

#define PROFILING_INFO(Name, Value)                                            \
  template <>                                                                  \
  __attribute__((visibility("default"))) std::uint64_t                         \
  event::get_profiling_info<info::event_profiling::Name>() const {             \
    return Value;                                                              \
  }
PROFILING_INFO(command_submit, profileOf(*this).Submitted)
PROFILING_INFO(command_start, intervalOf(*this).first)
PROFILING_INFO(command_end, intervalOf(*this).second)

} // namespace sycl
