//===- GPUTarget.h - What sets one GPU apart from another -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// NVPTX and AMDGCN share one pipeline, which asks this interface for the
/// instructions, libraries and file format of each.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_GPU_GPUTARGET_H
#define SCYTHE_LLVM_LIB_SYCL_GPU_GPUTARGET_H

#include "scythe/group_sizes.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"

namespace llvm::scythe {

class DeviceLibrary;

/// What the hardware tells a work-item, in each dimension.
enum class GridRegister { LocalId, LocalSize, GroupId };

using ::scythe::MaxRangeGroupItems;
inline constexpr unsigned MaxGroupItems = 1024;

class GPUTarget {
public:
  explicit GPUTarget(Pipeline &P) : P(P) {}
  virtual ~GPUTarget() = default;

  /// Runs the whole pipeline.
  Expected<DeviceCode> compile();

  virtual unsigned subGroupSize() const = 0;
  /// Whether the runtime may need several launches to cover \p Dimension.
  virtual bool needsGroupOffset(unsigned Dimension) const = 0;
  /// An i32.
  virtual Value *read(IRBuilder<> &B, GridRegister Which,
                      unsigned Dimension) const = 0;
  /// Lowers barriers, 32-bit shuffles, ballots and fast math. Null for others.
  virtual Value *lower(IRBuilder<> &B, Builtin Id, CallInst &Call) const = 0;

protected:
  /// Checks the architecture, and selects the target machine.
  virtual void selectMachine() = 0;
  virtual EntryConvention convention() const = 0;
  /// Tells the back end what is known of the launches of an entry point.
  virtual void annotate(Function &Kernel, const KernelInfo &Info) const = 0;
  virtual void endWorkItem(IRBuilder<> &B) const = 0;
  /// Runs the pipeline up to where loops are unrolled and vectorised.
  virtual void buildAndSimplify();
  /// Runs before optimisation, once calls have been inlined into kernels.
  virtual void lowerEarly() = 0;
  /// Runs last before the back end.
  virtual void lowerLate() {}
  virtual DeviceLibrary &mathLibrary() = 0;
  /// Fills in the bytes for a stage from Assembly on, and their version.
  virtual void emit(DeviceCode &Code) = 0;

  void applyLaunchFacts();
  void markInvariantLoads();
  void simplify();
  bool flushesDenormals() const;

  Pipeline &P;
  /// The job's architecture, or else the default.
  std::string Arch;

private:
  void buildKernels();
  void lowerQueries(bool KeepRangeIds);
  void optimizeEarly();
  void optimizeLate();
  void linkMath();
  void adoptDefinitions(Module &M) const;
};

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_GPU_GPUTARGET_H
