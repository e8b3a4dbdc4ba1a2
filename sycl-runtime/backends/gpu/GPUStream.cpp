//===- GPUStream.cpp - A CUDA or HIP stream -------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUStream.h"
#include "GPUProgram.h"
#include "Grid.h"
#include "scythe/group_sizes.h"
#include <cstring>

namespace scythe::runtime::gpu {

GPUStream::GPUStream(GPUDevice &Owner) : Owner(Owner) {
  Owner.Calls.check(Owner.enter().createStream(&Handle, NonBlockingStream),
                    "create a stream");
}

GPUStream::~GPUStream() {
  if (!IsAdopted && Owner.makeCurrent() == Success)
    Owner.Calls.destroyStream(Handle);
}

/// Fewer threads than work-items, if that still fills the device.
static Size3 threadsForRange(Size3 Range, const Kernel &Code,
                             const DeviceInfo &Info) {
  constexpr std::uint64_t ThreadsPerUnit = 1024;
  if (!(Code.Compiled->Flags & image::RunsSeveralItems) ||
      Range[0] * Range[1] * Range[2] <
          image::ItemsPerThread * ThreadsPerUnit * Info.ComputeUnits)
    return Range;
  std::uint64_t &Shared = Range[Code.Entry->__dimensions > 1];
  Shared = (Shared - 1) / image::ItemsPerThread + 1;
  return Range;
}

static Size3 groupSizeForRange(const Size3 &Range, const GPUKernel &Code,
                               const DeviceInfo &Info) {
  constexpr std::uint64_t UsualItems = MaxRangeGroupItems, FewestItems = 64,
                          TileRows = 8;
  const std::uint64_t Rows = Range[1] * Range[2];
  std::uint64_t Items = UsualItems;
  // Smaller groups spread a small range over all compute units.
  while (Items > FewestItems && Range[0] * Rows < 2 * Items * Info.ComputeUnits)
    Items /= 2;
  Items = std::min(Items, Code.roomyGroupItems());

  // Work-items in a tile share more of the cache than those in a long row.
  Size3 Limit = Info.MaxGroupSize;
  if (Rows >= TileRows)
    Limit[0] = Info.SubGroupSizes.back();
  return chooseGroupSize(Range, Items, Limit);
}

void GPUStream::launch(Kernel &Code, const Launch &Work) {
  auto &Loaded = static_cast<GPUKernel &>(Code);
  const Driver &Calls = Owner.enter();
  const Size3 Threads = threadsForRange(Work.GlobalSize, Code, Owner.Info);
  const Size3 Group = Work.GroupSize[0]
                          ? Work.GroupSize
                          : groupSizeForRange(Threads, Loaded, Owner.Info);
  for (int D = 0; D < 3; ++D)
    if (Threads[D] > Group[D] * Owner.Info.MaxGroupsAlong)
      throw Error(Error::NDRange,
                  "a GPU runs at most " +
                      std::to_string(Owner.Info.MaxGroupsAlong) +
                      " work-groups in each dimension; use "
                      "larger groups or more dimensions");
  Loaded.checkLocalBytes(Work.LocalBytes);
  const std::uint64_t Items = Group[0] * Group[1] * Group[2];
  FunctionHandle Function = Loaded.functionFor(Items);
  const std::uint64_t LocalBytes =
      Work.LocalBytes ? Owner.localBytesToRequest(Code, Items, Work.LocalBytes)
                      : 0;
  forEachGrid(Threads, Group, Owner.maxGroups(Group), [&](const Grid &Part) {
    ArgumentAddresses.clear();
    for (const image::Argument Argument : Code.Arguments)
      ArgumentAddresses.push_back(
          resolveArgument(Argument, Code, Work, Part).Data);
    const Result Answer =
        Calls.launch(Function, Part.Groups[0], Part.Groups[1], Part.Groups[2],
                     Group[0], Group[1], Group[2], LocalBytes, Handle,
                     ArgumentAddresses.data(), nullptr);
    if (Answer != Success)
      Owner.explainRefusal(Code, Answer);
    Calls.check(Answer, "launch the kernel");
  });
}

void GPUStream::copy(void *To, const void *From, std::size_t Bytes) {
  Owner.Calls.check(Owner.enter().copy(To, From, Bytes, Handle), "copy memory");
}

void GPUStream::fill(void *To, const void *Pattern, std::size_t PatternBytes,
                     std::size_t Count) {
  const Driver &Calls = Owner.enter();
  std::uint32_t Bits = 0;
  std::memcpy(&Bits, Pattern, PatternBytes);
  Calls.check(PatternBytes == 1   ? Calls.fill8(To, Bits, Count, Handle)
              : PatternBytes == 2 ? Calls.fill16(To, Bits, Count, Handle)
                                  : Calls.fill32(To, Bits, Count, Handle),
              "fill memory");
}

// Drivers refuse some pitches. Any other failure recurs with the first row.
bool GPUStream::tryToCopyRows(void *To, std::size_t ToPitch, const void *From,
                              std::size_t FromPitch, std::size_t RowBytes,
                              std::size_t Rows) {
  return Owner.enter().copyRows(To, ToPitch, From, FromPitch, RowBytes, Rows,
                                Handle) == Success;
}

bool GPUStream::tryToSetRows(void *To, std::size_t Pitch, std::uint8_t Byte,
                             std::size_t RowBytes, std::size_t Rows) {
  return Owner.enter().setRows(To, Pitch, Byte, RowBytes, Rows, Handle) ==
         Success;
}

// Drivers refuse memory that cannot move, and a hint may be declined.
void GPUStream::prefetch(const void *Memory, std::size_t Bytes) {
  if (Owner.CanPrefetch)
    Owner.enter().prefetch(Memory, Bytes, Owner.Ordinal, Handle);
}

std::unique_ptr<Marker> GPUStream::mark(bool Timed) {
  Owner.enter();
  return std::make_unique<GPUMarker>(
      Owner, Handle, Timed, Timed ? Owner.Events.recentEpoch() : nullptr);
}

void GPUStream::waitFor(Marker &Earlier) {
  EventHandle Event = static_cast<GPUMarker &>(Earlier).event();
  Owner.Calls.check(Owner.enter().holdStream(Handle, Event, 0),
                    "order two streams");
}

void GPUStream::finish() {
  Owner.Calls.check(Owner.enter().finishStream(Handle), "wait for a stream");
}

bool GPUStream::isIdle() {
  return Owner.isComplete(Owner.enter().queryStream(Handle), "query a stream",
                          [&] { finish(); });
}

} // namespace scythe::runtime::gpu
