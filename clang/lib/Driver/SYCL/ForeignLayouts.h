//===- ForeignLayouts.h - Layouts of another compiler -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNLAYOUTS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNLAYOUTS_H

#include "clang/Sema/SYCL/KernelTable.h"
#include "llvm/DebugInfo/DWARF/DWARFDie.h"

namespace clang::scythe {

/// Captures, and where the host keeps each.
struct HostCaptures {
  std::vector<Capture> Captures;
  std::vector<uint32_t> Offsets;
};

/// Finds the captures of \p Record in \p Object, the kernel object's type in
/// debug information, which holds the \p User's. One whose members lie
/// elsewhere on the host is split, so that each member is moved by itself.
llvm::Expected<HostCaptures> findCaptures(const KernelRecord &Record,
                                          llvm::DWARFDie Object,
                                          llvm::DWARFDie User);

/// Without typedefs and qualifiers.
llvm::DWARFDie typeOf(llvm::DWARFDie Entry);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNLAYOUTS_H
