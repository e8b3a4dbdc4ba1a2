//===- FaultOnNullArrays.cpp - Indexing a pointer that is null ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM would delete the branch that leads to such an access, and the kernel
/// would run on without that part of its work.
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;

static bool accessesNull(const Instruction &I) {
  const Value *Address = getLoadStorePointerOperand(&I);
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    Address = Update->getPointerOperand();
  return Address && isa<ConstantPointerNull>(getUnderlyingObject(Address));
}

void llvm::scythe::faultOnNullArrays(Module &M) {
  for (Function &F : M)
    for (BasicBlock &Block : F) {
      auto Access = find_if(Block, accessesNull);
      if (Access == Block.end())
        continue;
      IRBuilder<> B(&*Access);
      Value *Text = B.CreateGlobalString("read or wrote through a null pointer",
                                         ".str", GlobalAddressSpace);
      callBuiltin(
          B, Builtin::Fault,
          B.CreateAddrSpaceCast(Text, B.getPtrTy(genericAddressSpace(M))));
      changeToUnreachable(&*Access);
    }
}
