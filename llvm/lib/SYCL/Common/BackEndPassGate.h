//===- BackEndPassGate.h - Passes that a back end omits ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Some passes of the GPU back ends take time in the square of a function's
/// branches or of a block's accesses, and gain little. They are left out for a
/// function that has very many. A target may name others, for every function.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_BACKENDPASSGATE_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_BACKENDPASSGATE_H

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/OptBisect.h"

namespace llvm::scythe {

/// Whether merging its loads and stores would take too long.
bool hasBlockOfManyAccesses(const Function &F);

/// Is the context's gate while it lives, in front of -opt-bisect-limit.
class BackEndPassGate : public OptPassGate {
public:
  BackEndPassGate(const Module &M, ArrayRef<StringRef> Omitted);
  ~BackEndPassGate() override { Context.setOptPassGate(Outer); }

  /// LLVM may ask about a pass by its title, such as "SI Peephole SDWA".
  void learnTitle(StringRef Title, StringRef Name) { Names[Title] = Name; }

  bool isEnabled() const override {
    return !Skipped.empty() || Outer.isEnabled();
  }
  bool shouldRunPass(StringRef Pass, StringRef Description) const override;

private:
  LLVMContext &Context;
  OptPassGate &Outer;
  StringMap<StringSet<>> Skipped; ///< The passes, by function.
  StringMap<StringRef> Names;     ///< By title.
};

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_BACKENDPASSGATE_H
