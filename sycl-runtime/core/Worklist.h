//===- Worklist.h - Running the commands that are held back -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_WORKLIST_H
#define SCYTHE_SYCL_RUNTIME_CORE_WORKLIST_H

#include "Scheduler.h"

namespace scythe::runtime {

/// Guards what links commands, and the segments of buffers. Held only briefly.
std::mutex &schedulerLock();

/// Whether \p Device can wait for \p Earlier without the host's help.
inline bool canFollow(const DeviceImpl &Device, const Command &Earlier) {
  return Earlier.isResolved() &&
         (Earlier.Device == &Device || Earlier.isKnownComplete());
}

/// Gives a command to a stream of \p Queue, whose lock \p Order holds. That is
/// released, and \p Before cleared. Unless \p IsKnownToOthers, this also
/// resolves the command.
void issue(Timeline &Queue, std::unique_lock<std::mutex> &Order,
           Command &Issued, DependencySet &Before, Array<Step> Steps,
           Array<Ref<Command>> WaitList, bool IsKnownToOthers);

/// Holds commands back, and then runs those that nothing blocks.
class Worklist final : public TransferPlanner {
public:
  // These need the scheduler's lock.
  /// \p Held has its payload.
  void add(Command &Held);
  Ref<Command> transfer(Timeline &Queue, Step Copy,
                        const Ref<Command> &Source) override;

  // These need no lock to be held.
  void resolve(Command &Done);
  void run(Command &Held);
  /// If the caller \p WillWait for those that are ready now, it runs them
  /// itself.
  void drain(bool WillWait = false);

private:
  std::vector<Ref<Command>> Ready;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_WORKLIST_H
