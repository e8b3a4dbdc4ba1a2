//===- MayWait.cpp - Finding kernels that spin ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/CycleInfo.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Specialization.h"

using namespace llvm;
using namespace llvm::scythe;

/// A loop that swaps in a function of the old value waits for nobody.
static bool retriesUpdate(const User *U) {
  const auto *Exchange = dyn_cast<AtomicCmpXchgInst>(U);
  return Exchange && !isa<Constant>(Exchange->getCompareOperand());
}

static bool polls(const Instruction &I) {
  if (I.use_empty())
    return false;
  if (const auto *Load = dyn_cast<LoadInst>(&I))
    return !Load->isSimple() &&
           Load->getPointerAddressSpace() != LocalAddressSpace &&
           (isa<Constant>(Load->getPointerOperand()) ||
            none_of(Load->getPointerOperand()->users(), retriesUpdate));
  if (const auto *Update = dyn_cast<AtomicRMWInst>(&I))
    return is_contained({AtomicRMWInst::Xchg, AtomicRMWInst::Or},
                        Update->getOperation()) ||
           PatternMatch::match(Update->getValOperand(), PatternMatch::m_Zero());
  if (const auto *Call = dyn_cast<CallInst>(&I))
    if (const auto *Text = dyn_cast<InlineAsm>(Call->getCalledOperand()))
      return Text->getAsmString().contains("ld.") ||
             Text->getAsmString().contains("atom.");
  return isa<AtomicCmpXchgInst>(I) && !retriesUpdate(&I);
}

bool llvm::scythe::mayWait(Function &Kernel) {
  return any_of(functionsOf(Kernel), [](Function *F) {
    CycleInfo Cycles;
    Cycles.compute(*F);
    return any_of(instructions(F), [&](const Instruction &I) {
      return polls(I) && (!isKernel(*F) || Cycles.getCycle(I.getParent()));
    });
  });
}
