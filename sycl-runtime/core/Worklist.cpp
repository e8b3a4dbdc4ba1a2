//===- Worklist.cpp - Running the commands that are held back -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Worklist.h"
#include "HostThreads.h"
#include <cassert>
#include <malloc.h>

namespace scythe::runtime {

static std::atomic<std::size_t> HeldBack = 0;
static thread_local bool IsRetiring = false;

std::mutex &schedulerLock() {
  static std::mutex Lock;
  return Lock;
}

bool hasHeldBackCommands() { return HeldBack != 0; }
bool isRetiringHostTask() { return IsRetiring; }

void issue(Timeline &Queue, std::unique_lock<std::mutex> &Order,
           Command &Issued, DependencySet &Before, Array<Step> Steps,
           Array<Ref<Command>> WaitList, bool IsKnownToOthers) {
  if (Before.end() - Before.begin() > 1)
    Before.compact();
  CommandStream &Target = Queue.chooseStream(Before);
  DependencySet Elsewhere;
  for (const Ref<Command> &Earlier : Before)
    if (Earlier->On != &Target && Earlier->marker())
      Elsewhere.add(*Earlier);
  // The stream's last command needs no marker if only this one referred to it.
  Before.clear();

  const std::lock_guard Guard(Target.Lock);
  Target.begin();
  Order.unlock();
  for (const Ref<Command> &Earlier : Elsewhere)
    Target.follow(*Earlier);
  try {
    Target.run(Issued, Steps, WaitList);
  } catch (...) {
    if (!IsKnownToOthers)
      Issued.IsResolved = true;
    throw;
  }
  if (!IsKnownToOthers)
    Issued.IsResolved.store(true, std::memory_order_release);
}

static void countHeldBack(const Payload &Work, int Change) {
  HeldBack += Change;
  for (const Step &Each : Work.Steps)
    if (const auto *Launch = std::get_if<KernelStep>(&Each))
      Launch->Code->Id.File.DeferredLaunches += Change;
}

void Worklist::add(Command &Held) {
  assert(Held.Work && !Held.isResolved() && !Held.HasStarted &&
         "a command is held back before it runs");
  Payload &Work = *Held.Work;
  countHeldBack(Work, 1);
  if (Work.Queue && !Work.IsTransfer)
    Work.InQueue = Work.Queue->Open.insert(Work.Queue->Open.end(), &Held);
  for (const Ref<Command> &Earlier : Work.Before) {
    assert(Earlier.get() != &Held && "the command would never be unblocked");
    if (Earlier->isResolved())
      continue;
    ++Work.Blockers;
    Earlier->Successors.emplace_back(Held);
  }
  if (Work.Blockers == 0)
    Ready.emplace_back(Held);
}

Ref<Command> Worklist::transfer(Timeline &Queue, Step Copy,
                                const Ref<Command> &Source) {
  auto Held = Ref<Command>::make(&Queue.Device);
  Held->Work = std::make_unique<Payload>();
  Held->Work->Queue = Queue;
  Held->Work->IsTransfer = true;
  Held->Work->Steps.push_back(std::move(Copy));
  Held->Work->Before.add(Source);
  add(*Held);
  return Held;
}

void Worklist::resolve(Command &Done) {
  // Declared before the guard, so that it is destroyed after it.
  std::unique_ptr<Payload> Work;
  const std::lock_guard Guard(schedulerLock());
  assert(!Done.isResolved() && "a command is resolved once");
  Work = std::move(Done.Work);
  if (Work)
    countHeldBack(*Work, -1);
  if (Work && Work->InQueue)
    Work->Queue->Open.erase(*Work->InQueue);
  Done.IsResolved.store(true, std::memory_order_release);
  for (Ref<Command> &Later : std::exchange(Done.Successors, {}))
    if (--Later->Work->Blockers == 0)
      Ready.push_back(std::move(Later));
  if (Done.Watchers)
    Done.Watchers->notify_all();
}

static bool blocksHost(const Payload &Work) {
  return !Work.OnHost.empty() || !Work.Mutexes.empty();
}

static bool mustWaitOnHost(const Payload &Work, const Command &Earlier) {
  return blocksHost(Work) || Work.IsTransfer ||
         !canFollow(Work.Queue->Device, Earlier);
}

static bool needsHostThread(const Payload &Work) {
  return blocksHost(Work) ||
         std::any_of(
             Work.Before.begin(), Work.Before.end(), [&](auto &Earlier) {
               return mustWaitOnHost(Work, *Earlier) && !Earlier->poll();
             });
}

static void giveToDevice(Command &Issued, Payload &Work, bool IsKnownToOthers) {
  try {
    std::unique_lock Order(Work.Queue->Lock);
    issue(*Work.Queue, Order, Issued, Work.Before,
          {Work.Steps.data(), Work.Steps.size()},
          {Work.WaitList.data(), Work.WaitList.size()}, IsKnownToOthers);
  } catch (...) {
    Work.Queue->Errors->addDeviceFailure(Failure::current());
  }
}

namespace {
/// Runs the host's work of one command.
class HostRun final : public HostContext {
public:
  explicit HostRun(Command &Held) : Held(Held), Work(*Held.Work) {}

  Stream &stream() override {
    const std::lock_guard Order(Work.Queue->Lock);
    if (!Used)
      Used = &Work.Queue->chooseStream({});
    return Used->native();
  }

  void run();

private:
  void runSteps();
  void runTasks();
  void endOnStream();

  Command &Held;
  Payload &Work;
  CommandStream *Used = nullptr;
};
} // namespace

void HostRun::runSteps() {
  const auto OnDevice = Ref<Command>::make(Held.Device);
  if (Held.Times)
    OnDevice->Times = std::make_unique<Profile>();
  giveToDevice(*OnDevice, Work, /*IsKnownToOthers=*/false);
  OnDevice->waitForDevice();
  if (!Held.Times)
    return;
  Held.Times->Start = std::move(OnDevice->Times->Start);
  Held.Times->End = std::move(OnDevice->Times->End);
  Held.Times->ClockOffset = OnDevice->Times->ClockOffset;
}

void HostRun::runTasks() {
  if (Held.Times)
    Held.Times->Started = nanosecondsNow();
  for (const HostWork &Task : Work.OnHost) {
    try {
      Task(*this);
      // Native work must end before the time is read, or a mutex unlocked.
      if (Used && (Held.Times || !Work.Mutexes.empty()))
        std::exchange(Used, nullptr)->native().finish();
    } catch (...) {
      if (!Work.Queue)
        exitWith(Failure::current());
      Work.Queue->Errors->add(Failure::current());
    }
  }
  if (Held.Times)
    Held.Times->Ended = nanosecondsNow();
}

/// The command ends with the native work that a task has left running.
void HostRun::endOnStream() {
  const std::lock_guard Order(Work.Queue->Lock);
  const std::lock_guard Guard(Used->Lock);
  Used->begin();
  Used->run(Held, {});
}

void HostRun::run() {
  for (pthread_mutex_t *Mutex : Work.Mutexes)
    pthread_mutex_lock(Mutex);
  if (!Work.Steps.empty())
    runSteps();
  runTasks();
  for (pthread_mutex_t *Mutex : Work.Mutexes)
    pthread_mutex_unlock(Mutex);
  if (Used)
    endOnStream();
  const bool WasRetiring = std::exchange(IsRetiring, true);
  Work.OnHost.clear();
  IsRetiring = WasRetiring;
}

void Worklist::run(Command &Held) {
  assert(Held.Work && !Held.HasStarted && "a command runs once");
  Payload &Work = *Held.Work;
  for (const Ref<Command> &Earlier : Work.Before)
    if (mustWaitOnHost(Work, *Earlier))
      Earlier->waitForDevice();
  Held.HasStarted = true;
  if (blocksHost(Work))
    HostRun(Held).run();
  else
    giveToDevice(Held, Work, /*IsKnownToOthers=*/true);
  resolve(Held);
}

void Worklist::drain(bool WillWait) {
  constexpr std::size_t LongChain = 100000;
  std::size_t Count = 0;
  for (; !Ready.empty(); WillWait = false) {
    for (Ref<Command> &Each : std::exchange(Ready, {})) {
      const Ref<Command> Held = std::move(Each);
      ++Count;
      if (WillWait || !needsHostThread(*Held->Work)) {
        run(*Held);
        continue;
      }
      immortal<HostThreads>().post([Held] {
        Worklist Unblocked;
        Unblocked.run(*Held);
        Unblocked.drain();
      });
    }
  }
  // The C library would keep the memory of all those commands.
  if (Count >= LongChain)
    malloc_trim(0);
}

} // namespace scythe::runtime
