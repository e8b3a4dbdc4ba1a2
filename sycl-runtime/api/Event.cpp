//===- Event.cpp - Events -------------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Queue.h"
#include "core/Scheduler.h"
#include "sycl/info.hpp"

using namespace scythe::runtime;

static Command &running(Command &Event) {
  if (Event.Recorded)
    raise(errc::invalid,
          "an event that a graph has recorded stands for no work "
          "that is running; use the event of the graph's launch");
  return Event;
}

static const Profile &profileOf(Command &Event) {
  if (!running(Event).Times)
    raise(errc::invalid, "an event has times only if its queue has "
                         "property::queue::enable_profiling");
  return *Event.Times;
}

/// The part of a graph that runs first, or else the command itself.
static Command &openingOf(Command &Event) {
  const Profile &Times = profileOf(Event);
  return Times.Opening ? *Times.Opening : Event;
}

/// When a command started and ended, on the host's steady clock.
static std::pair<std::uint64_t, std::uint64_t> intervalOf(Command &Event) {
  const Profile &Times = profileOf(Event);
  wait(Event);
  if (!Times.End)
    return {Times.Started, Times.Ended};
  try {
    const std::uint64_t Start = Times.Start->nanoseconds() + Times.ClockOffset;
    const std::uint64_t End =
        std::max(Start, Times.End->nanoseconds() + Times.ClockOffset);
    // The two clocks drift apart, but a duration must not change with that.
    const std::uint64_t Drift =
        Times.Submitted - std::min(Start, Times.Submitted);
    return {Start + Drift, End + Drift};
  } catch (const Error &Cause) {
    throw translate(Cause,
                    "cannot time a command on " + Event.Device->describe());
  }
}

static sycl::info::event_command_status statusOf(Command &Event) {
  using Status = sycl::info::event_command_status;
  if (!running(Event).isResolved())
    return Event.HasStarted ? Status::running : Status::submitted;
  return Event.poll() ? Status::complete : Status::running;
}

bool scythe::runtime::answer(Command &Event, Query &Q) {
  switch (Q.Id) {
  case named("backend"):
    return Q.give((Event.Device ? *Event.Device : defaultDevice()).Backend.Id);
  case named("event::wait_list"):
    return Q.give(waitListOf(Event));
  case named("event::command_execution_status"):
    return Q.give(statusOf(Event));
  case named("event_profiling::command_submit"):
    return Q.give(profileOf(openingOf(Event)).Submitted);
  case named("event_profiling::command_start"):
    return Q.give(intervalOf(openingOf(Event)).first);
  case named("event_profiling::command_end"):
    return Q.give(std::max(intervalOf(Event).second,
                           intervalOf(openingOf(Event)).second));
  default:
    return false;
  }
}

Object *__scythe_event_create() noexcept {
  return Command::resolved(nullptr).leak();
}

__scythe_status __scythe_wait(Object *Awaited) noexcept {
  // A static destructor that waits must not turn the exit into an abort.
  if (!Awaited || (isAbandoned() && isThreadEnding()))
    return nullptr;
  return guarded([&] {
    if (Awaited->Is == Object::Kind::Command)
      return wait(running(static_cast<Command &>(*Awaited)));
    Timeline &Commands = *static_cast<QueueImpl &>(*Awaited).Commands;
    if (Commands.Recorder)
      raise(errc::invalid,
            "a queue cannot be waited for while it is recording to a graph");
    wait(Commands);
  });
}

__scythe_status __scythe_throw_asynchronous(Object *Queue) noexcept {
  if (isAbandoned() && isThreadEnding())
    return nullptr;
  return guarded([&] {
    if (implOf<Object>(Queue).Is == Object::Kind::Queue)
      static_cast<QueueImpl &>(*Queue).deliverErrors();
    else
      static_cast<Timeline &>(*Queue).Errors->deliverWithFollowed();
  });
}
