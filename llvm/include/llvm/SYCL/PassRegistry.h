//===- PassRegistry.h - Passes by name --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Lets scythe-opt run one pass alone. To add one, put a line in the Passes.def
/// of its folder.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_PASSREGISTRY_H
#define SCYTHE_LLVM_SYCL_PASSREGISTRY_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Module;
} // namespace llvm

namespace llvm::scythe {

class Pipeline;

struct NamedPass {
  StringLiteral Name;
  void (*Run)(Pipeline &, Module &);
};

/// Null if there is none.
const NamedPass *findPass(StringRef Name);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_PASSREGISTRY_H
