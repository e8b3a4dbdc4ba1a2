//===- NamedPasses.h - The passes of Passes.def -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A code generator runs one as it is registered, or takes its name for a form
/// with other arguments.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NAMEDPASSES_H
#define SCYTHE_LLVM_LIB_SYCL_NAMEDPASSES_H

#include "llvm/SYCL/PassRegistry.h"

namespace llvm::scythe::passes {

#define SCYTHE_PASS(Id, ...) extern const NamedPass Id;
#include "Passes.def"
#undef SCYTHE_PASS

} // namespace llvm::scythe::passes

#endif // SCYTHE_LLVM_LIB_SYCL_NAMEDPASSES_H
