//===- Workspace.h - Memory that steps need for themselves ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_WORKSPACE_H
#define SCYTHE_SYCL_RUNTIME_CORE_WORKSPACE_H

#include "FaultLog.h"

namespace scythe::runtime {

/// Belongs to the steps of one stream, which use it in turn; or to one node of
/// a native graph, for all its launches.
class Workspace {
public:
  enum class Use { InTurn, ByOneNode };

  Workspace(DeviceImpl &Device, FaultLog &Faults, Use How)
      : Device(Device), Faults(Faults), How(How) {}
  Workspace(const Workspace &) = delete;
  Workspace &operator=(const Workspace &) = delete;
  /// No pending work may use it.
  ~Workspace();

  /// Device memory for the launch that follows.
  char *scratch(std::size_t Size);
  /// A word of device memory that is zero between launches.
  unsigned *counter(Stream &On);
  /// A kernel that faults may leave the counter at any value.
  void distrustCounter() { IsCounterZero = false; }
  /// Host memory that stays untouched until the work given next is complete.
  char *stage(Stream &On, std::size_t Size);
  /// Copies bytes of the host that do not outlive the call.
  void upload(Stream &On, void *To, const void *From, std::size_t Size);
  /// Uploads a kernel object for the launch that follows.
  const void *spill(Stream &On, const void *Object, std::size_t Size,
                    std::size_t Alignment);

  DeviceImpl &Device;
  FaultLog &Faults;

private:
  void replace(MemoryBlock &Held, MemoryKind Kind, std::size_t Size);
  char *reserve(MemoryBlock &Held, std::size_t Size);

  const Use How;
  MemoryBlock Scratch, Counter, Staging, Spilled;
  std::size_t StagingUsed = 0;
  bool IsCounterZero = false;
  /// Pending work may still use these.
  std::vector<MemoryBlock> Outgrown;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_WORKSPACE_H
