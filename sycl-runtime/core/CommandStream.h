//===- CommandStream.h - A stream with numbered commands --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Wraps a back end's Stream, and counts the commands that it has completed.
/// A native event after each command would slow launches down. So a command
/// gets its marker only when somebody waits for it, or when the next command
/// arrives and something still refers to it.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_COMMANDSTREAM_H
#define SCYTHE_SYCL_RUNTIME_CORE_COMMANDSTREAM_H

#include "Command.h"
#include "FaultTracker.h"
#include <deque>

namespace scythe::runtime {

class CommandStream {
public:
  /// Reports a failure of the driver. If \p Where is null, that ends the
  /// process.
  static void reportLoss(CommandStream *Where, const DeviceImpl &Device,
                         const Error &Cause);

  bool hasCompleted(std::uint64_t Number) const {
    return Completed.load(std::memory_order_acquire) >= Number;
  }
  bool isKnownIdle() const { return hasCompleted(Begun); }
  bool endsWith(const Command &Issued) const {
    return Issued.On == this && Issued.Number == Begun;
  }
  /// When it last went from idle to busy, as Timeline::Clock counts.
  std::uint64_t BusySince = 0;

  // These report the faults that kernels have recorded, here and on the streams
  // that this one has followed.
  /// Whether all is complete.
  bool poll();
  void finish();
  /// Notes that the commands up to \p Number are complete.
  void reach(std::uint64_t Number);

  /// A command that ends after all that the stream has; null if it is idle.
  Ref<Command> last();
  /// Gives the last command its marker, unless the lock is taken.
  bool tryToMarkLast();
  /// The events that a command here was told to depend on, if it is recent.
  std::vector<Ref<Command>> waitListOf(const Command &Issued);

  /// From now on the program may add work of its own, which waits must cover.
  Stream &expose();
  Stream &native() { return *Native; }

  DeviceImpl &Owner;

  /// Held to give the stream a command, by calling these in turn. No thread
  /// holds those of two streams. A native command may call the runtime under
  /// it.
  std::recursive_mutex Lock;
  void begin();
  /// \p Earlier is resolved, and its marker() has been asked for.
  void follow(Command &Earlier);
  /// Must follow begin(), even with no steps. The command is on the stream even
  /// if a step throws.
  void run(Command &Issued, Array<Step> Steps,
           Array<Ref<Command>> WaitList = {});
  /// The same, for one kernel that needs no workspace and is not timed.
  void launch(Command &Issued, const LoadedKernel &Code, Launch &Details);

private:
  friend class StreamPool;

  CommandStream(DeviceImpl &Owner, std::unique_ptr<Stream> Native,
                bool IsAdopted);

  void readClock();
  void markLast();
  void runStep(const Step &Work);
  void close(Command &Issued, Array<Ref<Command>> WaitList);
  void forgetWaitLists();
  void advanceTo(std::uint64_t Number);
  void collectFaults(std::uint64_t Number,
                     std::vector<StreamPosition> &Followed);
  void collectFault(FaultLog &Log);

  const bool IsAdopted;
  bool IsProfiled = false;
  std::uint64_t ClockOffset = 0;
  std::atomic<bool> IsExposed = false;
  /// Commands are counted before and after their steps go to the back end.
  std::atomic<std::uint64_t> Begun = 0, Submitted = 0, Completed = 0;

  // Lock guards these.
  std::unique_ptr<Stream> Native;
  FaultLog Faults{Owner};
  Workspace Space{Owner, Faults, Workspace::Use::InTurn};
  Ref<Command> Last;
  std::pair<const CommandStream *, std::uint64_t> LastFollowed;
  std::deque<std::pair<std::uint64_t, Ref<Command>>> WaitLists;
  bool IsActive = false;
  /// In the pool's list of active streams. The pool's lock guards it.
  std::size_t ActiveIndex = 0;

  FaultTracker Tracker;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_COMMANDSTREAM_H
