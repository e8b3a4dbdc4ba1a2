//===- KernelLaunch.cpp - Running one kernel ------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelLaunch.h"
#include "CacheSize.h"
#include "FloatEnvironment.h"
#include "ThreadMemory.h"
#include <algorithm>
#include <cassert>
#include <utility>
#include <xmmintrin.h>

using namespace scythe::runtime;
using namespace scythe::runtime::cpu;

static constexpr std::uint64_t MaxPrivateBytesPerGroup = std::uint64_t(4) << 30;
/// A kernel may run on a thread of the program, whose stack may be small.
static constexpr std::uint64_t MostStackOfCaller = std::uint64_t(128) << 10;

static std::uint64_t divideUp(std::uint64_t Value, std::uint64_t Divisor) {
  return (Value - 1) / Divisor + 1;
}

static std::uint64_t padded(std::uint64_t Bytes) {
  return (Bytes + cpu_abi::MemoryAlignment - 1) &
         -std::uint64_t(cpu_abi::MemoryAlignment);
}

static const cpu_abi::Variant &chooseVariant(const cpu_abi::Kernel &Code,
                                             const Size3 &Rows, bool HasGroups,
                                             cpu_abi::InstructionSet Host) {
  const cpu_abi::Variant &Last = Code.Variants[Code.VariantCount - 1];
  // With so few lanes at work, scalar code is faster.
  if (Rows[0] < 4 && !(Last.Flags & cpu_abi::Stepped))
    return Last;
  return *std::find_if(
      Code.Variants, &Last, [&](const cpu_abi::Variant &Variant) {
        std::uint32_t RuledOut = 0;
        if (Rows[0] < Variant.Width)
          RuledOut = cpu_abi::FullUnits;
        if (Rows[0] % Variant.Width != 0 && HasGroups)
          RuledOut = Rows[1] * Rows[2] == 1
                         ? cpu_abi::FullUnits
                         : cpu_abi::FullUnits | cpu_abi::NeedsWholeUnits;
        return Variant.Needs <= Host && !(Variant.Flags & RuledOut);
      });
}

/// Math functions differ between instruction sets, and from scalar code.
bool CpuKernel::roundsLike(const Kernel &Other) const {
  const cpu_abi::Kernel &Theirs = *static_cast<const CpuKernel &>(Other).Code;
  return std::equal(Code->Variants, Code->Variants + Code->VariantCount,
                    Theirs.Variants, Theirs.Variants + Theirs.VariantCount,
                    [](const cpu_abi::Variant &A, const cpu_abi::Variant &B) {
                      return A.Needs == B.Needs && A.Flags == B.Flags &&
                             A.Width == B.Width;
                    });
}

static std::uint64_t cacheBytesPerItem(const Size3 &Range, const Size3 &Rows) {
  const std::uint64_t Items = Range[0] * Range[1] * Range[2];
  // Short rows would write parts of lines, and small launches need not ask.
  if (Rows[0] < 64 || Items < (1 << 16))
    return UINT64_MAX;
  // A cache keeps a good part of data that is somewhat larger.
  return 2 * lastLevelCacheBytes() / Items;
}

void KernelLaunch::prepare(const CpuKernel &Code, const Launch &Work,
                           cpu_abi::InstructionSet Host) {
  HasGroups = Code.Entry->__kind == __scythe::__launch_kind::__nd_range;
  const Size3 Group = HasGroups ? Work.GroupSize : Size3{1, 1, 1};
  Chosen = &chooseVariant(*Code.Code, HasGroups ? Group : Work.GlobalSize,
                          HasGroups, Host);
  for (int D = 0; D < 3; ++D) {
    Range.GlobalSize[D] = Work.GlobalSize[D];
    Range.GlobalOffset[D] = Work.GlobalOffset[D];
    Range.GroupSize[D] = Group[D];
    Units[D] = Range.GroupCount[D] =
        HasGroups ? Work.GlobalSize[D] / Group[D] : Work.GlobalSize[D];
  }
  if (!HasGroups)
    Units[0] = divideUp(Units[0], Chosen->Width);
  Range.LocalBytes = Work.LocalBytes;
  Range.FaultRecord = Work.Faults;
  Range.DeviceGlobals = Work.DeviceGlobals;
  Range.CacheBytesPerItem =
      cacheBytesPerItem(Work.GlobalSize, HasGroups ? Group : Work.GlobalSize);
  SubGroupSize = Code.Code->SubGroupSize;

  StaticLocalBytes = padded(Code.Compiled->StaticLocalBytes);
  LocalBytes = padded(Work.LocalBytes);
  PrivateBytes = Chosen->PrivateBytesPerUnit;
  StackBytes = Chosen->StackBytes;
  for (ForRest = Chosen; !HasGroups && (ForRest->Flags & cpu_abi::FullUnits);)
    ++ForRest;
  PrivateBytes = std::max(PrivateBytes, ForRest->PrivateBytesPerUnit);
  StackBytes = std::max(StackBytes, ForRest->StackBytes);
  if (StackBytes <= MostStackOfCaller)
    StackBytes = 0;
  assert((HasGroups || !(Chosen->Flags & cpu_abi::HasBarriers)) &&
         "only the work-items of a group can wait for each other");
  if (Chosen->Flags & cpu_abi::HasBarriers)
    PrivateBytes *= divideUp(Group[0], Chosen->Width) * Group[1] * Group[2];
  if (PrivateBytes + StackBytes > MaxPrivateBytesPerGroup)
    throw Error(Error::MemoryAllocation,
                "a work-group needs " +
                    std::to_string((PrivateBytes + StackBytes) >> 20) +
                    " MiB of private memory, but the limit is " +
                    std::to_string(MaxPrivateBytesPerGroup >> 20) +
                    " MiB; use smaller private arrays or work-groups");
}

KernelLaunch::Memory KernelLaunch::threadMemory() const {
  const std::size_t ItemBytes =
      Chosen->Flags & cpu_abi::Stepped
          ? cpu_abi::MaxGroupItems * sizeof(cpu_abi::Item)
          : 0;
  const std::size_t Bytes =
      PrivateBytes + ItemBytes + StaticLocalBytes + LocalBytes;
  if (Bytes == 0)
    return {};
  char *Start =
      scratchMemory(padded(Bytes) + 2 * std::size_t(cpu_abi::MemoryMargin)) +
      cpu_abi::MemoryMargin;
  return {Start + padded(PrivateBytes + ItemBytes) + StaticLocalBytes, Start};
}

/// Runs the lanes until each has finished or waits for the work-group. Those
/// furthest behind go first, so lanes that took different branches meet again.
template <class Function>
static void stepSubGroup(cpu_abi::Item *Lanes, unsigned Count, Function Step) {
  for (bool First = true;; First = false) {
    std::uint32_t Earliest = cpu_abi::Finished;
    for (unsigned L = 0; L < Count; ++L)
      Earliest = std::min(Earliest, Lanes[L].State);
    const bool AtBarrier = Earliest >= cpu_abi::FirstBarrierState;
    if (Earliest == cpu_abi::Finished || (AtBarrier && !First))
      return;
    std::uint64_t Ballot = 0;
    std::uint32_t Going = 0;
    for (unsigned L = 0; L < Count; ++L) {
      cpu_abi::Item &Lane = Lanes[L];
      if (AtBarrier ? Lane.State == cpu_abi::Finished : Lane.State != Earliest)
        continue;
      Going |= 1U << L;
      Ballot |= (Lane.Offered & 1) << L;
      Lane.Shuffled =
          Lanes[Lane.SourceLane < Count ? Lane.SourceLane : L].Offered;
    }
    for (; Going != 0; Going &= Going - 1) {
      cpu_abi::Item &Lane = Lanes[__builtin_ctz(Going)];
      Lane.Ballot = Ballot;
      Step(Lane);
    }
  }
}

void KernelLaunch::stepGroup(const void *Object, Memory Space,
                             const Size3 &Group) const {
  auto *Items = reinterpret_cast<cpu_abi::Item *>(Space.Private + PrivateBytes);
  unsigned Count = 0;
  for (std::uint64_t Z = 0; Z < Range.GroupSize[2]; ++Z)
    for (std::uint64_t Y = 0; Y < Range.GroupSize[1]; ++Y)
      for (std::uint64_t X = 0; X < Range.GroupSize[0]; ++X)
        Items[Count++] = {
            {Group[0], Group[1], Group[2]}, {X, Y, Z}, 0, 0, 0, 0, 0};
  for (unsigned Alive = Count; Alive != 0;)
    for (unsigned First = 0; First < Count; First += SubGroupSize)
      stepSubGroup(Items + First, std::min(SubGroupSize, Count - First),
                   [&](cpu_abi::Item &Lane) {
                     Chosen->Run(Object, &Range, Space.Local,
                                 Space.Private +
                                     (&Lane - Items) *
                                         Chosen->PrivateBytesPerUnit,
                                 &Lane);
                     Alive -= Lane.State == cpu_abi::Finished;
                   });
}

void KernelLaunch::runGroups(const void *Object, std::uint64_t Begin,
                             std::uint64_t End) const {
  const Memory Space = threadMemory();
  const std::uint64_t Row = Begin / Units[0];
  cpu_abi::Box Group{
      {Begin % Units[0], Row % Units[1], Row / Units[1]},
      {},
      {Range.GroupSize[0], Range.GroupSize[1], Range.GroupSize[2]}};
  if (Chosen->Flags & cpu_abi::Flattened)
    Group.End[0] *=
        std::exchange(Group.End[1], 1) * std::exchange(Group.End[2], 1);
  auto &[X, Y, Z] = Group.GroupId;
  for (; Begin < End; ++Begin) {
    if (Chosen->Flags & cpu_abi::Stepped)
      stepGroup(Object, Space, {X, Y, Z});
    else
      Chosen->Run(Object, &Range, Space.Local, Space.Private, &Group);
    if (++X != Units[0])
      continue;
    X = 0;
    if (++Y == Units[1])
      Y = 0, ++Z;
  }
}

void KernelLaunch::runRows(const void *Object, std::uint64_t Begin,
                           std::uint64_t End) const {
  const Memory Space = threadMemory();
  while (Begin < End) {
    const std::uint64_t Row = Begin / Units[0], X = Begin % Units[0];
    const std::uint64_t Y = Row % Units[1], Z = Row / Units[1];
    const std::uint64_t Length = std::min(Units[0] - X, End - Begin);
    const std::uint64_t Rows =
        Length == Units[0] ? std::min(Units[1] - Y, (End - Begin) / Length) : 1;
    const std::uint64_t RowEnd = X + Length == Units[0]
                                     ? Range.GlobalSize[0]
                                     : (X + Length) * Chosen->Width;
    cpu_abi::Box Part{{}, {X * Chosen->Width, Y, Z}, {RowEnd, Y + Rows, Z + 1}};
    if (const std::uint64_t Odd = RowEnd % Chosen->Width;
        Odd != 0 && (Chosen->Flags & cpu_abi::FullUnits)) {
      cpu_abi::Box Rest = Part;
      Rest.Begin[0] = Part.End[0] = RowEnd - Odd;
      ForRest->Run(Object, &Range, Space.Local, Space.Private, &Rest);
    }
    if (Part.Begin[0] != Part.End[0])
      Chosen->Run(Object, &Range, Space.Local, Space.Private, &Part);

    Begin += Length * Rows;
  }
}

void KernelLaunch::run(ThreadPool &Pool, const void *Object) const {
  Pool.parallelFor(Units[0] * Units[1] * Units[2],
                   [&](std::uint64_t Begin, std::uint64_t End) {
                     const auto RunPiece = [&] {
                       const DefaultFloatEnvironment Guard;
                       if (HasGroups)
                         runGroups(Object, Begin, End);
                       else
                         runRows(Object, Begin, End);
                       if (Range.CacheBytesPerItem != UINT64_MAX)
                         _mm_sfence();
                     };
                     if (StackBytes == 0)
                       RunPiece();
                     else
                       runOnOwnStack(StackBytes, RunPiece);
                   });
}
