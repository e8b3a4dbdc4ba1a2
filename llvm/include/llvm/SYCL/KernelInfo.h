//===- KernelInfo.h - What a code generator knows of a kernel ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The frontend leaves each kernel as a function `void KEY(ptr %object)` whose
/// attributes hold its parameter plan. So device IR describes itself, also when
/// it is stored for a device link.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_KERNELINFO_H
#define SCYTHE_LLVM_SYCL_KERNELINFO_H

#include "scythe/kernel_table.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <array>
#include <cstdint>
#include <string>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace llvm::scythe {

using LaunchKind = __scythe::__launch_kind;
using ParamKind = __scythe::__param_kind;

/// A byte range of the kernel object. Ranges are sorted and never overlap, and
/// no kernel reads a byte outside them. An array is never split.
struct ParamRange {
  ParamKind Kind;
  uint32_t Offset, Size;
  /// At most 8, and it divides both the offset and the size.
  uint32_t align() const;
};

struct KernelInfo {
  /// For messages, such as "'Blur' at blur.cpp:10".
  StringRef Origin;
  LaunchKind Kind = LaunchKind::__single_task;
  uint32_t Dimensions = 1;
  uint32_t ObjectSize = 1, ObjectAlign = 1;
  /// The kernel may write to the object, so each work-item needs its own.
  bool HasMutableMembers = false;
  bool HasAccessors = false;
  /// An nd_range kernel that is launched with one work-item in each group.
  bool IsHierarchical = false;
  /// Fastest dimension first; zero if none is required.
  std::array<uint32_t, 3> RequiredGroupSize = {};
  uint32_t RequiredSubGroupSize = 0;
  uint64_t RequiredAspects = 0;
  SmallVector<ParamRange, 8> Params;

  /// What the code may count on; all zero if nothing.
  std::array<uint32_t, 3> knownGroupSize() const {
    return IsHierarchical ? std::array<uint32_t, 3>() : RequiredGroupSize;
  }

  /// Writes string attributes such as
  ///   "scythe-kernel"="range:2" "scythe-object"="208:8"
  ///   "scythe-params"="p0:8,i8:4,b12:196"
  /// They are part of the stored formats. Unlike metadata, which any pass may
  /// drop, attributes stay with a function.
  void attachTo(Function &F) const;
  static Expected<KernelInfo> readFrom(const Function &F);
};

/// Such as "the kernel 'Blur' at blur.cpp:10".
std::string nameInMessages(const Function &Kernel);

bool isKernel(const Function &F);
/// Sorted by name.
SmallVector<Function *, 8> kernelsOf(Module &M);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_KERNELINFO_H
