//===- Passes.h - The steps from device IR to SPIR-V ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's back end and the translator both stumble over parts of LLVM IR, and
/// drivers over parts of what they write. These passes, listed in the order in
/// which they run, reduce a module to a subset that all of them take: scalars
/// of the usual widths, untyped memory, and calls of SPIR-V's own builtins.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_SPIRV_PASSES_H
#define SCYTHE_LLVM_LIB_SYCL_SPIRV_PASSES_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm::scythe::spirv {

inline constexpr unsigned PrivateAddressSpace = 0, ConstantAddressSpace = 2,
                          GenericAddressSpace = 4;

/// SPIR-V's own numbers.
enum class Scope { CrossDevice, Device, Workgroup, Subgroup };
enum MemorySemantics : unsigned {
  Acquire = 0x2,
  Release = 0x4,
  AcquireRelease = 0x8,
  SequentiallyConsistent = 0x10,
  AllMemory = 0x300 ///< Local and global.
};

/// Whom a module is for. See image::CPUDriverArch and those that follow it.
enum class Drivers { Any, CPU, IntelGPU, Mesa };

/// Whom the first, or only, form of a job's kernels is for.
Drivers driversOf(const DeviceJob &Job);

/// Offers \p Rewrite each instruction that \p M has now, and a builder before
/// it. A result other than null replaces the instruction; if that has no uses,
/// any will do. Returns whether anything was replaced.
bool rewriteInstructions(
    Module &M, function_ref<Value *(IRBuilder<> &, Instruction &)> Rewrite);

/// Moves the stack slots of fixed size to the start of \p F, and returns the
/// position after them.
BasicBlock::iterator gatherStackSlots(Function &F);

/// Turns constant expressions and null pointers among the operands of \p I into
/// instructions.
void materializeOperands(Instruction &I);

/// Whether \p T is a scalar type that the drivers have.
bool isLegalScalar(const Type *T, Drivers For = Drivers::Any);

/// Records that SPIR-V cannot express \p What, such as "inline assembly". The
/// kernels that reach \p At get no code, so the caller may leave it as it is.
void giveUp(Instruction &At, const Twine &What);
/// The message that giveUp has left on \p F, if any.
StringRef obstacleIn(const Function &F);

/// Calls the builtin "__spirv_" + \p Name. A pointer among the arguments points
/// to \p Pointee.
CallInst *callSPIRV(IRBuilderBase &B, const Twine &Name, Type *Result,
                    ArrayRef<Value *> Arguments, Type *Pointee = nullptr);

/// Calls a builtin that depends on its arguments and the work-item alone.
CallInst *callPureSPIRV(IRBuilderBase &B, const Twine &Name, Type *Result,
                        ArrayRef<Value *> Arguments = {});

/// Whether \p Kernel would differ in the form for Intel's GPUs.
bool gainsOnIntelGPU(Function &Kernel);
/// Keeps the code that the headers have for these drivers.
void chooseInstructions(Module &M, Drivers For);

/// Leaves only functions that take and return legal scalars. It inlines the
/// others, and makes a callee copy its own `byval` arguments.
void legalizeSignatures(Module &M);

/// Shows that local accessors point to local memory, in time for the inference
/// of address spaces.
void lowerLocalMemory(Module &M);

/// The metadata that keeps a driver from vectorising a kernel.
inline constexpr StringLiteral ScalarHint = "vec_type_hint";

/// Returns image::ForPoCL and image::ForIntelCPU, for the drivers that may
/// miscompile \p Kernel as it is.
uint32_t findTroubledDrivers(Function &Kernel);

/// A sub-group that the driver knows nothing of, as i64s: the work-item's lane,
/// the local id of lane 0, and the number of lanes.
struct EmulatedSubGroup {
  Value *Self, *First, *Count;
};
EmulatedSubGroup emulatedSubGroup(IRBuilder<> &B);
/// Makes the ids and sizes of \p Kernel's sub-groups those of emulated ones.
void emulateSubGroupQueries(Function &Kernel);

/// Whether the runtime has built the module for that kind of ids.
Value *hasIds(IRBuilder<> &B, image::IdKind Kind);

/// An i64 that a CPU driver takes to differ between work-items.
Value *opaqueZero(IRBuilder<> &B);

/// Lowers faults, and sees to it that a whole group reaches each barrier even
/// if work-items fail. For CPU drivers, sub-groups then need nothing but
/// barriers.
void keepGroupsTogether(Module &M, Drivers For);

/// Gives each loop one edge from outside, which an optimiser leaves so.
void stayReducible(Module &M);

/// Gives printf the constant strings and the conversions that OpenCL asks for.
void lowerPrintf(Module &M);

/// Makes every global variable an array of words. Kernels fill in the addresses
/// that one holds.
void flattenVariables(Module &M);

/// Turns atomic instructions and fences into builtins.
void lowerAtomics(Module &M, Drivers For);

/// Turns C's math functions and the math intrinsics on scalars into OpenCL's.
void lowerMath(Module &M, Drivers For);

/// Rewrites what SPIR-V has no instruction for with simpler operations. The
/// only intrinsics left are memcpy, math, and bit counts of legal integers.
void expandOperations(Module &M);

/// Makes a step of each term in the index of an address.
void splitAddresses(Module &M);

/// Splits vectors, arrays and structs that are held as values into scalars.
void splitComposites(Module &M);

/// Leaves halves only where they are moved, for splitIntegers to take as bits.
/// Intel's GPUs keep the operations that they round correctly.
void emulateHalf(Module &M, Drivers For);

/// Holds each integer of an unusual width in one or more i64.
void splitIntegers(Module &M, Drivers For);

/// Lowers the barriers and the other functions of groups.
void lowerGroupFunctions(Module &M, Drivers For);
unsigned subGroupSizeOf(const Function &Kernel);

/// Lowers the queries of work-items, keeps work-items past the end
/// of a range from running, and notes the sizes that a kernel requires.
void lowerWorkItems(Module &M, Drivers For);

/// Sets image::NeedsSPIRV13 and image::HasFastMath.
void markDriverOptions(Module &M, const DeviceJob &Job);

/// Makes every stack slot an array of integers, and every pointer one to bytes.
/// SPIR-V's pointers are typed, and a writer that has to guess gets it wrong.
void eraseMemoryTypes(Module &M);

/// Rewrites each truncation or extension of another.
void foldCasts(Module &M);

/// Leaves no cast of a constant to a pointer.
void hideConstantAddresses(Module &M);

/// Gives up on whatever is still outside the subset, and drops the attributes
/// and metadata that mean nothing to a driver.
void restrictToSubset(Module &M, Drivers For);

} // namespace llvm::scythe::spirv

#endif // SCYTHE_LLVM_LIB_SYCL_SPIRV_PASSES_H
