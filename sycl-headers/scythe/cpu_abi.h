//===- cpu_abi.h - How the runtime calls CPU kernels ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The calling convention of the native CPU device. Each slot of an image's
/// entry table points to a Kernel. Dimension 0 is the fastest.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_CPU_ABI_H
#define __SCYTHE_CPU_ABI_H

#include <cstdint>

namespace scythe::cpu {

/// The code version of a native CPU image.
inline constexpr std::uint32_t Version = 4;
inline constexpr std::uint32_t MaxGroupItems = 1024, MaxSubGroupSize = 32;
/// Of local and of private memory.
inline constexpr std::uint32_t MemoryAlignment = 128;
/// Inactive lanes may read and write back this many bytes on either side of
/// local and private memory.
inline constexpr std::uint32_t MemoryMargin = 1024;

/// Unused dimensions have size 1.
struct Launch {
  std::uint64_t GlobalSize[3], GlobalOffset[3], GroupSize[3], GroupCount[3];
  std::uint64_t LocalBytes; ///< What the local accessors take.
  void *FaultRecord;
  const void *DeviceGlobals;
  /// A kernel that passes over more than this for each work-item may store past
  /// the cache. The runtime fences such stores.
  std::uint64_t CacheBytesPerItem;
};

/// The local ids of a whole work-group, or a non-empty part of a plain range
/// without its offset. Begin[0] is a multiple of the variant's width.
struct Box {
  std::uint64_t GroupId[3], Begin[3], End[3];
};

/// A work-item starts in state 0. States below FirstBarrierState wait for the
/// sub-group, in program order, and the others for the work-group.
inline constexpr std::uint32_t FirstBarrierState = 1U << 30, Finished = ~0U;

/// A work-item of a Stepped variant.
struct Item {
  std::uint64_t GroupId[3], LocalId[3];
  /// Left by the work-item when it waits for its sub-group.
  std::uint64_t Offered, SourceLane;
  /// Set before it goes on: what the source lane offered, and the lowest bit of
  /// the offer of each lane that goes on with it.
  std::uint64_t Shuffled, Ballot;
  std::uint32_t State;
};

/// \p Local is where local accessors start; static local memory lies below it.
/// \p Work is a Box, or for a Stepped variant an Item.
using Entry = void(const void *Object, const Launch *Range, void *Local,
                   void *Private, void *Work);

/// x86-64, x86-64-v3 and x86-64-v4.
enum class InstructionSet : std::uint32_t { Baseline, AVX2, AVX512 };

enum VariantFlag : std::uint32_t {
  /// A call runs one work-item up to its next wait, on its own private memory.
  Stepped = 1,
  /// The units of a work-group are alive together, and each has private memory.
  HasBarriers = 2,
  /// Right only if a work-group is one row, or its rows are whole units.
  NeedsWholeUnits = 4,
  /// Takes a work-group as a single row of linear ids.
  Flattened = 8,
  /// Every row must be whole units. The next variant without this flag is no
  /// wider, and can run what is left of a row.
  FullUnits = 16
};

/// One compilation of a kernel. It cuts each row of work-items into units of
/// \c Width, which run in lockstep.
struct Variant {
  Entry *Run;
  std::uint64_t PrivateBytesPerUnit;
  /// At most what the entry and its callees need, C's library aside.
  std::uint64_t StackBytes;
  InstructionSet Needs;
  std::uint32_t Width, Flags;
};

struct Kernel {
  /// The fastest comes first, and the last can run any launch.
  const Variant *Variants;
  std::uint32_t VariantCount, SubGroupSize;
};

} // namespace scythe::cpu

#endif // __SCYTHE_CPU_ABI_H
