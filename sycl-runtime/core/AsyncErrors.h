//===- AsyncErrors.h - Errors that arrive later -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_ASYNCERRORS_H
#define SCYTHE_SYCL_RUNTIME_CORE_ASYNCERRORS_H

#include "Registry.h"

namespace scythe::runtime {

/// The errors of one queue that its handler has not yet seen.
class AsyncErrors {
public:
  explicit AsyncErrors(sycl::async_handler Handler)
      : Handler(std::move(Handler)) {}

  bool hasHandler() const { return static_cast<bool>(Handler); }
  void add(std::exception_ptr Problem);
  /// Calls the handler if there are errors. The default one ends the process.
  void deliver();
  /// Notes that a command of this queue depends on an event of \p Earlier's.
  void follow(const std::shared_ptr<AsyncErrors> &Earlier);
  /// Also delivers for the queues that this one follows, directly or not.
  void deliverWithFollowed();

private:
  const sycl::async_handler Handler;
  std::mutex Lock;
  std::vector<std::exception_ptr> Pending;
  /// Weak, since queues may follow each other.
  std::vector<std::weak_ptr<AsyncErrors>> Followed;
};

/// Writes "error: " and the exception's message to stderr.
void printError(const std::exception_ptr &Problem);
/// For a device's failure that no handler will see. The program's data are
/// garbage, so nothing more of it runs.
[[noreturn]] void exitWith(const std::exception_ptr &Problem);

/// As much as the debug level of \p Culprit, if that is known, lets us say.
std::string describeFault(const image::FaultRecord &Record,
                          const DeviceImpl &Device,
                          const LoadedKernel *Culprit);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_ASYNCERRORS_H
