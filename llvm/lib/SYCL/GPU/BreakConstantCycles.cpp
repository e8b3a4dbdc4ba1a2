//===- BreakConstantCycles.cpp - Constants that point at each other -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// PTX has no forward declaration of a variable.
/// See test/Workarounds/LLVM/nvptx-constant-cycles.ll.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;

/// Finds a variable on each cycle, by a depth-first search from \p Start.
static void findCycles(Constant *Start, DenseMap<Constant *, bool> &IsOnPath,
                       SetVector<GlobalVariable *> &Closing) {
  if (isa<ConstantData, Function>(Start))
    return;
  auto *Variable = dyn_cast<GlobalVariable>(Start);
  if (Variable) {
    auto [Entry, IsNew] = IsOnPath.try_emplace(Variable, true);
    if (!IsNew && Entry->second)
      Closing.insert(Variable);
    if (!IsNew)
      return;
  }
  for (Value *Part : Start->operands())
    findCycles(cast<Constant>(Part), IsOnPath, Closing);
  if (Variable)
    IsOnPath[Variable] = false;
}

void llvm::scythe::breakConstantCycles(Module &M) {
  DenseMap<Constant *, bool> IsOnPath;
  SetVector<GlobalVariable *> Closing;
  for (GlobalVariable &Variable : M.globals())
    findCycles(&Variable, IsOnPath, Closing);
  for (GlobalVariable *Variable : Closing)
    flattenVariable(*Variable);
}
