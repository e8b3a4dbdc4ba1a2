//===- KernelLaunch.h - Running one kernel ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Picks the variant of a kernel that suits a launch, and runs it on the pool.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_KERNELLAUNCH_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_KERNELLAUNCH_H

#include "Backend.h"
#include "ThreadPool.h"
#include "scythe/cpu_abi.h"

namespace scythe::runtime::cpu {

namespace cpu_abi = ::scythe::cpu;

struct CpuKernel final : Kernel {
  bool roundsLike(const Kernel &Other) const override;

  const cpu_abi::Kernel *Code = nullptr;
};

/// Trivial, so that a queue's slots cost nothing until they are used.
class KernelLaunch {
public:
  void prepare(const CpuKernel &Code, const Launch &Work,
               cpu_abi::InstructionSet Host);
  void run(ThreadPool &Pool, const void *Object) const;

private:
  /// The working memory of the thread that runs a work-group.
  struct Memory {
    char *Local, *Private;
  };
  Memory threadMemory() const;
  void runGroups(const void *Object, std::uint64_t Begin,
                 std::uint64_t End) const;
  void runRows(const void *Object, std::uint64_t Begin,
               std::uint64_t End) const;
  void stepGroup(const void *Object, Memory Space, const Size3 &Group) const;

  cpu_abi::Launch Range;
  /// The second takes the ends of rows, if the first needs full units.
  const cpu_abi::Variant *Chosen, *ForRest;
  /// The launch is cut into this many units of work in each dimension.
  Size3 Units;
  std::uint64_t StaticLocalBytes, LocalBytes, PrivateBytes;
  /// Zero if the stack of any thread will do.
  std::uint64_t StackBytes;
  std::uint32_t SubGroupSize;
  bool HasGroups;
};

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_KERNELLAUNCH_H
