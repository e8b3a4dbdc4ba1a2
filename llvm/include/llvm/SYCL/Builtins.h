//===- Builtins.h - The calls that each target lowers -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The functions of sycl/detail/device_builtins.hpp, and the placeholders that
/// the common passes add to them.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_BUILTINS_H
#define SCYTHE_LLVM_SYCL_BUILTINS_H

#include "scythe/image_format.h"
#include "llvm/IR/IRBuilder.h"
#include <optional>

namespace llvm::scythe {

namespace image = ::scythe::image;

inline constexpr StringLiteral BuiltinSymbolPrefix = "__scythe_";

enum class Builtin {
#define SCYTHE_BUILTIN(Id, Name, Signature, Kind) Id,
#include "llvm/SYCL/Builtins.def"
};

enum class BuiltinKind {
  Query,       ///< Depends on the work-item or the launch.
  AddressTest, ///< Depends on where the kernel keeps its variables.
  Collective,  ///< Convergent.
  Pure,        ///< Depends on its arguments alone.
  Fault,       ///< Never returns.
  Mark         ///< For one pass. To builtinOf it is an unknown function.
};

std::optional<Builtin> builtinOf(const Function &F);
/// The builtin that \p I calls, if any.
std::optional<Builtin> builtinOf(const Instruction &I);
BuiltinKind kindOf(Builtin Id);
/// Null if \p M has none.
Function *declarationOf(const Module &M, Builtin Id);

/// Whether \p I waits for other work-items.
bool isCollective(const Instruction &I);

/// Emits a call, and declares the builtin if need be.
CallInst *callBuiltin(IRBuilderBase &B, Builtin Id,
                      ArrayRef<Value *> Arguments = {});

/// Returns the value that replaces a call, having emitted code before it. For a
/// void builtin any non-null value will do; null leaves the call alone.
using BuiltinLowering =
    function_ref<Value *(IRBuilder<> &, Builtin, CallInst &)>;

/// Offers each call of a builtin to \p Lower, also those that \p Lower emits.
void lowerBuiltins(Module &M, BuiltinLowering Lower);

/// Picks among three values by a dimension that may be known only at run time.
Value *selectDimension(IRBuilderBase &B, Value *Dimension,
                       function_ref<Value *(unsigned)> ValueIn);

/// Takes a device library's \p Exponent of \p X to C's ilogb: the host's
/// FP_ILOGBNAN is not that of OpenCL.
Value *withHostILogbOfNaN(IRBuilderBase &B, Value *X, Value *Exponent);

/// Stands for an argument that the runtime passes and the plan doesn't list: an
/// i64, a local pointer for LocalMemory or a global one for an address. After
/// passQueriesDown it may only be used in a kernel, where finishEntryPoints
/// makes it a parameter.
Value *readHiddenArgument(IRBuilderBase &B, image::Source From,
                          unsigned Index = 0);
/// The argument that \p I stands for, if readHiddenArgument made it.
std::optional<image::Argument> hiddenArgumentOf(const Instruction &I);

/// These are the same on SPIR-V, NVPTX and AMDGCN.
inline constexpr unsigned GlobalAddressSpace = 1, LocalAddressSpace = 3;
unsigned genericAddressSpace(const Module &M);

/// Ends the builder's block with a fault that is told at every debug level.
void emitExplainedFault(IRBuilderBase &B, const Twine &Text);

/// Looks through casts, and through the stack slots of unoptimised code.
Value *stripCopies(Value *V);
/// The text of the string literal that \p V points to.
std::optional<StringRef> literalOf(Value *V);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_BUILTINS_H
