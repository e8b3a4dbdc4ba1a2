//===- FaultTracker.h - Where a wait must look for faults -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A wait for a stream reports the faults of its own kernels, of the native
/// graphs that it has launched, and of the streams that it has followed.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_FAULTTRACKER_H
#define SCYTHE_SYCL_RUNTIME_CORE_FAULTTRACKER_H

#include "AsyncErrors.h"
#include "Steps.h"

namespace scythe::runtime {

class CommandStream;

/// A command, by its number in a stream. Zero stands for none.
using StreamPosition = std::pair<CommandStream *, std::uint64_t>;

/// Belongs to one CommandStream, and knows its commands by their numbers.
class FaultTracker {
public:
  /// Once true, it stays so.
  bool mayFault() const { return MayFault; }
  void addKernel() {
    if (!MayFault.load(std::memory_order_relaxed))
      MayFault = true;
  }
  void addGraph(std::uint64_t Number, std::shared_ptr<CapturedGraph> Graph);
  /// Notes that command \p Number follows one of a stream that may fault.
  void addDependency(std::uint64_t Number, StreamPosition Earlier);

  /// For when the commands up to \p Number are complete. Returns the graphs to
  /// look at. Adds the streams to look at to \p Followed, each with the last of
  /// its commands that is then known to be complete.
  std::vector<std::shared_ptr<CapturedGraph>>
  reach(std::uint64_t Number, std::vector<StreamPosition> &Followed);

  /// With null, a failure ends the process.
  void reportTo(AsyncErrors *Handler);
  void report(Failure Problem);

private:
  /// Our command \c Here follows command \c There of another stream.
  struct Link {
    std::uint64_t Here, There;
  };

  std::atomic<bool> MayFault = false;
  /// Guards the rest. Waits take it, so it is never held for long.
  std::mutex Lock;
  AsyncErrors *Errors = nullptr;
  std::map<CommandStream *, Link> Upstream;
  /// Native graphs that may be running, with their last command.
  std::map<std::shared_ptr<CapturedGraph>, std::uint64_t> Graphs;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_FAULTTRACKER_H
