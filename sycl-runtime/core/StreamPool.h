//===- StreamPool.h - All the streams of the process ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A CommandStream is never destroyed, since commands point to it. A new queue
/// takes over one that is idle.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STREAMPOOL_H
#define SCYTHE_SYCL_RUNTIME_CORE_STREAMPOOL_H

#include "CommandStream.h"

namespace scythe::runtime {

class StreamPool {
public:
  /// Failures go to \p Errors until release().
  CommandStream &acquire(DeviceImpl &Owner, bool Profiled, AsyncErrors &Errors);
  /// The same, for a stream that the program has made.
  CommandStream &adopt(DeviceImpl &Owner, std::unique_ptr<Stream> Native,
                       AsyncErrors &Errors);
  void release(CommandStream &Used);

  /// Needs the lock of \p Busy, which is not yet active.
  void activate(CommandStream &Busy);
  /// Waits for what has been given to the devices that \p Counts picks.
  void finishAll(const std::function<bool(const DeviceImpl &)> &Counts);
  /// Calls no driver, and waits for no lock.
  bool areAllIdle();

private:
  enum class Sort { Plain, Profiled, Adopted };

  CommandStream *takeIdle(DeviceImpl &Owner, Sort Wanted);
  void deactivateIfIdle(CommandStream &Done);

  /// Taken after a stream's own lock.
  std::mutex Lock;
  /// Those that no queue has, the oldest first.
  std::map<std::pair<DeviceImpl *, Sort>, std::deque<CommandStream *>> Released;
  /// Those that may have work, so that waiting for all skips the others.
  std::vector<CommandStream *> Active;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STREAMPOOL_H
