//===- ReductionPlan.cpp - Shares a reduction among work-groups -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Devices.h"

using namespace scythe::runtime;

static std::size_t divideUp(std::size_t Count, std::size_t Size) {
  return Count / Size + (Count % Size != 0);
}

/// The answer is the number of groups, their size and a __range_partition.
bool scythe::runtime::answerReductionPlan(const DeviceImpl &Device, Query &Q) {
  const std::size_t Items = Q.pointer<const Word>()[0];
  const std::size_t BytesPerGroup = Q.pointer<const Word>()[1];
  const std::size_t Units = Device.Info.ComputeUnits;
  constexpr std::size_t ScratchBytes = 16 << 20;
  const auto Limit = [&](std::size_t Groups, std::size_t GroupSize) {
    return std::max<std::size_t>(
        1, std::min({Groups, divideUp(Items, GroupSize),
                     ScratchBytes / (BytesPerGroup + 1)}));
  };

  if (!Device.isCPU()) {
    // Enough groups to fill the device a few times, all sweeping through
    // memory.
    const std::size_t Size =
        std::min<std::size_t>(256, Device.Info.MaxGroupItems);
    const std::size_t Groups = Limit(Units * 24, Size);
    return Q.give(Groups, Size, Size, Groups * Size, Items);
  }

  // Each group takes a block of its own. The native CPU runs a row of items as
  // one vector; an OpenCL driver would run one work-item's loop after another.
  const std::size_t Size = Device.Info.RunsOnHost ? 32 : 1;
  // Short blocks balance the threads, and keep floating-point sums accurate.
  constexpr std::size_t BlockItems = 1 << 15;
  const std::size_t Groups =
      Limit(std::max(Units * 4, Items / BlockItems), Size);
  const std::size_t Block = divideUp(divideUp(Items, Groups), Size) * Size;
  return Q.give(Groups, Size, Block, Size, Block);
}
