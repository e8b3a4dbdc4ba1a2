//===- Phases.h - What a work-group does between barriers -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// In most kernels it can be shown that all units go from one barrier to the
/// same next one. A unit then needs no state, each phase between barriers can
/// have loops of its own, and a value that all units share is kept once.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NATIVECPU_PHASES_H
#define SCYTHE_LLVM_LIB_SYCL_NATIVECPU_PHASES_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Instructions.h"

namespace llvm::scythe::cpu {

struct Phases {
  /// Returns nothing if units may part ways at one of the \p Barriers, or if
  /// the phases have too much code in common. Ends a block after each barrier.
  static std::optional<Phases> find(Function &Item,
                                    ArrayRef<CallInst *> Barriers);

  /// The values that are the same in every unit.
  DenseSet<const Value *> Shared;
  /// For the first phase, and then the one after each barrier.
  SmallVector<bool> UsesGlobalMemory;
};

} // namespace llvm::scythe::cpu

#endif // SCYTHE_LLVM_LIB_SYCL_NATIVECPU_PHASES_H
