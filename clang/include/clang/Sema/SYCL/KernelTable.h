//===- KernelTable.h - How kernel objects reach a device --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The one description of a file's kernels. Entry points, the integration
/// header and the remark that explains them are all written from it, so they
/// cannot disagree. It is plain data, and outlives the syntax tree.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_KERNELTABLE_H
#define SCYTHE_CLANG_SEMA_SYCL_KERNELTABLE_H

#include "scythe/kernel_table.h"
#include "llvm/ADT/STLExtras.h"
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace clang::scythe {

using LaunchKind = __scythe::__launch_kind;
using ParamKind = __scythe::__param_kind;
using SpecialSite = __scythe::__site;

/// The most that a kernel may capture.
inline constexpr uint32_t MaxKernelObjectSize = 4 << 20;

/// A byte range of the kernel object. Ranges need not follow fields:
/// neighbouring bit-fields share bytes and must travel together.
struct KernelParam {
  ParamKind Kind;
  uint32_t Offset, Size;
  std::string Path; ///< As the user would write it, such as "grid.rows".
  std::string Type;
};

struct KernelParamPlan {
  std::vector<KernelParam> Params; ///< Sorted, and never overlapping.
  std::vector<SpecialSite> Sites;
  bool HasMutableMembers = false;
};

/// How the device compilation lays out a type, to compare with another
/// compiler's way. Types refer to each other by index, and the first is an
/// opaque one.
struct TypeLayout {
  enum KindType { Opaque, Integer, Real, Pointer, Array, Class, Union };
  struct Member {
    std::string Name; ///< BaseName for a base.
    uint64_t FirstBit;
    uint64_t Bits; ///< Without padding at the end that a neighbour may use.
    bool IsBitField;
    unsigned Type;
  };
  static constexpr const char *BaseName = "(base)";

  KindType Kind = Opaque;
  uint64_t Size = 0;
  std::string Name;
  /// Of an array, or what a pointer or an accessor leads to.
  unsigned Element = 0;
  std::vector<Member> Members;
};

/// A part of the kernel object that another compilation may keep at another
/// offset.
struct Capture {
  uint32_t Offset, Size;
  uint64_t Layout; ///< A digest of the part's type and layout.
  std::string Path;
  unsigned Type = 0; ///< In KernelRecord::Layouts.
};

struct KernelRequirements {
  /// Fastest dimension first; all zero if any size will do.
  std::array<uint32_t, 3> GroupSize = {};
  uint32_t SubGroupSize = 0;
  uint64_t Aspects = 0;
};

struct KernelRecord {
  std::string Key, Name, File;
  uint32_t Line = 0, Column = 0;
  LaunchKind Kind = LaunchKind::__single_task;
  uint32_t Dimensions = 1, ObjectSize = 1, ObjectAlign = 1;
  bool IsSameInAllFiles = false, CallsOtherFiles = false;
  KernelParamPlan Plan;
  std::vector<Capture> Captures;
  KernelRequirements Requirements;
  /// The keys of the specialization constants that it reads, sorted.
  std::vector<uint64_t> Constants;

  // These let another host compiler's kernels be matched; no header has them.
  /// What typeid gives for the kernel's __kernel_entry.
  std::string TypeName;
  /// What it gives for the kernel's name, and the key prefix of that name.
  std::pair<std::string, std::string> NameQuery;
  std::vector<TypeLayout> Layouts;
};

struct ConstantRecord {
  std::string TypeName;
  uint64_t Key;
  bool IsReadForOtherFiles = false;
};

struct DeviceGlobalRecord {
  std::string Name;
  /// Of the host's variable.
  std::string Symbol;
  uint64_t Digest = 0, Size = 0;
  bool IsSameInAllFiles = false;
};

/// What a file's symbol table holds beside its kernels.
struct VariableTable {
  std::vector<ConstantRecord> Constants;
  std::vector<DeviceGlobalRecord> DeviceGlobals;
};

/// Sorted by key.
using KernelTable = std::vector<KernelRecord>;

inline void sortByKey(KernelTable &Table) {
  llvm::sort(Table, [](const auto &A, const auto &B) { return A.Key < B.Key; });
}

inline const KernelRecord *findKernel(const KernelTable &Table,
                                      const std::string &Key) {
  auto Found = llvm::partition_point(
      Table, [&](const KernelRecord &Other) { return Other.Key < Key; });
  return Found != Table.end() && Found->Key == Key ? &*Found : nullptr;
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_KERNELTABLE_H
