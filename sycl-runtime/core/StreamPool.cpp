//===- StreamPool.cpp - All the streams of the process --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "StreamPool.h"
#include "Process.h"
#include "Trace.h"

namespace scythe::runtime {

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

CommandStream &StreamPool::acquire(DeviceImpl &Owner, bool Profiled,
                                   AsyncErrors &Errors) {
  Profiled |= Trace::start();
  CommandStream *Found =
      takeIdle(Owner, Profiled ? Sort::Profiled : Sort::Plain);
  try {
    if (!Found) {
      std::unique_ptr<CommandStream> Created(new CommandStream(
          Owner, Owner.use().createStream(Profiled), /*IsAdopted=*/false));
      if (Profiled)
        Created->readClock();
      Found = Created.release();
      // By now the driver has registered its own exit handlers.
      std::call_once(Owner.HasStream, finishWorkAtExit);
    }
  } catch (const Error &Cause) {
    throw translate(Cause, "cannot create a queue on " + Owner.describe());
  }
  Found->Tracker.reportTo(&Errors);
  return *Found;
}

CommandStream &StreamPool::adopt(DeviceImpl &Owner,
                                 std::unique_ptr<Stream> Native,
                                 AsyncErrors &Errors) {
  std::call_once(Owner.HasStream, finishWorkAtExit);
  CommandStream *Found = takeIdle(Owner, Sort::Adopted);
  if (!Found)
    Found = new CommandStream(Owner, nullptr, /*IsAdopted=*/true);
  const std::lock_guard Guard(Found->Lock);
  Found->Native = std::move(Native);
  Found->IsExposed = true;
  Found->Tracker.reportTo(&Errors);
  return *Found;
}

void StreamPool::release(CommandStream &Used) {
  Used.Tracker.reportTo(nullptr);
  if (Used.IsAdopted) {
    const std::lock_guard Guard(Used.Lock);
    Used.Native.reset();
  }
  Used.IsExposed = false;
  const Sort Its = Used.IsAdopted    ? Sort::Adopted
                   : Used.IsProfiled ? Sort::Profiled
                                     : Sort::Plain;
  const std::lock_guard Guard(Lock);
  Released[{&Used.Owner, Its}].push_back(&Used);
}

void StreamPool::activate(CommandStream &Busy) {
  Busy.IsActive = true;
  const std::lock_guard Guard(Lock);
  Busy.ActiveIndex = Active.size();
  Active.push_back(&Busy);
}

void StreamPool::deactivateIfIdle(CommandStream &Done) {
  const std::unique_lock StreamGuard(Done.Lock, std::try_to_lock);
  if (!StreamGuard || !Done.IsActive || !Done.isKnownIdle())
    return;
  Done.IsActive = false;
  const std::lock_guard Guard(Lock);
  Active.back()->ActiveIndex = Done.ActiveIndex;
  Active[Done.ActiveIndex] = Active.back();
  Active.pop_back();
}

void StreamPool::finishAll(
    const std::function<bool(const DeviceImpl &)> &Counts) {
  std::unique_lock Guard(Lock);
  const std::vector<CommandStream *> Snapshot = Active;
  Guard.unlock();
  for (CommandStream *Each : Snapshot) {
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
    deactivateIfIdle(*Each);
  }
}

bool StreamPool::areAllIdle() {
  const std::unique_lock Guard(Lock, std::try_to_lock);
  return Guard &&
         std::all_of(Active.begin(), Active.end(), [](CommandStream *Each) {
           return Each->isKnownIdle() ||
                  (Each->Owner.Info.UsesHostMemory && Each->Native->isIdle());
         });
}

} // namespace scythe::runtime
