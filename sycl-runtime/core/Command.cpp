//===- Command.cpp - What an event stands for -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Command.h"
#include "Scheduler.h"
#include <chrono>
#include <thread>

namespace scythe::runtime {

std::uint64_t nanosecondsNow() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

Command::Command(DeviceImpl *Device) : Object(Kind::Command), Device(Device) {}
Command::~Command() { delete Point.load(std::memory_order_relaxed); }

Ref<Command> Command::resolved(DeviceImpl *Device,
                               std::unique_ptr<Marker> Point) {
  auto Result = Ref<Command>::make(Device);
  Result->Point.store(Point.release(), std::memory_order_relaxed);
  Result->IsResolved.store(true, std::memory_order_relaxed);
  return Result;
}

bool Command::isKnownComplete() const {
  return isResolved() &&
         (On ? On->hasCompleted(Number) : !Point || HasReachedPoint);
}

Marker *Command::marker() {
  // A thread that holds the stream's lock may keep it for long, but it marks
  // this command first.
  while (!isKnownComplete()) {
    if (Marker *Made = Point.load(std::memory_order_acquire))
      return Made;
    if (!On->tryToMarkLast())
      std::this_thread::yield();
  }
  return nullptr;
}

void Command::noteCompletion() {
  if (On)
    On->reach(Number);
  else
    HasReachedPoint = true;
}

bool Command::poll() {
  try {
    if (Marker *After = marker(); After && !After->reached())
      return false;
  } catch (const Error &Cause) {
    CommandStream::reportLoss(On, *Device, Cause);
  }
  noteCompletion();
  return true;
}

void Command::waitForDevice() {
  try {
    Marker *After = marker();
    if (!After)
      return;
    const WaitClock::Waiting Timed(Device->Waits);
    After->wait();
  } catch (const Error &Cause) {
    CommandStream::reportLoss(On, *Device, Cause);
  }
  noteCompletion();
}

void DependencySet::add(Command &Earlier) {
  if (Earlier.isKnownComplete() ||
      (!Commands.empty() && Commands.back().get() == &Earlier))
    return;
  Commands.emplace_back(Earlier);
  // The readers of a buffer that nobody writes would pile up.
  if (Commands.size() >= NextSweep)
    compact();
}

void DependencySet::compact() {
  const auto OnStreams =
      std::partition(Commands.begin(), Commands.end(), [](const auto &Each) {
        return !Each->isResolved() || !Each->On;
      });
  std::sort(OnStreams, Commands.end(), [](const auto &A, const auto &B) {
    return std::tie(A->On, B->Number) < std::tie(B->On, A->Number);
  });
  auto End =
      std::unique(OnStreams, Commands.end(),
                  [](const auto &A, const auto &B) { return A->On == B->On; });
  End = std::remove_if(Commands.begin(), End, [](const auto &Each) {
    return Each->isKnownComplete();
  });
  Commands.erase(End, Commands.end());
  NextSweep = std::max(FirstSweep, 2 * Commands.size());
}

} // namespace scythe::runtime
