//===- MemoryPool.cpp - Allocations of one device -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "MemoryPool.h"
#include "Devices.h"

namespace scythe::runtime {

/// Programs written for GPUs assume the smaller of these alignments.
static constexpr std::size_t SmallestAlignment = 128, LargestAlignment = 256;
static constexpr std::size_t LargestStep = std::size_t{2} << 20;

/// Eight sizes for each power of two, so at most an eighth is wasted.
static std::size_t sizeClassOf(std::size_t Bytes) {
  std::size_t Step = LargestAlignment;
  while (Step * 16 < Bytes && Step < LargestStep)
    Step *= 2;
  return roundUp(Bytes, Step);
}

MemoryPool::MemoryPool(DeviceImpl &Owner)
    : Owner(Owner), Source(*Owner.Driver) {}

/// With no gap, a pointer to the start of a block might be one to the end of
/// the block before. A gap may cost a large page, so not every block gets one.
bool MemoryPool::shouldLeaveGap() const {
  const std::lock_guard Guard(ExtentsLock);
  return Source.Info.SpecializesArguments &&
         Extents.size() * LargestStep < Source.Info.GlobalMemoryBytes / 128;
}

bool MemoryPool::startsBlock(const void *Address) const {
  const std::lock_guard Guard(ExtentsLock);
  const auto Found = Extents.find(static_cast<const char *>(Address));
  return Found != Extents.end() &&
         (Found == Extents.begin() || std::prev(Found)->second != Address);
}

MemoryBlock MemoryPool::allocate(MemoryKind Kind, std::size_t Bytes,
                                 std::size_t Alignment) {
  constexpr std::size_t AddressSpace = std::size_t{1} << 47;
  if (Bytes >= AddressSpace || Alignment >= AddressSpace)
    return {};
  Owner.use();
  MemoryBlock Result;
  Result.Kind = Kind;
  Result.Capacity = std::max<std::size_t>(Bytes, 1) +
                    (Alignment > LargestAlignment ? Alignment : 0);
  const std::size_t BaseAlignment =
      std::clamp(Alignment, SmallestAlignment, LargestAlignment);
  try {
    if (Source.Info.UsesHostMemory) {
      Result.Base = Source.allocate(Kind, Result.Capacity, BaseAlignment);
    } else if (sizeClassOf(Result.Capacity + 1) + LargestAlignment >
               Source.Info.MaxAllocationBytes) {
      // Rounding or padding would take it past what the driver grants.
      Result.Base = take(Kind, Result.Capacity, BaseAlignment);
    } else {
      Result.Capacity = sizeClassOf(Result.Capacity + shouldLeaveGap());
      Result.Base = take(Kind, Result.Capacity, LargestAlignment);
    }
  } catch (const Error &Cause) {
    throw translate(Cause, "cannot allocate on '" + Source.Info.Name + "'");
  }
  if (!Result.Base)
    return {};
  const auto Address = reinterpret_cast<std::uintptr_t>(Result.Base);
  Result.Data =
      static_cast<char *>(Result.Base) + roundUp(Address, Alignment) - Address;
  if (Source.Info.SpecializesArguments) {
    const std::lock_guard Guard(ExtentsLock);
    Extents[Result.Data] = Result.Data + Bytes;
  }
  return Result;
}

MemoryBlock MemoryPool::require(MemoryKind Kind, std::size_t Bytes,
                                std::size_t Alignment) {
  const MemoryBlock Result = allocate(Kind, Bytes, Alignment);
  if (!Result.Data)
    raise(errc::memory_allocation, "device '" + Source.Info.Name +
                                       "' has no room for " +
                                       std::to_string(Bytes) + " bytes");
  return Result;
}

void *MemoryPool::take(MemoryKind Kind, std::size_t Bytes,
                       std::size_t Alignment) {
  const std::lock_guard Guard(Lock);
  if (const auto Found = Spare.find({Kind, Bytes}); Found != Spare.end()) {
    SpareBytes -= Bytes;
    return Spare.extract(Found).mapped();
  }
  if (void *Memory = Source.allocate(Kind, Bytes, Alignment))
    return Memory;
  for (const auto &[Key, Memory] : std::exchange(Spare, {}))
    Source.deallocate(Key.first, Memory);
  SpareBytes = 0;
  return Source.allocate(Kind, Bytes, Alignment);
}

void MemoryPool::release(const MemoryBlock &Memory) noexcept {
  if (!Memory.Base)
    return;
  if (Source.Info.SpecializesArguments) {
    const std::lock_guard Guard(ExtentsLock);
    Extents.erase(Memory.Data);
  }
  if (!Source.Info.UsesHostMemory) {
    const std::lock_guard Guard(Lock);
    if (SpareBytes + Memory.Capacity <= Source.Info.GlobalMemoryBytes / 32) {
      SpareBytes += Memory.Capacity;
      Spare.emplace(std::pair(Memory.Kind, Memory.Capacity), Memory.Base);
      return;
    }
  }
  Source.deallocate(Memory.Kind, Memory.Base);
}

} // namespace scythe::runtime
