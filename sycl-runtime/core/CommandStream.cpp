//===- CommandStream.cpp - A stream with numbered commands ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CommandStream.h"
#include "StreamPool.h"
#include "Trace.h"
#include <cassert>

namespace scythe::runtime {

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
  if (!IsActive)
    immortal<StreamPool>().activate(*this);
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
  if (Earlier.On && Earlier.On->Tracker.mayFault())
    Tracker.addDependency(Begun, {Earlier.On, Earlier.Number});
}

void CommandStream::runStep(const Step &Work) {
  const auto *Part = std::get_if<GraphStep>(&Work);
  if (Part && !Part->Plan->Captured) {
    for (const Step &Each : Part->Plan->Steps)
      runStep(Each);
    return;
  }
  if (Part)
    Tracker.addGraph(Begun, Part->Plan->Captured);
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
  if (Faults.isInUse())
    Tracker.addKernel();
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
  // Completed stands still in a program that never waits. No driver queues
  // more commands than this, so older ones count as done.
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
  std::vector<StreamPosition> Reached;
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

void CommandStream::collectFaults(std::uint64_t Number,
                                  std::vector<StreamPosition> &Followed) {
  if (!Tracker.mayFault())
    return;
  collectFault(Faults);
  for (const auto &Graph : Tracker.reach(Number, Followed))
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
    Tracker.report(std::move(*Fault));
}

void CommandStream::reportLoss(CommandStream *Where, const DeviceImpl &Device,
                               const Error &Cause) {
  Failure Loss = translate(Cause, "a command failed on " + Device.describe());
  if (!Where)
    exitWith(Loss);
  Where->Tracker.report(std::move(Loss));
}

} // namespace scythe::runtime
