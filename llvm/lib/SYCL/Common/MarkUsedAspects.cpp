//===- MarkUsedAspects.cpp - What a kernel needs of a device --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/IR/ConstantFold.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::PatternMatch;

static uint32_t flagsOf(const Type *T) {
  const Type *Scalar = T->getScalarType();
  if (Scalar->isHalfTy())
    return image::UsesFP16;
  return Scalar->isDoubleTy() ? uint32_t(image::UsesFP64) : 0;
}

Value *llvm::scythe::narrowerReal(Value *V) {
  if (!V->getType()->isDoubleTy())
    return nullptr;
  if (auto *Extension = dyn_cast<FPExtInst>(V))
    return Extension->getOperand(0);
  auto *Number = dyn_cast<ConstantFP>(V);
  Type *Float = Type::getFloatTy(V->getContext());
  return Number && ConstantFP::isValueValidForType(Float, Number->getValue())
             ? ConstantFoldCastInstruction(Instruction::FPTrunc, Number, Float)
             : nullptr;
}

static bool isPrintf(const User *U) {
  const auto *Call = dyn_cast<CallInst>(U);
  return Call && Call->getCalledOperand()->getName() == "printf";
}

static uint32_t flagsOf(const Instruction &I) {
  // A device without doubles prints a float as it is.
  uint32_t Flags = isa<FPExtInst>(I) && all_of(I.users(), isPrintf)
                       ? 0
                       : flagsOf(I.getType());
  for (Value *Operand : I.operands())
    if (!isPrintf(&I) || !narrowerReal(Operand))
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
  if (builtinOf(I) == Builtin::GroupCombine &&
      match(I.getOperand(3),
            m_SpecificInt(unsigned(__scythe::__instructions::__sub_group))))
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
  for (Function *Kernel : kernelsOf(M)) {
    removeFlags(*Kernel, image::UsesFP16 | image::UsesFP64 |
                             image::UsesAtomic64 | image::UsesSubGroups |
                             image::UsesPrintf);
    addFlags(*Kernel, flagsOf(*Kernel, Known));
  }
}
