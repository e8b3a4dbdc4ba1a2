//===- BackEndPassGate.cpp - Passes that a back end omits -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "BackEndPassGate.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr unsigned MostBlocks = 400, MostAccessesInBlock = 2000;

/// As llc's -stop-after names them.
static constexpr StringLiteral QuadraticInBlocks[] = {
    "slsr",
    "nary-reassociate",
    "si-opt-vgpr-liverange",
    "si-form-memory-clauses",
    "branch-folder",
    "machine-scheduler",
    "amdgpu-uniform-intrinsic-combine"};

static constexpr StringLiteral QuadraticInAccesses[] = {
    "slsr", "nary-reassociate", "load-store-vectorizer"};

bool scythe::hasBlockOfManyAccesses(const Function &F) {
  return any_of(F, [](const BasicBlock &Block) {
    return count_if(Block, IsaPred<LoadInst, StoreInst>) > MostAccessesInBlock;
  });
}

BackEndPassGate::BackEndPassGate(const Module &M, ArrayRef<StringRef> Omitted)
    : Context(M.getContext()), Outer(Context.getOptPassGate()) {
  for (const Function &F : M) {
    if (!Omitted.empty())
      Skipped[F.getName()].insert_range(Omitted);
    if (F.size() > MostBlocks)
      Skipped[F.getName()].insert_range(QuadraticInBlocks);
    if (hasBlockOfManyAccesses(F))
      Skipped[F.getName()].insert_range(QuadraticInAccesses);
  }
  Context.setOptPassGate(*this);
}

bool BackEndPassGate::shouldRunPass(StringRef Pass,
                                    StringRef Description) const {
  if (StringRef Name = Description;
      Name.consume_front("function (") && Name.consume_back(")"))
    if (auto Found = Skipped.find(Name);
        Found != Skipped.end() && (Found->second.contains(Pass) ||
                                   Found->second.contains(Names.lookup(Pass))))
      return false;
  return !Outer.isEnabled() || Outer.shouldRunPass(Pass, Description);
}
