//===- NVPTXRounding.cpp - Fixing approximate operations ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// ptxas folds an approximate instruction to the exact value, which the
/// hardware would not give. So an operand that may become constant is hidden
/// from it.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::PatternMatch;

/// What the back end would make of \p I, given its flags.
static Value *approximate(Instruction &I, bool Flushes) {
  if (!I.getType()->isFloatTy() || !isa<FPMathOperator>(I) ||
      !I.hasApproxFunc())
    return nullptr;
  IRBuilder<> B(&I);
  auto Call = [&](Intrinsic::ID Keeping, Intrinsic::ID Flushing,
                  ArrayRef<Value *> Arguments) {
    return B.CreateIntrinsic(Flushes ? Flushing : Keeping, Arguments);
  };
  Value *X = nullptr, *Y = nullptr;
  if (match(&I, m_FDiv(m_Value(X), m_Sqrt(m_Value(Y)))) &&
      I.hasAllowReciprocal())
    return B.CreateFMulFMF(X,
                           Call(Intrinsic::nvvm_rsqrt_approx_f,
                                Intrinsic::nvvm_rsqrt_approx_ftz_f, Y),
                           &I);
  if (match(&I, m_FDiv(m_Value(X), m_Value(Y))))
    return Call(Intrinsic::nvvm_div_approx_f, Intrinsic::nvvm_div_approx_ftz_f,
                {X, Y});
  if (match(&I, m_Sqrt(m_Value(X))))
    return Call(Intrinsic::nvvm_sqrt_approx_f,
                Intrinsic::nvvm_sqrt_approx_ftz_f, X);
  return nullptr;
}

static bool isApproximate(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (const auto *Text =
          Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr)
    return Text->getAsmString().contains(".approx");
  return isa<IntrinsicInst>(I) &&
         Call->getCalledFunction()->getName().contains(".approx");
}

/// Finds the reals that may turn out constant once a kernel is specialised. The
/// others come from its data, or from parameters that stay as they are.
static DenseSet<const Value *> findPredictable(Function &F) {
  DenseSet<const Value *> Found;
  bool StoresOne = false;
  auto IsPredictable = [&](const Value *V) {
    return !V->getType()->isFPOrFPVectorTy() || isa<Constant>(V) ||
           (isa<Argument>(V) && F.hasLocalLinkage()) || Found.contains(V);
  };
  auto Follows = [&](const Instruction &I) {
    if (const auto *Load = dyn_cast<LoadInst>(&I)) {
      const Value *Object = getUnderlyingObject(Load->getPointerOperand());
      const auto *Variable = dyn_cast<GlobalVariable>(Object);
      return (StoresOne && !I.hasMetadata(LLVMContext::MD_invariant_load)) ||
             (Variable && Variable->isConstant()) ||
             !is_contained({GlobalAddressSpace, LocalAddressSpace},
                           Load->getPointerAddressSpace());
    }
    if (isa<SelectInst>(I))
      return any_of(drop_begin(I.operands()), IsPredictable);
    if (isa<PHINode, InsertElementInst, ShuffleVectorInst>(I))
      return any_of(I.operands(), IsPredictable);
    return all_of(I.operands(), IsPredictable);
  };
  // Each round follows values once more around the loops.
  constexpr unsigned MaxRounds = 8;
  bool Changed = true;
  for (unsigned Round = 0; std::exchange(Changed, false); ++Round)
    for (const Instruction &I : instructions(F))
      if (I.getType()->isFPOrFPVectorTy())
        Changed |=
            (Round == MaxRounds || Follows(I)) && Found.insert(&I).second;
      else if (isa<StoreInst>(I) &&
               I.getOperand(0)->getType()->isFPOrFPVectorTy() &&
               IsPredictable(I.getOperand(0)))
        Changed |= !std::exchange(StoresOne, true);
  return Found;
}

static Value *unknownZero(IRBuilder<> &B) {
  Module &M = *B.GetInsertBlock()->getModule();
  constexpr StringLiteral Name = "__scythe_zero";
  Value *Zero = M.getOrInsertGlobal(Name, B.getInt32Ty(), [&] {
    return new GlobalVariable(M, B.getInt32Ty(), /*isConstant=*/true,
                              GlobalValue::ExternalLinkage, B.getInt32(0), Name,
                              nullptr, GlobalValue::NotThreadLocal,
                              NVPTXAS::ADDRESS_SPACE_CONST,
                              /*isExternallyInitialized=*/true);
  });
  return B.CreateLoad(B.getInt32Ty(), Zero);
}

void llvm::scythe::fixNVPTXRounding(Function &F) {
  const bool Flushes = F.getDenormalMode(APFloat::IEEEsingle()) ==
                       DenormalMode::getPreserveSign();
  // Quotients go before the roots that they may take in.
  for (const bool Divides : {true, false})
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (Divides == (I.getOpcode() == Instruction::FDiv))
        if (Value *Fast = approximate(I, Flushes)) {
          I.replaceAllUsesWith(Fast);
          I.eraseFromParent();
        }
  fixRounding(F);

  if (none_of(instructions(F), isApproximate))
    return;
  const DenseSet<const Value *> Predictable = findPredictable(F);
  for (Instruction &I : instructions(F))
    if (isApproximate(I))
      for (Use &Operand : reverse(cast<CallInst>(I).args()))
        if (Operand->getType()->isFPOrFPVectorTy() && !isa<Constant>(Operand)) {
          if (Predictable.contains(Operand) ||
              (isa<Argument>(Operand) && F.hasLocalLinkage()))
            hideOperand(Operand, unknownZero);
          break;
        }
}
