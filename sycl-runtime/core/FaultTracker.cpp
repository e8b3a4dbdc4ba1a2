//===- FaultTracker.cpp - Where a wait must look for faults ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FaultTracker.h"

namespace scythe::runtime {

void FaultTracker::addGraph(std::uint64_t Number,
                            std::shared_ptr<CapturedGraph> Graph) {
  const std::lock_guard Guard(Lock);
  Graphs[std::move(Graph)] = Number;
  MayFault = true;
}

void FaultTracker::addDependency(std::uint64_t Number, StreamPosition Earlier) {
  const std::lock_guard Guard(Lock);
  Link &Latest = Upstream[Earlier.first];
  Latest = {Number, std::max(Latest.There, Earlier.second)};
  MayFault = true;
}

std::vector<std::shared_ptr<CapturedGraph>>
FaultTracker::reach(std::uint64_t Number,
                    std::vector<StreamPosition> &Followed) {
  std::vector<std::shared_ptr<CapturedGraph>> Launched;
  const std::lock_guard Guard(Lock);
  for (auto Each = Upstream.begin(); Each != Upstream.end();) {
    const bool IsPast = Each->second.Here <= Number;
    Followed.emplace_back(Each->first, IsPast ? Each->second.There : 0);
    Each = IsPast ? Upstream.erase(Each) : std::next(Each);
  }
  for (auto Each = Graphs.begin(); Each != Graphs.end();) {
    Launched.push_back(Each->first);
    Each = Each->second <= Number ? Graphs.erase(Each) : std::next(Each);
  }
  return Launched;
}

void FaultTracker::reportTo(AsyncErrors *Handler) {
  const std::lock_guard Guard(Lock);
  Errors = Handler;
}

void FaultTracker::report(Failure Problem) {
  const std::lock_guard Guard(Lock);
  if (!Errors)
    exitWith(Problem);
  Errors->addDeviceFailure(std::move(Problem));
}

} // namespace scythe::runtime
