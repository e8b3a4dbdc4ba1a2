//===- CommandStream.cpp - A stream with numbered commands ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CommandStream.h"
#include "Process.h"
#include "Trace.h"
#include <cassert>

namespace scythe::runtime {

namespace {

struct StreamPool {
  enum class Sort { Plain, Profiled, Adopted };

  CommandStream *takeIdle(DeviceImpl &Owner, Sort Wanted);

  /// Taken after a stream's own lock.
  std::mutex Lock;
  /// Those that no queue has, the oldest first.
  std::map<std::pair<DeviceImpl *, Sort>, std::deque<CommandStream *>> Released;
  /// Those that may have work, so that waiting for all skips the others.
  std::vector<CommandStream *> Active;
};

} // namespace

CommandStream *StreamPool::takeIdle(DeviceImpl &Owner, Sort Wanted) {
  std::unique_lock Guard(Lock);
  std::deque<CommandStream *> &Candidates = Released[{&Owner, Wanted}];
  if (Candidates.empty())
    return nullptr;
  CommandStream *Oldest = Candidates.front();
  Candidates.pop_front();
  Guard.unlock();
  if (Oldest->poll())
    return Oldest;
  Guard.lock();
  Candidates.push_back(Oldest);
  return nullptr;
}

CommandStream::CommandStream(DeviceImpl &Owner, std::unique_ptr<Stream> Native,
                             bool IsAdopted)
    : Owner(Owner), IsAdopted(IsAdopted), Native(std::move(Native)) {}

void CommandStream::readClock() {
  const std::uint64_t Before = nanosecondsNow();
  const std::unique_ptr<Marker> Now = Native->mark(/*Timed=*/true);
  Now->wait();
  ClockOffset = Before - Now->nanoseconds();
  IsProfiled = true;
}

CommandStream &CommandStream::acquire(DeviceImpl &Owner, bool Profiled,
                                      AsyncErrors &Errors) {
  Profiled |= Trace::start();
  CommandStream *Found = immortal<StreamPool>().takeIdle(
      Owner, Profiled ? StreamPool::Sort::Profiled : StreamPool::Sort::Plain);
  try {
    if (!Found) {
      std::unique_ptr<CommandStream> Created(
          new CommandStream(Owner, Owner.use().createStream(Profiled), false));
      if (Profiled)
        Created->readClock();
      Found = Created.release();
      // By now the driver has registered its own exit handlers.
      std::call_once(Owner.HasStream, finishWorkAtExit);
    }
  } catch (const Error &Cause) {
    throw translate(Cause, "cannot create a queue on " + Owner.describe());
  }
  const std::lock_guard Guard(Found->FaultLock);
  Found->Errors = &Errors;
  return *Found;
}

CommandStream &CommandStream::adopt(DeviceImpl &Owner,
                                    std::unique_ptr<Stream> Native,
                                    AsyncErrors &Errors) {
  std::call_once(Owner.HasStream, finishWorkAtExit);
  CommandStream *Found =
      immortal<StreamPool>().takeIdle(Owner, StreamPool::Sort::Adopted);
  if (!Found)
    Found = new CommandStream(Owner, nullptr, /*IsAdopted=*/true);
  const std::lock_guard Guard(Found->Lock);
  Found->Native = std::move(Native);
  Found->IsExposed = true;
  const std::lock_guard FaultGuard(Found->FaultLock);
  Found->Errors = &Errors;
  return *Found;
}

void CommandStream::release() {
  {
    const std::lock_guard Guard(FaultLock);
    Errors = nullptr;
  }
  if (IsAdopted) {
    const std::lock_guard Guard(Lock);
    Native.reset();
  }
  IsExposed = false;
  auto &All = immortal<StreamPool>();
  const std::lock_guard Guard(All.Lock);
  All.Released[{&Owner, IsAdopted    ? StreamPool::Sort::Adopted
                        : IsProfiled ? StreamPool::Sort::Profiled
                                     : StreamPool::Sort::Plain}]
      .push_back(this);
}

void CommandStream::activate() {
  if (std::exchange(IsActive, true))
    return;
  auto &All = immortal<StreamPool>();
  const std::lock_guard Guard(All.Lock);
  ActiveIndex = All.Active.size();
  All.Active.push_back(this);
}

void CommandStream::deactivateIfIdle() {
  const std::unique_lock Guard(Lock, std::try_to_lock);
  if (!Guard || !IsActive || !isKnownIdle())
    return;
  IsActive = false;
  auto &All = immortal<StreamPool>();
  const std::lock_guard ListGuard(All.Lock);
  All.Active.back()->ActiveIndex = ActiveIndex;
  All.Active[ActiveIndex] = All.Active.back();
  All.Active.pop_back();
}

void CommandStream::finishAll(
    const std::function<bool(const DeviceImpl &)> &Counts) {
  auto &All = immortal<StreamPool>();
  std::unique_lock Guard(All.Lock);
  const std::vector<CommandStream *> Active = All.Active;
  Guard.unlock();
  for (CommandStream *Each : Active) {
    if (!Counts(Each->Owner))
      continue;
    // The program may have destroyed its stream, but not our markers.
    if (!Each->IsAdopted) {
      Each->finish();
    } else {
      std::unique_lock StreamGuard(Each->Lock);
      const Ref<Command> Last = Each->Last;
      StreamGuard.unlock();
      Last->waitForDevice();
    }
    Each->deactivateIfIdle();
  }
}

bool CommandStream::areAllIdle() {
  auto &All = immortal<StreamPool>();
  const std::unique_lock Guard(All.Lock, std::try_to_lock);
  return Guard && std::all_of(All.Active.begin(), All.Active.end(),
                              [](CommandStream *Each) {
                                return Each->isKnownIdle() ||
                                       (Each->Owner.Info.UsesHostMemory &&
                                        Each->Native->isIdle());
                              });
}

Stream &CommandStream::expose() {
  IsExposed = true;
  return *Native;
}

void CommandStream::markLast() {
  if (!Last || Last->Point || hasCompleted(Last->Number))
    return;
  try {
    Last->Point.store(Native->mark(/*Timed=*/false).release(),
                      std::memory_order_release);
  } catch (const Error &Cause) {
    reportLoss(this, Owner, Cause);
    advanceTo(Last->Number);
  }
}

bool CommandStream::tryToMarkLast() {
  const std::unique_lock Guard(Lock, std::try_to_lock);
  if (Guard)
    markLast();
  return Guard.owns_lock();
}

void CommandStream::begin() {
  activate();
  if (Last && Last->isShared())
    markLast();
  Begun.store(Submitted.load(std::memory_order_relaxed) + 1,
              std::memory_order_relaxed);
}

void CommandStream::follow(Command &Earlier) {
  assert(Earlier.isResolved() && "a stream cannot wait for the host");
  if (Earlier.On == this || Earlier.isKnownComplete() ||
      (Earlier.On && Earlier.On == LastFollowed.first &&
       Earlier.Number <= LastFollowed.second))
    return;
  assert(Earlier.Device == &Owner && Earlier.Point &&
         "a stream waits only for a marker of its device");
  try {
    Native->waitFor(*Earlier.Point);
  } catch (const Error &Cause) {
    reportLoss(this, Owner, Cause);
  }
  LastFollowed = {Earlier.On, Earlier.Number};
  if (!Earlier.On || !Earlier.On->MayFault)
    return;
  const std::lock_guard Guard(FaultLock);
  Link &Latest = Upstream[Earlier.On];
  Latest = {Begun, std::max(Latest.There, Earlier.Number)};
  MayFault = true;
}

void CommandStream::runStep(const Step &Work) {
  const auto *Part = std::get_if<GraphStep>(&Work);
  if (Part && !Part->Plan->Captured) {
    for (const Step &Each : Part->Plan->Steps)
      runStep(Each);
    return;
  }
  if (Part) {
    const std::lock_guard Guard(FaultLock);
    Graphs[Part->Plan->Captured] = Begun;
    MayFault = true;
  }
  if (!IsProfiled || !Trace::isOn())
    return enqueue(Work, *Native, Space);
  std::unique_ptr<Marker> Start = Native->mark(/*Timed=*/true);
  enqueue(Work, *Native, Space);
  Trace::addStep(Work, {&Owner, this, ClockOffset, std::move(Start),
                        Native->mark(/*Timed=*/true)});
}

void CommandStream::run(Command &Issued, Array<Step> Steps,
                        Array<Ref<Command>> WaitList) {
  try {
    Profile *Times = Issued.Times.get();
    if (Times)
      Times->Start = Native->mark(/*Timed=*/true);
    for (const Step &Each : Steps)
      runStep(Each);
    if (Times) {
      Times->End = Native->mark(/*Timed=*/true);
      Times->ClockOffset = ClockOffset;
    }
  } catch (...) {
    close(Issued, WaitList);
    throw;
  }
  close(Issued, WaitList);
}

void CommandStream::launch(Command &Issued, const LoadedKernel &Code,
                           Launch &Details) {
  try {
    launchKernel(Code, chooseForm(Code, Details), Details, *Native, Faults);
  } catch (const Error &Cause) {
    close(Issued, {});
    throw translate(Cause,
                    Code.Id.describe() + " failed on " + Owner.describe());
  } catch (...) {
    close(Issued, {});
    throw;
  }
  close(Issued, {});
}

void CommandStream::close(Command &Issued, Array<Ref<Command>> WaitList) {
  Issued.On = this;
  Issued.Number = Begun.load(std::memory_order_relaxed);
  if (Faults.isInUse() && !MayFault.load(std::memory_order_relaxed))
    MayFault = true;
  Last = Issued;
  Submitted.store(Issued.Number, std::memory_order_release);
  if (IsAdopted)
    markLast();
  forgetWaitLists();
  for (const Ref<Command> &Earlier : WaitList)
    if (!Earlier->isKnownComplete())
      WaitLists.emplace_back(Issued.Number, Earlier);
}

void CommandStream::forgetWaitLists() {
  // Drivers hold back no more commands than this, and nobody may be waiting.
  constexpr std::uint64_t Depth = 1024;
  while (!WaitLists.empty() && (hasCompleted(WaitLists.front().first) ||
                                WaitLists.front().first + Depth < Submitted))
    WaitLists.pop_front();
}

std::vector<Ref<Command>> CommandStream::waitListOf(const Command &Issued) {
  const std::lock_guard Guard(Lock);
  std::vector<Ref<Command>> List;
  for (const auto &[Number, Earlier] : WaitLists)
    if (Number == Issued.Number)
      List.push_back(Earlier);
  return List;
}

Ref<Command> CommandStream::last() {
  const std::lock_guard Guard(Lock);
  if (IsExposed) {
    const auto Empty = Ref<Command>::make(&Owner);
    begin();
    run(*Empty, {});
    Empty->IsResolved = true;
  }
  return isKnownIdle() ? Ref<Command>() : Last;
}

void CommandStream::advanceTo(std::uint64_t Number) {
  assert(Number <= Submitted && "a command cannot end before it is submitted");
  std::uint64_t Known = Completed.load();
  while (Known < Number && !Completed.compare_exchange_weak(Known, Number))
    ;
}

bool CommandStream::poll() {
  if (isKnownIdle() && !IsExposed)
    return true;
  // Whoever holds the lock may be waiting for the device.
  std::unique_lock Guard(Lock, std::try_to_lock);
  if (!Guard)
    return false;
  const std::uint64_t Number = Submitted;
  try {
    if (!(Native ? Native->isIdle()
                 : hasCompleted(Number) || Last->Point.load()->reached()))
      return false;
  } catch (const Error &Cause) {
    reportLoss(this, Owner, Cause);
  }
  Guard.unlock();
  reach(Number);
  return true;
}

void CommandStream::finish() {
  const std::uint64_t Number = Submitted.load(std::memory_order_acquire);
  if (!hasCompleted(Number) || IsExposed) {
    try {
      const WaitClock::Waiting Timed(Owner.Waits);
      Native->finish();
    } catch (const Error &Cause) {
      reportLoss(this, Owner, Cause);
    }
    reach(Number);
  }
  if (const std::unique_lock Guard(Lock, std::try_to_lock); Guard)
    forgetWaitLists();
}

void CommandStream::reach(std::uint64_t Number) {
  // Whoever sees a command as complete must find its fault reported.
  std::vector<std::pair<CommandStream *, std::uint64_t>> Reached;
  collectFaults(Number, Reached);
  std::set<CommandStream *> Seen;
  for (std::size_t Next = 0; Next < Reached.size(); ++Next)
    if (const auto [Earlier, There] = Reached[Next];
        Seen.insert(Earlier).second || There != 0)
      Earlier->collectFaults(There, Reached);
  for (const auto &[Earlier, There] : Reached)
    Earlier->advanceTo(There);
  advanceTo(Number);
}

/// Adds the streams that this one has followed, each with a command that is
/// then complete too, or with zero.
void CommandStream::collectFaults(
    std::uint64_t Number,
    std::vector<std::pair<CommandStream *, std::uint64_t>> &Followed) {
  if (!MayFault)
    return;
  collectFault(Faults);
  std::vector<std::shared_ptr<CapturedGraph>> Launched;
  {
    const std::lock_guard Guard(FaultLock);
    for (auto Each = Upstream.begin(); Each != Upstream.end();) {
      const bool IsPast = Each->second.Here <= Number;
      Followed.emplace_back(Each->first, IsPast ? Each->second.There : 0);
      Each = IsPast ? Upstream.erase(Each) : std::next(Each);
    }
    for (auto Each = Graphs.begin(); Each != Graphs.end();) {
      Launched.push_back(Each->first);
      Each = Each->second <= Number ? Graphs.erase(Each) : std::next(Each);
    }
  }
  for (const std::shared_ptr<CapturedGraph> &Graph : Launched)
    collectFault(Graph->Faults);
}

void CommandStream::collectFault(FaultLog &Log) {
  if (!Log.isClaimed())
    return;
  const std::lock_guard Guard(Lock);
  try {
    // The kernel that claimed the record may not have filled it in yet.
    if (!IsAdopted)
      Native->finish();
    else if (Marker *After = Last->Point)
      After->wait();
  } catch (const Error &Cause) {
    reportLoss(this, Owner, Cause);
  }
  Space.distrustCounter();
  if (std::optional<Failure> Fault = Log.take())
    report(std::move(*Fault));
}

void CommandStream::report(Failure Problem) {
  const std::lock_guard Guard(FaultLock);
  if (!Errors)
    exitWith(Problem);
  Errors->addDeviceFailure(std::move(Problem));
}

void CommandStream::reportLoss(CommandStream *Where, const DeviceImpl &Device,
                               const Error &Cause) {
  Failure Loss = translate(Cause, "a command failed on " + Device.describe());
  if (!Where)
    exitWith(Loss);
  Where->report(std::move(Loss));
}

} // namespace scythe::runtime
