//===- MarkUsedAspects.cpp - What a kernel needs of a device --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

static uint32_t flagsOf(const Type *T) {
  const Type *Scalar = T->getScalarType();
  if (Scalar->isHalfTy())
    return image::UsesFP16;
  return Scalar->isDoubleTy() ? uint32_t(image::UsesFP64) : 0;
}

static uint32_t flagsOf(const Instruction &I) {
  uint32_t Flags = flagsOf(I.getType());
  for (const Value *Operand : I.operands())
    Flags |= flagsOf(Operand->getType());

  if (I.isAtomic() && !isa<FenceInst>(I)) {
    Type *Accessed = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                                 : I.getOperand(1)->getType();
    if (I.getDataLayout().getTypeStoreSize(Accessed) == 8)
      Flags |= image::UsesAtomic64;
  }
  if (std::optional<Builtin> Id = builtinOf(I))
    if (is_contained({Builtin::SubGroupMaxSize, Builtin::SubGroupId,
                      Builtin::SubGroupLocalId, Builtin::SubGroupBarrier,
                      Builtin::SubGroupOrder, Builtin::SubGroupShuffle32,
                      Builtin::SubGroupShuffle64, Builtin::SubGroupBallot},
                     *Id))
      Flags |= image::UsesSubGroups;
  return Flags;
}

static uint32_t flagsOf(const Function &F,
                        DenseMap<const Function *, uint32_t> &Known) {
  if (auto [Entry, IsNew] = Known.try_emplace(&F); !IsNew)
    return Entry->second;
  uint32_t Flags = F.getName() == "printf" ? uint32_t(image::UsesPrintf) : 0;
  for (const Instruction &I : instructions(F)) {
    Flags |= flagsOf(I);
    if (const auto *Call = dyn_cast<CallInst>(&I))
      if (const Function *Callee = Call->getCalledFunction())
        Flags |= flagsOf(*Callee, Known);
  }
  return Known[&F] = Flags;
}

void llvm::scythe::markUsedAspects(Module &M) {
  DenseMap<const Function *, uint32_t> Known;
  for (Function *Kernel : kernelsOf(M))
    addFlags(*Kernel, flagsOf(*Kernel, Known));
}
