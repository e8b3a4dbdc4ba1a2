//===- AsyncErrors.h - Errors that wait for a handler -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_ASYNCERRORS_H
#define SCYTHE_SYCL_RUNTIME_CORE_ASYNCERRORS_H

#include "Failure.h"
#include <set>

namespace scythe::runtime {

/// A context shares its handler with its queues. Null stands for none.
using AsyncHandler = std::shared_ptr<const Callback>;

/// The errors of one queue that its handler has not yet seen.
class AsyncErrors {
public:
  explicit AsyncErrors(AsyncHandler Handler) : Handler(std::move(Handler)) {}
  /// Ends the process if a device has failed, since nobody can hear of it now.
  ~AsyncErrors();

  bool hasHandler() const { return bool(Handler); }
  void add(Failure Problem);
  /// Later commands work on garbage, so without a handler the process ends.
  void addDeviceFailure(Failure Problem);
  /// Calls the handler if there are errors. The default one ends the process.
  void deliver();

  /// Notes that a command of this queue depends on an event of \p Earlier's.
  void follow(const std::shared_ptr<AsyncErrors> &Earlier);
  /// Also delivers for the queues that this one follows, directly or not.
  void deliverWithFollowed();

private:
  const AsyncHandler Handler;
  std::mutex Lock;
  std::vector<Failure> Pending;
  bool HasDeviceFailed = false;
  /// Weak, since queues may follow each other.
  std::set<std::weak_ptr<AsyncErrors>, std::owner_less<>> Followed;
  std::size_t NextSweep = 0;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_ASYNCERRORS_H
