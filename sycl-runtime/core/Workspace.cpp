//===- Workspace.cpp - Memory that steps need for themselves --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Workspace.h"

namespace scythe::runtime {

Workspace::~Workspace() {
  for (const MemoryBlock &Memory : Outgrown)
    Device.Memory.release(Memory);
  for (const MemoryBlock &Memory : {Scratch, Counter, Staging, Spilled})
    Device.Memory.release(Memory);
}

void Workspace::replace(MemoryBlock &Held, MemoryKind Kind, std::size_t Size) {
  constexpr std::size_t Alignment = 256;
  const MemoryBlock Larger = Device.Memory.require(Kind, Size, Alignment);
  if (Held.Data)
    Outgrown.push_back(Held);
  Held = Larger;
}

char *Workspace::reserve(MemoryBlock &Held, std::size_t Size) {
  if (!Held.Data || Size > Held.Capacity)
    replace(Held, MemoryKind::Device, std::max(Size, 2 * Held.Capacity));
  return Held.Data;
}

char *Workspace::scratch(std::size_t Size) { return reserve(Scratch, Size); }

unsigned *Workspace::counter(Stream &On) {
  const unsigned Zero = 0;
  reserve(Counter, sizeof(Zero));
  if (!IsCounterZero)
    On.fill(Counter.Data, &Zero, sizeof(Zero), 1);
  IsCounterZero = true;
  return reinterpret_cast<unsigned *>(Counter.Data);
}

char *Workspace::stage(Stream &On, std::size_t Size) {
  constexpr std::size_t FirstSize = std::size_t{256} << 10;
  if (How == Use::ByOneNode || Size > Staging.Capacity) {
    replace(Staging, MemoryKind::Host,
            How == Use::ByOneNode ? Size : std::max(FirstSize, 4 * Size));
    StagingUsed = 0;
  } else if (StagingUsed + Size > Staging.Capacity) {
    On.finish();
    StagingUsed = 0;
  }
  return Staging.Data + std::exchange(StagingUsed, StagingUsed + Size);
}

void Workspace::upload(Stream &On, void *To, const void *From,
                       std::size_t Size) {
  On.copy(To, std::memcpy(stage(On, Size), From, Size), Size);
}

const void *Workspace::spill(Stream &On, const void *Object, std::size_t Size,
                             std::size_t Alignment) {
  char *To = reserve(Spilled, Size + Alignment);
  To += -reinterpret_cast<std::uintptr_t>(To) % Alignment;
  upload(On, To, Object, Size);
  return To;
}

} // namespace scythe::runtime
