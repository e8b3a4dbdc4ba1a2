//===- Steps.cpp - What a command asks of a device ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Steps.h"
#include "Lane.h"

namespace scythe::runtime {

Region Region::of(char *Start, const __scythe::__window &Box) {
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

static void enqueueStep(const KernelStep &Work, Lane &Target) {
  const LoadedKernel &Loaded = *Work.Code;
  Launch Details;
  Details.GlobalSize = Work.GlobalSize;
  Details.GlobalOffset = Work.GlobalOffset;
  Details.GroupSize = Work.GroupSize;
  Details.LocalBytes = Work.LocalBytes;
  Details.DeviceObject = Details.Object = Work.Object.data();
  if (Loaded.IsSpilled && !Target.Owner.Info.UsesHostMemory)
    Details.DeviceObject = Target.spill(Work.Object.data(), Work.Object.size(),
                                        Loaded.Record.Entry.__object_align);
  if (Loaded.Code->Compiled->Flags & image::MayFault)
    Details.Faults = Target.faultRecordFor(Loaded);
  Target.stream().launch(*Loaded.Code, Details);
}

static void enqueueStep(const CopyStep &Work, Lane &Target) {
  const Region &To = Work.To, &From = Work.From;
  for (std::size_t Done = 0, Total = From.size(); Done < Total;) {
    const std::size_t InTo = Done % To.RowBytes, InFrom = Done % From.RowBytes;
    const std::size_t Size =
        std::min(To.RowBytes - InTo, From.RowBytes - InFrom);
    Target.stream().copy(To.row(Done / To.RowBytes) + InTo,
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

static void enqueueStep(const FillStep &Work, Lane &Target) {
  const Region &To = Work.To;
  Stream &Commands = Target.stream();
  if (const std::size_t Word = fillWordOf(Work)) {
    for (std::size_t Row = 0; Row < To.rowCount(); ++Row)
      Commands.fill(To.row(Row), Work.Pattern.data(), Word, To.RowBytes / Word);
    return;
  }

  // Upload a page of patterns, then double what is there until a row is full.
  constexpr std::size_t PageBytes = 4096;
  const std::size_t Size = Work.Pattern.size();
  std::size_t Filled = std::min(To.RowBytes, roundUp(PageBytes, Size));
  char *Seed = Target.stage(Filled);
  for (std::size_t At = 0; At < Filled; At += Size)
    std::memcpy(Seed + At, Work.Pattern.data(), Size);
  Commands.copy(To.Start, Seed, Filled);
  for (; Filled < To.RowBytes; Filled *= 2)
    Commands.copy(To.Start + Filled, To.Start,
                  std::min(Filled, To.RowBytes - Filled));
  for (std::size_t Row = 1; Row < To.rowCount(); ++Row)
    Commands.copy(To.row(Row), To.Start, To.RowBytes);
}

static void enqueueStep(const PrefetchStep &Work, Lane &Target) {
  Target.stream().prefetch(Work.Start, Work.Size);
}

void enqueue(const Step &Work, Lane &Target) {
  try {
    std::visit([&](const auto &Each) { enqueueStep(Each, Target); }, Work);
  } catch (const Error &Cause) {
    const auto *Launch = std::get_if<KernelStep>(&Work);
    throw translate(Cause, (Launch ? Launch->Code->Record.describe()
                                   : "a memory operation") +
                               " failed on " + Target.Owner.describe());
  }
}

} // namespace scythe::runtime
