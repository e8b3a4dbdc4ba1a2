//===- OpenCLStream.cpp - An in-order command queue -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "OpenCLStream.h"
#include "Grid.h"
#include "OpenCLProgram.h"
#include <cstdio>
#include <cstring>

namespace scythe::runtime::opencl {
OpenCLMarker::~OpenCLMarker() {
  if (Event)
    Calls.ReleaseEvent(Event);
}

bool OpenCLMarker::reached() {
  // The stages before completion are positive, and errors negative.
  const int Stage =
      queryValue<int>(Calls.GetEventInfo, Event, Query::EventStatus);
  check(Status(std::min(Stage, 0)), "run a command");
  return Stage == 0;
}

void OpenCLMarker::wait() {
  check(Calls.WaitForEvents(1, &Event), "wait for a command");
}

std::uint64_t OpenCLMarker::nanoseconds() {
  return queryValue<std::uint64_t>(Calls.GetEventProfilingInfo, Event,
                                   Query::EventEndTime);
}

OpenCLStream::OpenCLStream(OpenCLDevice &Owner, bool Profiled)
    : Info(Owner.Info), Calls(Owner.Calls), Memory(Owner.memory()) {
  const Bits Properties[] = {Bits(Query::QueueProperties),
                             Profiled ? ProfiledQueue : 0, 0};
  Status Result = Success;
  Handle = Calls.CreateCommandQueueWithProperties(Owner.context(), Owner.Handle,
                                                  Properties, &Result);
  check(Result, "create a queue");
  Memory.addQueue(Handle);
}

OpenCLStream::OpenCLStream(OpenCLDevice &Owner, QueueHandle Adopted,
                           bool IsOutOfOrder)
    : Info(Owner.Info), Calls(Owner.Calls), Memory(Owner.memory()),
      Handle(Adopted), IsOutOfOrder(IsOutOfOrder) {
  Memory.addQueue(Handle);
}

OpenCLStream::~OpenCLStream() {
  Memory.removeQueue(Handle);
  Calls.ReleaseCommandQueue(Handle);
}

void OpenCLStream::submit(Status Enqueued, const char *Action) {
  check(Enqueued, Action);
  Probe.reset();
  if (IsOutOfOrder)
    check(Calls.EnqueueBarrierWithWaitList(Handle, 0, nullptr, nullptr),
          Action);
  check(Calls.Flush(Handle), Action);
}

/// A small range gets small groups, so that each compute unit has some.
static Size3 groupSizeForRange(const Size3 &Range, const OpenCLKernel &Code,
                               const DeviceInfo &Info) {
  constexpr std::uint64_t UsualItems = 256, FewItems = 16;
  const std::uint64_t Share =
      Range[0] * Range[1] * Range[2] / 2 / std::max(Info.ComputeUnits, 1U);
  std::uint64_t Items = std::min(Share, UsualItems);
  if (Info.Kind != DeviceKind::CPU)
    Items = std::max({Items, Code.Lanes, Info.SubGroupSizes.back(), FewItems});
  else if (Items < UsualItems)
    // The driver may compile a kernel anew for each size, so there are few.
    Items = FewItems;
  const std::uint64_t Limit =
      Code.MaxGroupItems ? Code.MaxGroupItems : Info.MaxGroupItems;
  return chooseGroupSize(Range, std::min(Items, Limit), Info.MaxGroupSize);
}

void OpenCLStream::setArgument(KernelHandle Code, unsigned Index,
                               const ArgumentValue &Value) const {
  Status Result = Success;
  if (Value.What == ArgumentValue::Pointer) {
    void *Pointer = nullptr;
    std::memcpy(&Pointer, Value.Data, sizeof(Pointer));
    Result = Memory.setPointer(Code, Index, Pointer);
  } else {
    // No driver need take a local block of no bytes.
    Result = Calls.SetKernelArg(
        Code, Index, std::max<std::size_t>(Value.Size, 1), Value.Data);
  }
  check(Result, "pass the kernel's arguments");
}

void OpenCLStream::launch(Kernel &Code, const Launch &Work) {
  // Switching once is cheaper than in each of the calls below.
  const DefaultFloatEnvironment ForDriver;
  auto &Loaded = static_cast<OpenCLKernel &>(Code).formFor(Work);
  Grid Whole = {};
  Whole.GroupSize = Work.GroupSize[0]
                        ? Work.GroupSize
                        : groupSizeForRange(Work.GlobalSize, Loaded, Info);
  // The compiler expects this, as some drivers end a sub-group with its row.
  Size3 Group = Whole.GroupSize;
  if (Work.GroupSize[0] && Code.Compiled->Flags & image::UsesSubGroups)
    Group = {Group[0] * Group[1] * Group[2], 1, 1};
  Size3 Items = {};
  std::uint64_t Groups = 1;
  for (int D = 0; D < 3; ++D) {
    Whole.TotalGroups[D] = (Work.GlobalSize[D] - 1) / Whole.GroupSize[D] + 1;
    Items[D] = Whole.TotalGroups[D] * Group[D];
    Groups *= Whole.TotalGroups[D];
  }
  if (Groups > Info.MaxGroups)
    throw Error(Error::NDRange, "the range has more than 2^32 - 1 work-groups; "
                                "use larger groups, or several launches");
  // Drivers print to the file, past the C library's buffer.
  if (Code.Compiled->Flags & image::UsesPrintf)
    std::fflush(stdout);

  const std::lock_guard Guard(Loaded.Lock);
  for (unsigned Index = 0; Index < Code.Arguments.size(); ++Index)
    setArgument(Loaded.Handle, Index,
                resolveArgument(Code.Arguments[Index], Code, Work, Whole));
  const auto Allowed = Memory.allowIndirectAccess(Loaded.Handle, Loaded.Told);
  submit(Calls.EnqueueNDRangeKernel(Handle, Loaded.Handle, Items.size(),
                                    nullptr, Items.data(), Group.data(), 0,
                                    nullptr, nullptr),
         "launch the kernel");
}

void OpenCLStream::copy(void *To, const void *From, std::size_t Bytes) {
  submit(Memory.copy(Handle, To, From, Bytes), "copy memory");
}

void OpenCLStream::fill(void *To, const void *Pattern, std::size_t PatternBytes,
                        std::size_t Count) {
  submit(Memory.fill(Handle, To, Pattern, PatternBytes, PatternBytes * Count),
         "fill memory");
}

std::unique_ptr<Marker> OpenCLStream::mark(bool) {
  auto Point = std::make_unique<OpenCLMarker>(Calls);
  submit(Calls.EnqueueMarkerWithWaitList(Handle, 0, nullptr, &Point->Event),
         "mark a queue");
  return Point;
}

void OpenCLStream::waitFor(Marker &Earlier) {
  submit(Calls.EnqueueBarrierWithWaitList(
             Handle, 1, &static_cast<OpenCLMarker &>(Earlier).Event, nullptr),
         "order two queues");
}

void OpenCLStream::finish() { check(Calls.Finish(Handle), "wait for a queue"); }

bool OpenCLStream::isIdle() {
  // The program may have added work since the last probe was reached.
  if (!Probe)
    Probe = mark(/*Timed=*/false);
  if (!Probe->reached())
    return false;
  Probe.reset();
  return true;
}

} // namespace scythe::runtime::opencl
