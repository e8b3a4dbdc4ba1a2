//===- QuadraticPassGate.cpp - Keeping compile time linear ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "QuadraticPassGate.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr unsigned MostBlocks = 400;

/// As -opt-bisect-limit names them.
static constexpr StringLiteral QuadraticPasses[] = {
    "slsr",
    "nary-reassociate",
    "si-opt-vgpr-liverange",
    "si-form-memory-clauses",
    "branch-folder",
    "machine-scheduler",
    "amdgpu-uniform-intrinsic-combine"};

QuadraticPassGate::QuadraticPassGate(const Module &M)
    : Context(M.getContext()), Outer(Context.getOptPassGate()) {
  for (const Function &F : M)
    if (F.size() > MostBlocks)
      Large.insert(F.getName());
  Context.setOptPassGate(*this);
}

bool QuadraticPassGate::shouldRunPass(StringRef Pass,
                                      StringRef Description) const {
  if (StringRef Name = Description;
      Name.consume_front("function (") && Name.consume_back(")") &&
      Large.contains(Name) && is_contained(QuadraticPasses, Pass))
    return false;
  return !Outer.isEnabled() || Outer.shouldRunPass(Pass, Description);
}
