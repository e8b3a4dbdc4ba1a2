//===- ImplicitLockstep.h - Sub-groups that run as warps --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Kokkos, and code ported from CUDA, pass values between the work-items of a
/// warp through local memory with no barrier. A GPU runs those in lockstep. On
/// a CPU they need a sub-group barrier wherever that may happen.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_IMPLICITLOCKSTEP_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_IMPLICITLOCKSTEP_H

#include "llvm/IR/Instructions.h"

namespace llvm::scythe {

/// Whether an object, as getUnderlyingObject gives it, is local memory.
using LocalObjectTest = function_ref<bool(const Value *)>;

/// Whether a work-item shares its group with others. If not, no barrier is
/// added.
bool hasNeighbours(const Function &Kernel);

/// If \p Kernel lets a pointer to local memory out of its sight, inlines one
/// level of the calls that may use it. Returns whether it has; stack slots
/// should then be promoted, and this tried again.
bool inlineUsersOfLocalMemory(Function &Kernel, LocalObjectTest IsLocal);

/// Adds the barriers, and returns whether any was needed. Equal addresses
/// should have been merged.
bool markImplicitLockstep(Function &Kernel, LocalObjectTest IsLocal);

/// Tells those barriers from the user's. Only some of a sub-group may reach
/// one, and it must hold the others back no longer than until they wait
/// elsewhere.
bool isImplicitBarrier(const Instruction &I);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_IMPLICITLOCKSTEP_H
