//===- Grid.cpp - Launches on a grid of work-groups -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Grid.h"

namespace scythe::runtime {

Size3 chooseGroupSize(const Size3 &GlobalSize, std::uint64_t Items,
                      const Size3 &MaxGroupSize) {
  // The fastest dimension goes first, so that neighbours touch neighbours.
  Size3 Group = {1, 1, 1};
  for (int D = 0; D < 3; ++D)
    for (; Items > 1 && Group[D] < GlobalSize[D] &&
           2 * Group[D] <= MaxGroupSize[D];
         Items /= 2)
      Group[D] *= 2;
  return Group;
}

} // namespace scythe::runtime
