//===- CommonPasses.h - The passes that targets share -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// In the order in which a code generator runs them. A pass leaves what it
/// learns on the kernel, where describeKernel finds it, and fails through
/// reportError.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_COMMONPASSES_H
#define SCYTHE_LLVM_SYCL_COMMONPASSES_H

#include "scythe/optional_instructions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm::scythe {

class Pipeline;

/// Runs the passes from here to markUsedAspects. Afterwards only kernels call
/// builtins other than the pure ones, every fault is a call of
/// Builtin::FaultAt, and the only other undefined functions are printf, C's
/// math functions and intrinsics.
void prepareKernels(Pipeline &P);

/// Makes code find each device global through a table that the runtime passes,
/// and returns their digests in the table's order.
std::vector<uint64_t> lowerDeviceGlobals(Module &M);

/// Defines or rewrites the C library's functions that no device has: memcmp,
/// strlen, abs, puts, complex multiplication and so on.
void lowerLibraryCalls(Module &M);

/// Inlines whatever reaches a collective and, unless it is large and shared,
/// whatever reaches another builtin or printf, even if it is marked noinline.
/// With \p Optimize it also inlines all but large shared functions, and
/// promotes stack slots. Addresses keep their field types. An indirect call
/// whose callee shows becomes a direct one.
void inlineIntoKernels(Module &M, bool Optimize);

/// A function may stand for an intrinsic, with this in place of "llvm.x86.".
inline constexpr StringRef X86Prefix = "scythe.x86.";
/// Replaces the arithmetic intrinsics of SSE, AVX and AVX-512 with plain IR.
void lowerX86Intrinsics(Module &M);

/// Defines what the placeholders of IndirectCalls.h stand for.
void lowerIndirectCalls(Module &M);
/// Removes every cycle of calls. Nesting more than \p Depth of them is a fault.
void lowerRecursion(Module &M, unsigned Depth);
/// Copies of one recursion in \p F never run at once, so one stack serves all.
void shareRecursionStacks(Function &F);
/// Repeats inlineIntoKernels for the kernels that those two have changed.
void inlineLoweredCalls(Module &M, bool Optimize);

/// Answers Builtin::ReleaseLocalMemory. No code may have been copied since it
/// was inlined.
void lowerLocalReleases(Module &M);
/// These stand before and after inlineIntoKernels, and give a load or store of
/// `v.x()` the alignment of `v`.
void noteObjectAlignment(Module &M);
void alignElements(Module &M);
/// Gives each hierarchical kernel real work-items if it can have them, and else
/// leaves it one that loops. Afterwards only the latter kind is
/// KernelInfo::IsHierarchical.
void lowerHierarchy(Module &M, const DeviceJob &Job);

/// Removes the copies of captures that a kernel only reads.
void readCopiesInPlace(Module &M);
void readCopiesOf(Function &Kernel);

/// Makes a fault of each access whose address is known to derive from null.
void faultOnNullArrays(Module &M);

/// Lists the places where kernels can fail, with the text that \p DebugLevel
/// allows. A function that fails returns to its kernel, and there each fault is
/// a call of Builtin::FaultAt.
std::vector<FaultSite> numberFaults(Module &M, unsigned DebugLevel);

/// Ends a hierarchical kernel's whole group after a fault, and removes the
/// markers that lowerHierarchy has left for that.
void stopFailedGroups(Module &M, const DeviceJob &Job);

/// Makes the queries of a function that is no kernel its parameters.
void passQueriesDown(Module &M);

/// Works out which features of a device each kernel uses, anew if code has
/// gone.
void markUsedAspects(Module &M);
/// The float or the half that the double \p V holds, if it is known to.
Value *narrowerReal(Value *V);

/// Answers Builtin::HasInstructions, and removes the code that is then dead.
/// prepareKernels says no, except for SPIR-V.
void chooseInstructions(
    Module &M, function_ref<bool(Function &, __scythe::__instructions)> Has);

/// Gives each call of Builtin::StaticLocalMemory, and each key of
/// Builtin::WorkGroupStatic in a kernel, a variable in the local
/// address space. It must run before any pass that copies code.
void allocateStaticLocalMemory(Module &M);

/// Sends a kernel's faults to one block, in which the first work-item to arrive
/// fills in the hidden image::FaultRecord. \p EndWorkItem must then terminate
/// the builder's block. The new code calls Builtin::GlobalId.
void lowerFaults(Module &M, function_ref<void(IRBuilder<> &)> EndWorkItem);

/// Makes each work-item of a kernel that has no work-groups a group of its own.
void lowerGroupsOfOne(Module &M);

/// Answers Builtin::IsLocal and IsPrivate by comparing the address with the
/// kernel's variables. Stack slots should have been promoted. \p Captures is
/// where the kernel reads its object in place, if it does.
void lowerAddressTests(Function &Kernel, Argument *Captures = nullptr);

/// How a target passes arguments.
struct EntryConvention {
  CallingConv::ID CallingConvention = CallingConv::SPIR_KERNEL;
  /// A block is `byval` or `byref`, in this address space.
  Attribute::AttrKind BlockAttribute = Attribute::ByVal;
  unsigned BlockAddressSpace = 0;
  /// What the plan's parameters may take, each at its natural alignment. The
  /// target keeps back room for its hidden arguments.
  uint32_t MaxBytes = 1024, MaxCount = 128;
};

/// Turns each `void KEY(ptr %object)` into an entry point that takes the
/// parameters of its plan, or the object's address if they would not fit.
/// Blocks are read in place where possible, which works best straight after
/// prepareKernels. SROA should follow.
void buildEntryPoints(Module &M, const EntryConvention &Convention);

/// Adds the hidden arguments that each entry point still reads and, if
/// \p DropDead, removes the parameters that it doesn't. Runs after optimising.
void finishEntryPoints(Module &M, bool DropDead);

/// Makes \p Variable an array of words. If it holds addresses, each kernel that
/// can reach it starts by filling them in.
void flattenVariable(GlobalVariable &Variable);

/// Must run before LLVM's load-store vectoriser, which GPU back ends include.
void separateStrides(Function &F);

/// What the passes above have recorded. A kernel that is not an entry point has
/// no arguments.
CompiledKernel describeKernel(const Function &Kernel);
/// Sorted by key.
std::vector<CompiledKernel> describeKernels(Module &M);
/// Such as "global-size".
StringRef nameOf(image::Source From);

/// Keeps LLVM 21's x86 back end from asserting, for the rest of the process.
void guardWordBlends();

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_COMMONPASSES_H
