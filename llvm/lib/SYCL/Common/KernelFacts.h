//===- KernelFacts.h - What passes record on a kernel -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The writers of what describeKernel reads, and changes of signature.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_KERNELFACTS_H
#define SCYTHE_SYCL_COMMON_KERNELFACTS_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/DeviceCompiler.h"

namespace llvm::scythe {

void addFlags(Function &Kernel, uint32_t Flags);
void removeFlags(Function &Kernel, uint32_t Flags);
void setStaticLocalBytes(Function &Kernel, uint64_t Bytes);
void setSource(Argument &Parameter, image::Argument Source);

/// Moves all of \p Kernel but its parameters into a new function. The caller
/// replaces the old parameters and erases \p Kernel.
Function &withParameters(Function &Kernel, ArrayRef<Type *> Types);

/// Replaces \p F with a function that takes more parameters. \p Append adds
/// their values to the arguments of each call.
Function &appendParameters(
    Function &F, ArrayRef<Type *> Types,
    function_ref<void(IRBuilderBase &, SmallVectorImpl<Value *> &)> Append);

/// The kernels and the definitions that they call, each after its callees.
SmallVector<Function *> calleesFirst(Module &M);

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_KERNELFACTS_H
