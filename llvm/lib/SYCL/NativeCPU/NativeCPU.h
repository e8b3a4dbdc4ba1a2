//===- NativeCPU.h - The passes of the native CPU ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// In the order in which they run. A kernel first becomes an item function,
/// which does the work of one work-item. Each variant is a copy of that,
/// perhaps widened to a unit of several work-items, inside loops over a box of
/// ids.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NATIVECPU_NATIVECPU_H
#define SCYTHE_LLVM_LIB_SYCL_NATIVECPU_NATIVECPU_H

#include "scythe/cpu_abi.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PassManager.h"
#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm {
class MCSubtargetInfo;
namespace scythe {
class RemarkList;
} // namespace scythe
} // namespace llvm

namespace llvm::scythe::cpu {

namespace abi = ::scythe::cpu;
using abi::InstructionSet;

/// Makes spirv64 IR into x86-64 IR with one address space.
void retargetToHost(Module &M, const DeviceJob &Job);
/// Lets \p F use \p Set. For the baseline that is what the host's code may use.
void setInstructionSet(Function &F, InstructionSet Set, const DeviceJob &Job);

/// The parameters of an item function. The first five are those of abi::Entry.
enum ItemParameter : unsigned {
  ObjectParameter,
  LaunchParameter,
  LocalParameter,
  PrivateParameter,
  WorkParameter,
  /// Three ids within the work-group, or else within the range.
  IdParameter,
  /// How many work-items the row has from this one on.
  RemainingParameter = IdParameter + 3
};

/// Makes each kernel an item function. The only builtins left are the
/// collectives and the ids of sub-groups.
void buildItemFunctions(Module &M);
/// Makes \p Item take a linear local id in place of its three ids.
void flattenLocalIds(Function &Item);
unsigned subGroupSizeOf(const Function &Item);
/// Whether the work-item is the only one of its group.
bool runsAlone(const Function &Item);
/// Loads element \p Index of the array of 64-bit words at \p Offset.
Value *loadWord(IRBuilderBase &B, Value *Base, size_t Offset,
                unsigned Index = 0);

/// Whether \p Object is a parameter that points to what never changes.
bool isConstantParameter(const Value *Object);
/// Whether \p V is a load through one.
bool readsConstantParameter(const Value *V);
/// Whether \p Object is a pointer that the kernel captured.
bool isCapturedPointer(const Value *Object);
/// Whether \p Object is the block of local memory.
bool isLocalParameter(const Value *Object);
/// Whether \p Pointer is sure to lead into local or private memory, which one
/// thread owns.
bool isThreadsOwnMemory(const Value *Pointer);

/// A work-group runs on one thread, so its own atomics and fences only have to
/// restrain the compiler. This marks them, and the next makes them plain.
void narrowAtomicScopes(Function &Item);
void lowerSingleThreadAtomics(Function &F);

/// One way to compile a kernel.
struct VariantPlan {
  InstructionSet Needs = InstructionSet::Baseline;
  unsigned Width = 1;
  /// The abi::VariantFlag bits that concern rows.
  uint32_t Flags = 0;
  /// Whether the width may be doubled once the accesses are known.
  bool MayDouble = false;
  /// Whether it is wide, and not just for rows of an odd length. Only then is
  /// more code worth its compile time.
  bool IsUsual = false;
  /// Whether it is wanted only if the one before it has what AVX2 is slow at.
  bool IsForMasks = false;
};

/// The wide variants to try, the fastest first. If an instruction set that the
/// host may have gets none, \p Obstacle says why.
SmallVector<VariantPlan, 2> planVariants(const Function &Item,
                                         const MCSubtargetInfo &Host,
                                         std::string &Obstacle);
/// Whether a kernel that stays scalar should also be compiled for AVX2.
bool gainsFromAVX2(const Function &Item, const MCSubtargetInfo &Host);

/// Marks a stack slot that holds nothing across a barrier.
inline constexpr StringLiteral TemporarySlot = "scythe.temporary";

/// An instruction that a unit does lane by lane.
struct SlowStep {
  const DILocation *At; ///< Null if no line of the user's is known.
  std::string What;
};
SlowStep describeSlowStep(const Instruction &I, bool IsLaneLoop);

/// What abi::Variant says about an entry point.
struct Variant {
  VariantPlan Plan;
  Function *Entry = nullptr;
  uint64_t PrivateBytesPerUnit = 0;
  uint32_t Flags = 0;
  /// Whether it scatters, or masks what AVX2 cannot.
  bool GainsFromMasks = false;
  std::vector<SlowStep> SlowSteps = {};
};

struct KernelVariants {
  /// The last is the scalar one.
  SmallVector<Variant, 3> Variants;
  unsigned SubGroupSize;
  /// Why a wide variant is lacking, if one is.
  std::string Obstacle;
};
void remarkOnWidths(RemarkList &Remarks, const KernelVariants &Kernel);
void remarkOnSlowSteps(RemarkList &Remarks, const KernelVariants &Kernel);

/// Gives each stack slot room for \p Width work-items.
void spreadPrivateMemory(Function &Item, unsigned Width);

/// What widenItemFunction needs of the control flow, as LLVM's passes.
inline constexpr StringLiteral CanonicalControlFlow =
    "lower-switch,fix-irreducible,loop-simplify,lcssa";
/// Makes the item function \p Built.Entry do the work of a unit, or returns
/// why it must stay scalar.
std::optional<StringRef> widenItemFunction(Variant &Built);

/// Replaces \p Built.Entry, an item function of the plan's width, with an
/// abi::Entry.
void buildWorkItemLoops(Variant &Built);

/// Keeps LLVM 22's x86 back end from losing the high part of a narrow product.
void guardNarrowProducts(Function &F);

/// Bounds the stack that functions need, their callees included.
class StackUsage {
public:
  uint64_t bytesOf(const Function &F);

private:
  DenseMap<const Function *, uint64_t> Known;
};

void emitPrefetch(IRBuilderBase &B, Value *Address, uint64_t Ahead);

/// Fetches ahead of vector loads that skip cache lines in each turn of a loop.
struct PrefetchRowsPass : PassInfoMixin<PrefetchRowsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &Analyses);
};

} // namespace llvm::scythe::cpu

#endif // SCYTHE_LLVM_LIB_SYCL_NATIVECPU_NATIVECPU_H
