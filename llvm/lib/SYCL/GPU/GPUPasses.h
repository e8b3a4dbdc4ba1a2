//===- GPUPasses.h - The passes of the GPU code generators ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_GPU_GPUPASSES_H
#define SCYTHE_LLVM_LIB_SYCL_GPU_GPUPASSES_H

#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace llvm::scythe {

class DeviceLibrary;
class GPUTarget;

/// Lowers the builtins of entry points, but for the global ids of a plain range
/// if \p KeepRangeIds. No dimension has 2^31 work-groups or more.
void lowerWorkItems(Module &M, const GPUTarget &Target, bool IdsFitInInt,
                    bool KeepRangeIds);

/// Fits each kernel over a plain range to a grid of threads. It runs once the
/// kernel is optimised, and calls builtins.
void coverRanges(Module &M, bool Optimize);

/// Gives a kernel that walks along the rows of a local accessor a second body
/// for rows that are aligned. Address spaces must have been inferred.
void alignLocalRows(Module &M);

/// The most bytes that a GPU loads or stores at once.
inline constexpr uint64_t WidestAccess = 16;

/// The type in which that many bytes, or a smaller power of two, are copied.
Type *typeOfPiece(LLVMContext &Context, uint64_t Bytes);

/// Writes out copies of a few words to or from memory that is not private.
void expandSmallCopies(Module &M);

/// Turns the other copies and fills into loops of the widest aligned accesses.
void expandLongCopies(Module &M);

/// Marks the loads of global memory that, as scopes of aliasing show, nothing
/// in \p Kernel writes.
void markInvariantLoads(Function &Kernel);

/// See image::UnaliasedSuffix. Rounding must have been fixed.
void addUnaliasedForms(Module &M);

/// Whether a loop may go on until other code has written to global memory.
bool mayWait(Function &Kernel);

/// See fixRounding. Math must have been lowered.
void fixNVPTXRounding(Function &F);

/// Joins the phis of the two halves of a register. InstCombine must follow.
void keepPairs(Module &M);

/// Marks loops for LLVM's last unrolling pass, unless the user has.
struct SuggestUnrollingPass : PassInfoMixin<SuggestUnrollingPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses);
};

/// Turns C's math functions, and the intrinsics that no GPU has an exact
/// instruction for, into calls of \p Library. Returns whether there were any.
bool lowerMath(Module &M, DeviceLibrary &Library);

/// Clang gives every NVPTX atomic system scope, so the headers call
/// Builtin::AtomicScope just before each. This moves the scope to the
/// atomic.
void applyAtomicScopes(Module &M);

/// LLVM's NVPTX back end ignores the order and scope of a read-modify-write,
/// and before sm_70 it refuses ordered loads and stores. This spells them out.
void expandNVPTXAtomics(Module &M, unsigned SM);

/// A whole warp must reach a WMMA instruction together, which LLVM's
/// intrinsics do not say.
void convergeMatrixCalls(Module &M);

/// Infers the address space of WMMA's loads and stores. Only one that names
/// shared memory becomes a single `ldmatrix`.
void placeMatrixAccesses(Module &M);

/// Writes out conversions between reals and integers of 65 to 128 bits.
void expandWideConversions(Module &M);

/// LLVM's NVPTX back end refuses constants whose values point at each other or
/// at themselves. Here each kernel that reads one first fills in the addresses.
void breakConstantCycles(Module &M);

/// Gives each loop a single entry. No pass that threads jumps may follow.
void makeReducible(Module &M);

/// Does shuffles of bytes, and insertions among them, on integers.
void expandByteShuffles(Module &M);

/// Keeps the AMDGPU back end from seeing where highly aligned variables lie.
void hideStackAddresses(Module &M);

/// Claims the fault record with no atomic update of host memory. Entry points
/// must be finished.
void lockFaultClaims(Module &M);

/// Turns printf into CUDA's vprintf, in formats that the driver understands.
void lowerNVPTXPrintf(Module &M);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_GPU_GPUPASSES_H
