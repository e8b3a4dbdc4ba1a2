//===- Mesa.h - A form of kernels for Rusticl -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Mesa has neither of two optional parts of OpenCL. It refuses a variable in
/// global memory. And it takes a generic pointer for a global one, without a
/// word, unless it can see the cast that the pointer came from. A kernel that
/// would notice gets a second form. The passes are in the order in which they
/// run.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_SPIRV_MESA_H
#define SCYTHE_LLVM_LIB_SYCL_SPIRV_MESA_H

#include "Passes.h"

namespace llvm::scythe::spirv {

/// Whether \p V points to private or local memory, for which Mesa has offsets.
bool isOffset(const Value *V);

/// Whether \p Address is that of an access that is wider than its alignment.
bool mayBeMisaligned(const Use &Address);

/// Whether Mesa would refuse or miscompile \p Kernel, which is ready to write.
bool troublesMesa(Function &Kernel);

/// Inlines while a kernel is small, so that few pointers stay generic.
void inlineForMesa(Module &M, unsigned MostInstructions = 2000);

/// Flattens the constants in global memory, and moves them to constant memory.
/// Each work-item gets its own copy of one that holds addresses.
void moveConstants(Module &M);

/// Gives an atomic access through a generic pointer a branch for each address
/// space. It tests the tags of tagGenericPointers.
void branchOnAtomicPointers(Module &M);

/// The same for all other accesses. A generic pointer to private or local
/// memory becomes an offset with a tag in its top bits.
void tagGenericPointers(Module &M);

/// Splits the misaligned accesses to private and local memory.
void alignAccesses(Module &M);

} // namespace llvm::scythe::spirv

#endif // SCYTHE_LLVM_LIB_SYCL_SPIRV_MESA_H
