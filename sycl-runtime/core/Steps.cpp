//===- Steps.cpp - What a command asks of a device ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "PinnedCopy.h"

namespace scythe::runtime {

Region Region::of(char *Start, const __scythe_window &Box) {
  // Dimensions that the window spans in full merge with the next.
  Region Result = contiguous(Start, Box.__element_size);
  std::size_t Pitch = Box.__element_size;
  int D = Box.__dims - 1;
  for (; D >= 0 && Result.RowBytes == Pitch; --D) {
    Result.RowBytes *= Box.__range[D];
    Pitch *= Box.__whole[D];
  }
  if (D >= 0) {
    Result.Rows = Box.__range[D];
    Result.RowPitch = Pitch;
  }
  if (D >= 1) {
    Result.Planes = Box.__range[0];
    Result.PlanePitch = Pitch * Box.__whole[1];
  }
  return Result;
}

static void bindWorkspace(const KernelStep &Work, Stream &On,
                          Workspace &Space) {
  char *Scratch = Space.scratch(Work.ScratchBytes);
  for (const WorkspaceSite &Site : Work.Sites) {
    const void *Address = Scratch + Site.Offset;
    if (Site.IsCounter)
      Address = Space.counter(On);
    std::memcpy(Work.Object.data() + Site.At,
                static_cast<const void *>(&Address), sizeof(Address));
  }
}

static void enqueueStep(const KernelStep &Work, Stream &On, Workspace &Space) {
  const LoadedKernel &Loaded = *Work.Code;
  if (!Work.Sites.empty())
    bindWorkspace(Work, On, Space);
  Launch Details = Work.Details;
  Details.DeviceObject = Details.Object = Work.Object.data();
  Kernel &Form = chooseForm(Loaded, Details,
                            {Work.Constants.data(), Work.Constants.size()});
  if (const std::size_t Size = Work.Constants.size() * sizeof(Word);
      Size != 0 && !Form.HasConstants)
    Space.upload(On,
                 Space.scratch(Work.ScratchBytes) + Work.ScratchBytes - Size,
                 Work.Constants.data(), Size);
  if (Loaded.IsSpilled && !Space.Device.Info.UsesHostMemory)
    Details.DeviceObject =
        Space.spill(On, Work.Object.data(), Work.Object.size(),
                    Loaded.Id.Entry.__object_align);
  launchKernel(Loaded, Form, Details, On, Space.Faults);
}

/// The distance of rows of \p RowBytes; zero if they are not evenly spaced.
static std::size_t pitchOf(const Region &Span, std::size_t RowBytes) {
  if (Span.rowCount() == 1)
    return RowBytes;
  return Span.Planes == 1 && Span.RowBytes == RowBytes ? Span.RowPitch : 0;
}

static bool tryToCopyRows(const Region &To, const Region &From, Stream &On) {
  if (To.rowCount() == 1 && From.rowCount() == 1)
    return false;
  const std::size_t RowBytes = std::min(To.RowBytes, From.RowBytes);
  const std::size_t Rows = From.size() / RowBytes;
  const std::size_t ToPitch = pitchOf(To, RowBytes),
                    FromPitch = pitchOf(From, RowBytes);
  return Rows > 1 && Rows * RowBytes == From.size() && ToPitch && FromPitch &&
         On.tryToCopyRows(To.Start, ToPitch, From.Start, FromPitch, RowBytes,
                          Rows);
}

static void enqueueStep(const CopyStep &Work, Stream &On, Workspace &Space) {
  const Region &To = Work.To, &From = Work.From;
  // A copy of ordinary memory waits for the kernels before it.
  const WaitClock::Waiting Timed(Space.Device.Waits);
  if (Work.Why != CopyStep::Explicit &&
      copyThroughPinnedMemory(To.Start, From.Start, From.size(),
                              Work.Why == CopyStep::BufferToDevice, On,
                              Space.Device))
    return;
  if (tryToCopyRows(To, From, On))
    return;
  for (std::size_t Done = 0, Total = From.size(); Done < Total;) {
    const std::size_t InTo = Done % To.RowBytes, InFrom = Done % From.RowBytes;
    const std::size_t Size =
        std::min(To.RowBytes - InTo, From.RowBytes - InFrom);
    On.copy(To.row(Done / To.RowBytes) + InTo,
            From.row(Done / From.RowBytes) + InFrom, Size);
    Done += Size;
  }
}

/// The size of a word that back ends can fill with, or zero if none will do.
static std::size_t fillWordOf(const FillStep &Work) {
  const unsigned char *Pattern = Work.Pattern.data();
  const std::size_t Size = Work.Pattern.size();
  const auto Address = reinterpret_cast<std::uintptr_t>(Work.To.Start);
  for (const std::size_t Word : {1, 2, 4})
    if (Size % Word == 0 && Address % Word == 0 &&
        std::memcmp(Pattern, Pattern + Word, Size - Word) == 0)
      return Word;
  return 0;
}

static void enqueueStep(const FillStep &Work, Stream &On, Workspace &Space) {
  const Region &To = Work.To;
  if (const std::size_t Word = fillWordOf(Work)) {
    if (Word == 1 && To.Rows > 1 && To.Planes == 1 &&
        On.tryToSetRows(To.Start, To.RowPitch, *Work.Pattern.data(),
                        To.RowBytes, To.Rows))
      return;
    for (std::size_t Row = 0; Row < To.rowCount(); ++Row)
      On.fill(To.row(Row), Work.Pattern.data(), Word, To.RowBytes / Word);
    return;
  }

  // Upload a page of patterns, then double what is there until a row is full.
  constexpr std::size_t PageBytes = 4096;
  const std::size_t Size = Work.Pattern.size();
  std::size_t Filled = std::min(To.RowBytes, roundUp(PageBytes, Size));
  char *Seed = Space.stage(On, Filled);
  for (std::size_t At = 0; At < Filled; At += Size)
    std::memcpy(Seed + At, Work.Pattern.data(), Size);
  On.copy(To.Start, Seed, Filled);
  for (; Filled < To.RowBytes; Filled *= 2)
    On.copy(To.Start + Filled, To.Start,
            std::min(Filled, To.RowBytes - Filled));
  for (std::size_t Row = 1; Row < To.rowCount(); ++Row)
    On.copy(To.row(Row), To.Start, To.RowBytes);
}

static void enqueueStep(const PrefetchStep &Work, Stream &On, Workspace &) {
  On.prefetch(Work.Start, Work.Size);
}

static void enqueueStep(const NativeStep &Work, Stream &On, Workspace &) {
  Work.Enqueue(On);
}

static void enqueueStep(const GraphStep &Work, Stream &On, Workspace &) {
  Work.Plan->Captured->Code->launch(On);
}

void enqueue(const Step &Work, Stream &On, Workspace &Space) {
  try {
    std::visit([&](const auto &Each) { enqueueStep(Each, On, Space); }, Work);
  } catch (const Error &Cause) {
    const auto *Launch = std::get_if<KernelStep>(&Work);
    throw translate(Cause,
                    (Launch ? Launch->Code->Id.describe() : "a command") +
                        " failed on " + Space.Device.describe());
  }
}

} // namespace scythe::runtime
