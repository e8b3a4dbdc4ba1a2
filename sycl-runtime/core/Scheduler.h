//===- Scheduler.h - Orders commands ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each queue feeds one in-order lane. A command whose dependencies are all
/// earlier in that lane, or complete, goes straight to it. Any other becomes a
/// node, which the thread that resolves its last blocker runs.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_SCHEDULER_H
#define SCYTHE_SYCL_RUNTIME_CORE_SCHEDULER_H

#include "Storage.h"

namespace scythe::runtime {

/// A command as the scheduler is given it.
struct Request {
  explicit Request(std::pmr::memory_resource &Arena)
      : Steps(&Arena), Accesses(&Arena), After(&Arena) {}

  /// A host task, which gets its buffers on the host.
  bool isOnHost() const { return Steps.empty() && !OnHost.empty(); }

  std::pmr::vector<Step> Steps;
  std::vector<HostWork> OnHost;
  std::pmr::vector<Access> Accesses;
  std::pmr::vector<sycl::event> After;
  /// Wait for the command, unless something holds it back from the device.
  bool WantsToBlock = false;
  /// It follows all earlier commands of its queue.
  bool FollowsAll = false;
  /// All later commands of its queue follow it.
  bool PrecedesAll = false;
};

sycl::event submit(Timeline &Queue, Request &Work);

void wait(const Dependency &Awaited);
/// Waits for the commands that were submitted before the call.
void wait(Timeline &Queue);
bool isIdle(Timeline &Queue);
sycl::info::event_command_status statusOf(const Dependency &Awaited);
std::vector<sycl::event> waitListOf(Command &Node);

/// Lets the host use a buffer, and holds back the commands that conflict.
class HostAccess {
public:
  /// Waits until the data are on the host.
  explicit HostAccess(const Access &Use);
  HostAccess(const HostAccess &) = delete;
  HostAccess &operator=(const HostAccess &) = delete;
  ~HostAccess();

private:
  const Ref<Command> Hold = Ref<Command>::make();
};

/// Like a HostAccess around \p Work, but it does not wait.
void accessLater(const Access &Use, HostWork Work);

/// Whether this thread is destroying what a host task captured. That task is
/// not complete yet, so the destructor of a buffer must not wait.
bool isRetiringHostTask();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_SCHEDULER_H
