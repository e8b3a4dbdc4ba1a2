//===- PinnedCopy.cpp - Large copies of ordinary memory -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PinnedCopy.h"
#include "Allocations.h"

namespace scythe::runtime {

bool copyThroughPinnedMemory(char *To, const char *From, std::size_t Size,
                             bool IsUpload, Stream &On, DeviceImpl &Device) {
  // Pinning takes milliseconds, which a smaller copy would not win back.
  constexpr std::size_t ChunkBytes = std::size_t{4} << 20, FewestChunks = 8;
  if (!Device.Info.PrefersPinnedMemory || Size < FewestChunks * ChunkBytes)
    return false;
  // Code ported from CUDA makes images of device memory.
  if (immortal<Allocations>().find(IsUpload ? From : To))
    return false;
  const std::unique_ptr<Stream> OnHost =
      hostDevice().Driver->createStream(false);
  const MemoryBlock Pinned =
      Device.Memory.allocate(MemoryKind::Host, 2 * ChunkBytes, 256);
  if (!Pinned.Data)
    return false;

  // One side fills a half of the block while the other empties the other half.
  Stream &Filler = IsUpload ? *OnHost : On, &Emptier = IsUpload ? On : *OnHost;
  const auto HalfFor = [&](std::size_t At) {
    return Pinned.Data + At % (2 * ChunkBytes);
  };
  for (std::size_t At = 0; At < Size + ChunkBytes; At += ChunkBytes) {
    if (At < Size)
      Filler.copy(HalfFor(At), From + At, std::min(ChunkBytes, Size - At));
    if (const std::size_t Full = At - ChunkBytes; At != 0)
      Emptier.copy(To + Full, HalfFor(Full), std::min(ChunkBytes, Size - Full));
    OnHost->finish();
    On.finish();
  }
  Device.Memory.release(Pinned);
  return true;
}

} // namespace scythe::runtime
