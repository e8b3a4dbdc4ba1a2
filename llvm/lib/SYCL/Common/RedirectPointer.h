//===- RedirectPointer.h - Moves an object to another address space -*- C++
//-*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_REDIRECTPOINTER_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_REDIRECTPOINTER_H

#include "llvm/IR/Instructions.h"

namespace llvm::scythe {

/// Replaces an operand of a call with an address of another type, if it can.
using OperandRedirector = function_ref<bool(CallInst &, Use &, Value *)>;

/// Makes the users of \p Old take \p New, which may be in another address
/// space, and erases \p Old with its lifetime markers. Returns false, with the
/// work half done, at a use that needs the old address space.
bool redirectPointer(Instruction &Old, Value *New,
                     OperandRedirector InCalls = nullptr);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_REDIRECTPOINTER_H
