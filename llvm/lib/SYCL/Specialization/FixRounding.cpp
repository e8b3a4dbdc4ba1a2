//===- FixRounding.cpp - Results that no optimiser changes ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "LLVMVersions.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::PatternMatch;

/// The product that \p Term is, perhaps negated, if \p Sum may take it in.
static Instruction *productIn(Value *Term, const Instruction &Sum,
                              const LoopInfo &Loops) {
  match(Term, m_FNeg(m_Value(Term)));
  auto *Product = dyn_cast<Instruction>(Term);
  // One from outside the loop would keep two registers in place of one.
  return Product && Product->getOpcode() == Instruction::FMul &&
                 Product->hasAllowContract() &&
                 Loops[Product->getParent()] == Loops[Sum.getParent()]
             ? Product
             : nullptr;
}

static Value *fuse(Instruction &Sum, const LoopInfo &Loops) {
  IRBuilder<> B(&Sum);
  if (match(&Sum, m_Intrinsic<Intrinsic::fmuladd>()))
    return B.CreateFMA(Sum.getOperand(0), Sum.getOperand(1), Sum.getOperand(2),
                       &Sum);
  const bool Subtracts = Sum.getOpcode() == Instruction::FSub;
  if ((!Subtracts && Sum.getOpcode() != Instruction::FAdd) ||
      !Sum.hasAllowContract())
    return nullptr;
  Value *Terms[] = {Sum.getOperand(0), Sum.getOperand(1)};
  Instruction *Products[] = {productIn(Terms[0], Sum, Loops),
                             productIn(Terms[1], Sum, Loops)};
  const bool Side = !Products[0] || (Products[1] && Products[1]->hasOneUse() &&
                                     !Products[0]->hasOneUse());
  Instruction *Product = Products[Side];
  if (!Product)
    return nullptr;
  Value *Factor = Product->getOperand(0), *Rest = Terms[!Side];
  if ((Product != Terms[Side]) != (Subtracts && Side))
    Factor = B.CreateFNeg(Factor);
  if (Subtracts && !Side)
    Rest = B.CreateFNeg(Rest);
  return B.CreateFMA(Factor, Product->getOperand(1), Rest, &Sum);
}

void llvm::scythe::fixRounding(Function &F) {
  const DominatorTree Tree(F);
  const LoopInfo Loops(Tree);
  SmallVector<WeakTrackingVH> Replaced;
  for (Instruction &I : instructions(F))
    if (Value *Fused = fuse(I, Loops)) {
      I.replaceAllUsesWith(Fused);
      Replaced.push_back(&I);
    }
  RecursivelyDeleteTriviallyDeadInstructions(Replaced);

  FastMathFlags Harmless;
  Harmless.setNoNaNs();
  Harmless.setNoInfs();
  for (Instruction &I : instructions(F))
    if (isa<FPMathOperator>(I))
      I.copyFastMathFlags(I.getFastMathFlags() & Harmless);
  for (StringRef Name : compat::FastMathAttributes)
    F.removeFnAttr(Name);
}

void llvm::scythe::hideOperand(Use &Operand,
                               function_ref<Value *(IRBuilder<> &)> Zero) {
  IRBuilder<> B(cast<Instruction>(Operand.getUser()));
  Type *Real = Operand->getType();
  IntegerType *Element = B.getIntNTy(Real->getScalarSizeInBits());
  Value *Nothing = B.CreateZExtOrTrunc(Zero(B), Element);
  if (auto *Vector = dyn_cast<VectorType>(Real))
    Nothing = B.CreateVectorSplat(Vector->getElementCount(), Nothing);
  Value *Bits = B.CreateBitCast(Operand, Nothing->getType());
  Operand = B.CreateBitCast(B.CreateXor(Bits, Nothing), Real);
}

static bool isInexact(const Instruction &I, image::Target Target) {
  // OpenCL allows these some ulps.
  if (I.getOpcode() == Instruction::FDiv ||
      match(&I, m_Intrinsic<Intrinsic::sqrt>()))
    return Target == image::Target::SPIRV;
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isDeclaration() || Callee->isVarArg() ||
      none_of(Call->args(),
              [](Value *V) { return V->getType()->isFPOrFPVectorTy(); }))
    return false;
  static constexpr Intrinsic::ID Exact[] = {
      Intrinsic::ceil,       Intrinsic::copysign,   Intrinsic::fabs,
      Intrinsic::floor,      Intrinsic::fma,        Intrinsic::fmuladd,
      Intrinsic::fptosi_sat, Intrinsic::fptoui_sat, Intrinsic::is_fpclass,
      Intrinsic::maxnum,     Intrinsic::minnum,     Intrinsic::rint,
      Intrinsic::round,      Intrinsic::trunc};
  return !is_contained(Exact, Callee->getIntrinsicID());
}

/// It seems to differ between work-items, so a CPU takes the vector form of a
/// function whatever else it learns.
static Value *zeroOfWorkItem(IRBuilder<> &B) {
  auto Ask = [&](Builtin Id) { return callBuiltin(B, Id, B.getInt32(0)); };
  Value *Id = Ask(Builtin::GlobalId);
  Value *Position = B.CreateSub(Id, Ask(Builtin::GlobalOffset));
  return B.CreateTrunc(
      B.CreateLShr(B.CreateAdd(Position, Ask(Builtin::GlobalSize)), 62),
      B.getInt32Ty());
}

void llvm::scythe::fixRoundingOfConstantReaders(Module &M,
                                                const DeviceJob &Job) {
  auto IsInexact = [&](const Instruction &I) {
    return isInexact(I, Job.Target.Kind);
  };
  SetVector<Function *> Reached;
  for (Function *Kernel : kernelsOf(M)) {
    if (!readsConstants(*Kernel))
      continue;
    const SmallVector<Function *> Parts = functionsOf(*Kernel);
    const bool HasInexact = any_of(
        Parts, [&](Function *F) { return any_of(instructions(F), IsInexact); });
    // There the optimiser sees through zeroOfWorkItem.
    if (HasInexact &&
        (cantFail(KernelInfo::readFrom(*Kernel)).Kind ==
             LaunchKind::__single_task ||
         (Job.IdsFitInInt && Job.Target.Kind == image::Target::AMDGCN)))
      continue;
    addFlags(*Kernel,
             image::ReadsConstants | (HasInexact ? image::HasInexactMath : 0U));
    Reached.insert_range(Parts);
  }
  for (Function *F : Reached) {
    fixRounding(*F);
    for (Instruction &I : instructions(F))
      if (IsInexact(I))
        for (Use &Operand : I.operands())
          if (Operand->getType()->isFPOrFPVectorTy() && !isa<Constant>(Operand))
            hideOperand(Operand, zeroOfWorkItem);
  }
}
