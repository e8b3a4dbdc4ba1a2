//===- Specialization.h - Compiling a kernel again --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An image keeps the IR of kernels from a point at which their results are
/// fixed to the last bit. Whatever is compiled from it later, with more
/// knowledge of a launch, may stand in for the kernel at any time.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_SPECIALIZATION_H
#define SCYTHE_LLVM_SYCL_SPECIALIZATION_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/Pipeline.h"

namespace llvm::scythe {

inline bool maySpecialize(const DeviceJob &Job) {
  return Job.KeepIR && Job.OptLevel > 0 && Job.HostSanitizers.empty();
}

/// Fuses the products that may be fused, and drops every other licence to round
/// otherwise. No optimisation can then change an exact operation's result.
void fixRounding(Function &F);

/// Makes a real operand depend on \p Zero, an i32 whose value no optimiser
/// knows. An approximate operation that is folded would round differently.
void hideOperand(Use &Operand, function_ref<Value *(IRBuilder<> &)> Zero);

/// Does both to the kernels that read specialization constants, and flags those
/// for which that is enough. Queries must not have been passed down.
void fixRoundingOfConstantReaders(Module &M, const DeviceJob &Job);

/// \p Kernel and the definitions that it calls, at any depth.
SmallVector<Function *> functionsOf(Function &Kernel);
bool readsConstants(Function &Kernel);

/// Answers Builtin::HasConstants and Builtin::Constant.
void lowerConstants(Pipeline &P);

/// What can be compiled into an entry point for NVIDIA.
std::vector<image::Input> inputsOf(Function &Kernel);
bool idsFitInInt(const Function &Kernel, ArrayRef<image::Fact> Facts);
/// Compiles facts about those in. It may run again once more are read.
void applyLaunchFacts(Function &Kernel, ArrayRef<image::Fact> Facts);

/// Fills in Pipeline::IR from the module as it is now.
void keepIR(Pipeline &P);
/// Reads one kernel from kept IR, and sets \p Job as it was for that.
Expected<std::unique_ptr<Module>> loadKeptIR(StringRef Bitcode, StringRef Key,
                                             LLVMContext &Context,
                                             DeviceJob &Job);

/// Finishes what loadKeptIR gave, and returns images that the runtime can load.
Expected<std::string> specialize(const Module &M, DeviceJob Job);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_SPECIALIZATION_H
