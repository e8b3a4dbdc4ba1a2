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

#include "AsyncErrors.h"
#include "Command.h"
#include "Steps.h"
#include <deque>

namespace scythe::runtime {

class CommandStream {
public:
  /// Failures go to \p Errors until release().
  static CommandStream &acquire(DeviceImpl &Owner, bool Profiled,
                                AsyncErrors &Errors);
  /// The same, for a stream that the program has made.
  static CommandStream &adopt(DeviceImpl &Owner, std::unique_ptr<Stream> Native,
                              AsyncErrors &Errors);
  void release();

  /// Waits for what has been given to the devices that \p Counts picks.
  static void finishAll(const std::function<bool(const DeviceImpl &)> &Counts);
  /// Calls no driver, and waits for no lock.
  static bool areAllIdle();
  /// \p Where may be null.
  static void reportLoss(CommandStream *Where, const DeviceImpl &Device,
                         const Error &Cause);

  bool hasCompleted(std::uint64_t Number) const {
    return Completed.load(std::memory_order_acquire) >= Number;
  }
  bool isKnownIdle() const { return hasCompleted(Begun); }
  bool endsWith(const Command &Issued) const {
    return Issued.On == this && Issued.Number == Begun;
  }
  /// When it last went from idle to busy, on a clock of its queue's.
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
  /// That a command here comes after one of another stream.
  struct Link {
    std::uint64_t Here, There;
  };

  CommandStream(DeviceImpl &Owner, std::unique_ptr<Stream> Native,
                bool IsAdopted);

  void readClock();
  void activate();
  void deactivateIfIdle();
  void markLast();
  void runStep(const Step &Work);
  void close(Command &Issued, Array<Ref<Command>> WaitList);
  void forgetWaitLists();
  void advanceTo(std::uint64_t Number);
  void collectFaults(
      std::uint64_t Number,
      std::vector<std::pair<CommandStream *, std::uint64_t>> &Followed);
  void collectFault(FaultLog &Log);
  void report(Failure Problem);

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
  /// In the list of active streams, whose lock guards it.
  std::size_t ActiveIndex = 0;

  /// Whether a wait must look for faults.
  std::atomic<bool> MayFault = false;
  /// Guards the rest. Waits take it, so it is never held for long.
  std::mutex FaultLock;
  AsyncErrors *Errors = nullptr;
  /// Only streams that may fault.
  std::map<CommandStream *, Link> Upstream;
  /// Native graphs that may be running, with their last command.
  std::map<std::shared_ptr<CapturedGraph>, std::uint64_t> Graphs;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_COMMANDSTREAM_H
