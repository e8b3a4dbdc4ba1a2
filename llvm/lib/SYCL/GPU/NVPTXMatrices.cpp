//===- NVPTXMatrices.cpp - What LLVM leaves undone for WMMA ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;

static SmallVector<CallInst *> matrixCallsOf(Module &M) {
  SmallVector<CallInst *> Calls;
  for (Function &F : M)
    if (F.getName().starts_with("llvm.nvvm.wmma."))
      for (User *Call : F.users())
        Calls.push_back(cast<CallInst>(Call));
  return Calls;
}

// See test/Workarounds/LLVM/nvptx-wmma-convergence.ll.
void llvm::scythe::convergeMatrixCalls(Module &M) {
  for (CallInst *Call : matrixCallsOf(M))
    Call->setConvergent();
}

/// Local or global, if all that \p Address may lead to is there.
static std::optional<unsigned> spaceOf(const Value *Address) {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Address, Objects, nullptr, /*MaxLookup=*/32);
  for (unsigned Space : {GlobalAddressSpace, LocalAddressSpace})
    if (!Objects.empty() && all_of(Objects, [&](const Value *Object) {
          return Object->getType()->getPointerAddressSpace() == Space;
        }))
      return Space;
  return std::nullopt;
}

void llvm::scythe::placeMatrixAccesses(Module &M) {
  for (CallInst *Call : matrixCallsOf(M)) {
    Value *Address = Call->getArgOperand(0);
    if (!Address->getType()->isPointerTy())
      continue;
    std::optional<unsigned> Space = spaceOf(Address);
    if (!Space)
      continue;
    IRBuilder<> B(Call);
    Type *Placed = B.getPtrTy(*Space);
    Call->setArgOperand(0, B.CreateAddrSpaceCast(Address, Placed));
    Call->setCalledFunction(
        Intrinsic::getOrInsertDeclaration(&M, Call->getIntrinsicID(), Placed));
  }
}
