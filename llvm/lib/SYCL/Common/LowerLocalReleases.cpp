//===- LowerLocalReleases.cpp - Barriers after group functions ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A group function writes its own local memory, waits, and reads it. A second
/// barrier must follow the reads only if the same call can run again before any
/// other barrier.
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;
using namespace llvm::scythe;

/// Whether \p Allocation may run after \p Release with no barrier between.
static bool mayFollowUnordered(const Instruction &Allocation,
                               const Instruction &Release) {
  constexpr unsigned MostBlocks = 256;
  SmallSetVector<const Instruction *, 16> Starts;
  Starts.insert(Release.getNextNode());
  for (unsigned Next = 0; Next < Starts.size(); ++Next) {
    const Instruction *At = Starts[Next];
    while (At != &Allocation && !At->isTerminator() &&
           builtinOf(*At) != Builtin::WorkGroupBarrier)
      At = At->getNextNode();
    if (At == &Allocation || Next == MostBlocks)
      return true;
    if (At->isTerminator())
      for (const BasicBlock *Block : successors(At))
        Starts.insert(&Block->front());
  }
  return false;
}

void llvm::scythe::lowerLocalReleases(Module &M) {
  lowerBuiltins(M, [](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Id != Builtin::ReleaseLocalMemory)
      return nullptr;
    const auto *Allocation =
        dyn_cast<Instruction>(stripCopies(Call.getArgOperand(0)));
    if (Allocation && builtinOf(*Allocation) == Builtin::StaticLocalMemory &&
        !mayFollowUnordered(*Allocation, Call))
      return &Call;
    return callBuiltin(B, Builtin::WorkGroupBarrier);
  });
}
