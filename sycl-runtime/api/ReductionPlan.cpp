//===- ReductionPlan.cpp - Shares a reduction among work-groups -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "sycl/reduction.hpp"
#include <algorithm>

using namespace __scythe;

static std::size_t divideUp(std::size_t Count, std::size_t Size) {
  return Count / Size + (Count % Size != 0);
}

__range_plan __scythe::__plan_reduction(const sycl::device &Device,
                                        std::size_t Items,
                                        std::size_t BytesPerGroup) {
  namespace info = sycl::info::device;
  const std::size_t Units = Device.get_info<info::max_compute_units>();
  constexpr std::size_t ScratchBytes = 16 << 20;
  const auto Limit = [&](std::size_t Groups, std::size_t GroupSize) {
    return std::max<std::size_t>(
        1, std::min({Groups, divideUp(Items, GroupSize),
                     ScratchBytes / (BytesPerGroup + 1)}));
  };

  if (!Device.is_cpu()) {
    // Enough groups to fill the device a few times, all sweeping through
    // memory.
    const std::size_t Size = std::min<std::size_t>(
        256, Device.get_info<info::max_work_group_size>());
    const std::size_t Groups = Limit(Units * 24, Size);
    return {Groups, Size, {Size, Groups * Size, Items}};
  }

  // Each group takes a block of its own. The native CPU runs a row of items as
  // one vector; an OpenCL driver would run one work-item's loop after another.
  const std::size_t Size =
      Device.get_backend() == sycl::backend::ext_oneapi_native_cpu ? 32 : 1;
  // Short blocks balance the threads, and keep floating-point sums accurate.
  constexpr std::size_t BlockItems = 1 << 15;
  const std::size_t Groups =
      Limit(std::max(Units * 4, Items / BlockItems), Size);
  const std::size_t Block = divideUp(divideUp(Items, Groups), Size) * Size;
  return {Groups, Size, {Block, Size, Block}};
}
