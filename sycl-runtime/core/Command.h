//===- Command.h - What an event stands for ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A command is resolved when a device has it, or when its work on the host is
/// done. Until then it owns the commands that wait for it. It drops them when
/// it is resolved, so no chain is ever freed by recursion.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_COMMAND_H
#define SCYTHE_SYCL_RUNTIME_CORE_COMMAND_H

#include "Devices.h"
#include <condition_variable>
#include <list>
#include <memory_resource>

namespace scythe::runtime {

class CommandStream;
struct Command;
struct Payload;

/// The host's steady clock.
std::uint64_t nanosecondsNow();

/// The times of a command, for a queue with profiling.
struct Profile {
  std::uint64_t Submitted = nanosecondsNow();
  /// For work on the host.
  std::uint64_t Started = 0, Ended = 0;
  /// For work on a device, with what turns their times into the host's.
  std::unique_ptr<Marker> Start, End;
  std::uint64_t ClockOffset = 0;
  /// The first part of a graph whose last part this is.
  Ref<Command> Opening;
};

struct Command final : Object {
  /// \p Device is null if no queue has the command.
  explicit Command(DeviceImpl *Device);
  ~Command() override;

  /// One that is complete once \p Point is reached, or at once.
  static Ref<Command> resolved(DeviceImpl *Device,
                               std::unique_ptr<Marker> Point = nullptr);

  bool isResolved() const { return IsResolved.load(std::memory_order_acquire); }
  /// Asks no driver, so it may say false for work that is complete.
  bool isKnownComplete() const;

  // These are for a resolved command. They also report the faults of its
  // kernel, and of those before it.
  bool poll();
  void waitForDevice();
  /// A point right after the command; null if that is known to be complete.
  Marker *marker();

  DeviceImpl *const Device;
  std::unique_ptr<Profile> Times;
  /// The node of a graph that was recorded in place of running the command.
  Ref<Object> Recorded;
  std::atomic<bool> HasStarted = false, IsResolved = false;

  /// Set before it is resolved, if a device was given it.
  CommandStream *On = nullptr;
  std::uint64_t Number = 0;
  /// Owned. Few commands get one: see CommandStream.h.
  std::atomic<Marker *> Point = nullptr;

  // The scheduler's lock guards the rest.
  /// For one that is held back.
  std::unique_ptr<Payload> Work;
  std::vector<Ref<Command>> Successors;
  std::unique_ptr<std::condition_variable> Watchers;

private:
  void noteCompletion();

  /// For one that is on no stream.
  std::atomic<bool> HasReachedPoint = false;
};

/// Commands to wait for, without most of those that are implied or complete.
class DependencySet {
public:
  DependencySet() = default;
  explicit DependencySet(std::pmr::memory_resource &Arena) : Commands(&Arena) {}

  void add(Command &Earlier);
  void add(const Ref<Command> &Earlier) {
    if (Earlier)
      add(*Earlier);
  }
  void add(const DependencySet &Others) {
    for (const Ref<Command> &Earlier : Others)
      add(*Earlier);
  }
  /// Keeps only the last command of each stream.
  void compact();
  void clear() {
    Commands.clear();
    NextSweep = FirstSweep;
  }

  bool empty() const { return Commands.empty(); }
  const Ref<Command> *begin() const { return Commands.data(); }
  const Ref<Command> *end() const { return begin() + Commands.size(); }

private:
  static constexpr std::size_t FirstSweep = 16;

  std::pmr::vector<Ref<Command>> Commands;
  std::size_t NextSweep = FirstSweep;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_COMMAND_H
