//===- Lane.cpp - A stream with numbered commands -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Lane.h"
#include "Shutdown.h"
#include <cassert>
#include <chrono>

namespace scythe::runtime {

static constexpr std::size_t BlockAlignment = 256;
static std::atomic<Lane *> AllLanes, LanesThatMayFault;

static void push(std::atomic<Lane *> &List, Lane &New, Lane *&Link) {
  Link = List.load();
  while (!List.compare_exchange_weak(Link, &New))
    ;
}

std::uint64_t nanosecondsNow() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

bool Ticket::poll() const { return isKnownComplete() || On->poll(Number); }

void Ticket::wait() const {
  if (!isKnownComplete())
    On->finish(Number);
  Lane::collectFaults();
}

void mergeTicket(std::vector<Ticket> &Tickets, Ticket New) {
  for (Ticket &Old : Tickets)
    if (Old.On == New.On) {
      Old.Number = std::max(Old.Number, New.Number);
      return;
    }
  Tickets.push_back(New);
}

Lane::Lane(DeviceImpl &Owner, bool Profiled)
    : Owner(Owner), Profiled(Profiled),
      Commands(Owner.Driver->createStream(Profiled)) {
  if (!Profiled)
    return;
  const std::uint64_t Before = nanosecondsNow();
  const std::unique_ptr<Marker> Now = Commands->mark(/*Timed=*/true);
  Now->wait();
  ClockOffset = Before - Now->nanoseconds();
}

Lane &Lane::acquire(DeviceImpl &Owner, bool Profiled, AsyncErrors &Errors) {
  Lane *Found = nullptr;
  bool IsFirst = true;
  for (Lane *Each = AllLanes; Each && !Found; Each = Each->Next) {
    IsFirst &= &Each->Owner != &Owner;
    if (&Each->Owner == &Owner && Each->Profiled == Profiled && !Each->InUse &&
        Each->last().poll() && !Each->InUse.exchange(true))
      Found = Each;
  }
  if (Found) {
    Found->collectFault();
  } else {
    try {
      Found = new Lane(Owner, Profiled);
    } catch (const Error &Cause) {
      throw translate(Cause, "cannot create a queue on " + Owner.describe());
    }
    push(AllLanes, *Found, Found->Next);
    if (IsFirst)
      finishWorkAtExit();
  }
  const std::lock_guard Guard(Found->Lock);
  Found->Errors = &Errors;
  return *Found;
}

void Lane::release() {
  const std::lock_guard Guard(Lock);
  Errors = nullptr;
  InUse = false;
}

void Lane::finishAll(const PlatformImpl *Platform) {
  for (Lane *Each = AllLanes; Each; Each = Each->Next)
    if (!Platform || Each->Owner.Platform == Platform)
      Each->last().wait();
}

void Lane::forget(const Module &Home) {
  for (Lane *Each = AllLanes; Each; Each = Each->Next) {
    // Other devices run a copy of the code.
    if (Each->Owner.Platform->Backend.Target == image::Target::NativeCPU)
      Each->last().wait();
    const std::lock_guard Guard(Each->Lock);
    for (auto &[Tag, Code] : Each->KernelsByTag)
      if (Code && &Code->Record.Home == &Home)
        Code = nullptr;
  }
}

Ticket Lane::run(Array<Step> Steps) {
  const Ticket Result = next();
  try {
    for (const Step &Each : Steps)
      enqueue(Each, *this);
  } catch (...) {
    Submitted.store(Result.Number, std::memory_order_release);
    throw;
  }
  Submitted.store(Result.Number, std::memory_order_release);
  return Result;
}

bool Lane::isAfter(Ticket Earlier) const {
  return Earlier.On == this || Earlier.isKnownComplete() ||
         std::any_of(Followed.begin(), Followed.end(), [&](Ticket Each) {
           return Each.On == Earlier.On && Each.Number >= Earlier.Number;
         });
}

std::unique_ptr<Marker> Lane::mark() {
  const std::lock_guard Guard(Lock);
  return Commands->mark(/*Timed=*/false);
}

void Lane::follow(Ticket Earlier, Marker &Point) {
  assert(Earlier.On != this && &Earlier.On->Owner == &Owner &&
         "a stream waits only for another of its device");
  Commands->waitFor(Point);
  mergeTicket(Followed, Earlier);
}

void Lane::advanceTo(std::uint64_t Number) {
  assert(Number <= Submitted && "a command cannot end before it is submitted");
  std::uint64_t Known = Completed.load();
  while (Known < Number && !Completed.compare_exchange_weak(Known, Number))
    ;
}

bool Lane::poll(std::uint64_t Number) {
  // Whoever holds the lock may be waiting for the device.
  const std::unique_lock Guard(Lock, std::try_to_lock);
  if (!Guard)
    return false;
  try {
    if (Commands->isKnownIdle())
      advanceTo(Submitted);
    while (Completed < Number) {
      if (ProbeNumber <= Completed) {
        Probe = Commands->mark(/*Timed=*/false);
        ProbeNumber = Submitted;
      }
      if (!Probe->reached())
        return false;
      advanceTo(ProbeNumber);
    }
  } catch (const Error &Cause) {
    reportLoss(Cause);
    advanceTo(Submitted);
  }
  return true;
}

void Lane::finish(std::uint64_t Number) {
  std::uint64_t Last = Submitted.load(std::memory_order_acquire);
  if (Last < Number) {
    // The thread that took the ticket is still giving the lane its work.
    const std::lock_guard Guard(Lock);
    Last = Submitted;
  }
  assert(Last >= Number && "waiting for a ticket that was never issued");
  try {
    Commands->finish();
  } catch (const Error &Cause) {
    const std::lock_guard Guard(Lock);
    reportLoss(Cause);
  }
  advanceTo(Last);
}

void Lane::report(const sycl::exception &Failure) {
  if (!Errors || !Errors->hasHandler())
    exitWith(std::make_exception_ptr(Failure));
  Errors->add(std::make_exception_ptr(Failure));
}

void Lane::reportLoss(const Error &Cause) {
  report(translate(Cause, "a command failed on " + Owner.describe()));
}

image::FaultRecord *Lane::faultRecordFor(const LoadedKernel &Code) {
  if (!Faults) {
    const Block Memory = Owner.Memory.require(
        MemoryKind::Host, sizeof(image::FaultRecord), BlockAlignment);
    Faults = new (Memory.Data) image::FaultRecord{};
    push(LanesThatMayFault, *this, NextThatMayFault);
  }
  KernelsByTag[Code.Tag] = &Code;
  return Faults;
}

void Lane::collectFaults() {
  for (Lane *Each = LanesThatMayFault; Each; Each = Each->NextThatMayFault)
    Each->collectFault();
}

void Lane::collectFault() {
  image::FaultRecord *Record = Faults;
  const auto IsClaimed = [&] {
    return __atomic_load_n(&Record->Claimed, __ATOMIC_ACQUIRE) != 0;
  };
  if (!Record || !IsClaimed())
    return;
  const std::lock_guard Guard(Lock);
  if (!IsClaimed())
    return;
  try {
    // The kernel that claimed the record may not have filled it in yet.
    Commands->finish();
    clearCounter();
  } catch (const Error &Cause) {
    reportLoss(Cause);
  }
  report({errc::kernel,
          describeFault(*Record, Owner, KernelsByTag[Record->KernelTag])});
  Record->Callers.Count = 0;
  __atomic_store_n(&Record->Claimed, 0, __ATOMIC_RELEASE);
}

char *Lane::scratch(std::size_t Size, std::size_t &Used) {
  constexpr std::size_t FirstSize = std::size_t{64} << 10;
  const std::lock_guard Guard(Lock);
  const std::size_t Start = Used;
  Used = roundUp(Start + Size, BlockAlignment);
  const std::size_t Held = Scratch.empty() ? 0 : Scratch.back().Capacity;
  if (Scratch.empty() || Used > Held)
    Scratch.push_back(Owner.Memory.require(
        MemoryKind::Device, std::max({FirstSize, Used, 2 * Held}),
        BlockAlignment));
  return Scratch.back().Data + Start;
}

void Lane::clearCounter() {
  const unsigned Zero = 0;
  if (Counter.Data)
    Commands->fill(Counter.Data, &Zero, sizeof(Zero), 1);
}

unsigned *Lane::counter() {
  const std::lock_guard Guard(Lock);
  if (!Counter.Data) {
    Counter = Owner.Memory.require(MemoryKind::Device, sizeof(unsigned),
                                   BlockAlignment);
    clearCounter();
  }
  return reinterpret_cast<unsigned *>(Counter.Data);
}

char *Lane::stage(std::size_t Size) {
  constexpr std::size_t FirstSize = std::size_t{256} << 10;
  if (StagingUsed + Size > Staging.Capacity) {
    if (StagingUsed)
      Commands->finish();
    StagingUsed = 0;
  }
  if (Size > Staging.Capacity) {
    Owner.Memory.release(std::exchange(Staging, {}));
    Staging = Owner.Memory.require(
        MemoryKind::Host, std::max(FirstSize, 4 * Size), BlockAlignment);
  }
  return Staging.Data + std::exchange(StagingUsed, StagingUsed + Size);
}

const void *Lane::spill(const void *Object, std::size_t Size,
                        std::size_t Alignment) {
  if (Size + Alignment > Spilled.Capacity) {
    Commands->finish();
    Owner.Memory.release(std::exchange(Spilled, {}));
    Spilled = Owner.Memory.require(MemoryKind::Device, Size + Alignment,
                                   BlockAlignment);
  }
  char *To = Spilled.Data +
             -reinterpret_cast<std::uintptr_t>(Spilled.Data) % Alignment;
  Commands->copy(To, std::memcpy(stage(Size), Object, Size), Size);
  return To;
}

} // namespace scythe::runtime
