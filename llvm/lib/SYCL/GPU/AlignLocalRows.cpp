//===- AlignLocalRows.cpp - Wide loads from local tiles -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A loop along a row of local memory could load 16 bytes at a time, but the
/// length of a local accessor's rows is known only at the launch. So such a
/// kernel gets a second body, which runs if the rows turn out to be aligned.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr uint64_t WideLoadBytes = 16;
/// In instructions. A larger kernel is not worth compiling twice.
static constexpr unsigned LargestKernel = 2000;

/// Row lengths, each with the number of elements that fill a wide load.
using RowLengths = MapVector<Value *, uint64_t>;

/// Whether \p V is a parameter, or is read from a fixed place in one.
static bool isFixedAtLaunch(Value *V) {
  auto *Load = dyn_cast<LoadInst>(V);
  if (!Load)
    return isa<Argument>(V);
  auto *Block = dyn_cast<Argument>(
      Load->getPointerOperand()->stripInBoundsConstantOffsets());
  return Block && (Block->hasByValAttr() || Block->hasByRefAttr());
}

/// Adds the launch's part in each product that \p Address is made of.
static void collectFactors(const SCEV *Address, uint64_t Multiple,
                           RowLengths &Found) {
  SCEVExprContains(Address, [&](const SCEV *Term) {
    if (!isa<SCEVMulExpr>(Term))
      return false;
    for (const SCEV *Factor : Term->operands()) {
      while (const auto *Cast = dyn_cast<SCEVIntegralCastExpr>(Factor))
        Factor = Cast->getOperand();
      const auto *Leaf = dyn_cast<SCEVUnknown>(Factor);
      if (Leaf && isFixedAtLaunch(Leaf->getValue())) {
        uint64_t &Known = Found[Leaf->getValue()];
        Known = std::max(Known, Multiple);
      }
    }
    return false;
  });
}

static RowLengths findRowLengths(Function &Kernel) {
  DominatorTree Dominators(Kernel);
  LoopInfo Loops(Dominators);
  AssumptionCache Assumptions(Kernel);
  TargetLibraryInfoImpl Functions(Kernel.getParent()->getTargetTriple());
  TargetLibraryInfo Library(Functions);
  ScalarEvolution Evolution(Kernel, Library, Assumptions, Dominators, Loops);

  RowLengths Found;
  for (Instruction &I : instructions(Kernel)) {
    auto *Load = dyn_cast<LoadInst>(&I);
    if (!Load || Load->getPointerAddressSpace() != LocalAddressSpace)
      continue;
    uint64_t Bytes = Kernel.getDataLayout().getTypeStoreSize(Load->getType());
    const auto *Walk =
        dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(Load->getPointerOperand()));
    const auto *Step =
        Walk ? dyn_cast<SCEVConstant>(Walk->getOperand(1)) : nullptr;
    if (Step && Step->getAPInt() == Bytes && isPowerOf2_64(Bytes) &&
        Bytes < WideLoadBytes)
      collectFactors(Walk->getStart(), WideLoadBytes / Bytes, Found);
  }
  return Found;
}

/// Returns \p Length as the entry block can use it.
static Value *readAtEntry(IRBuilder<> &B, Value *Length) {
  auto *Load = dyn_cast<LoadInst>(Length);
  if (!Load)
    return Length;
  int64_t Offset = 0;
  Value *Block = GetPointerBaseWithConstantOffset(
      Load->getPointerOperand(), Offset, Load->getDataLayout());
  return B.CreateAlignedLoad(Load->getType(),
                             B.CreateInBoundsPtrAdd(Block, B.getInt64(Offset)),
                             Load->getAlign());
}

/// A copy of \p V that the optimiser cannot see through. It would otherwise
/// drop the mask that the test makes redundant, and later forget the test.
static Value *hide(IRBuilder<> &B, Value *V) {
  Value *NoText = ConstantPointerNull::get(B.getPtrTy());
  return B.CreateIntrinsic(Intrinsic::annotation, {V->getType(), B.getPtrTy()},
                           {V, NoText, NoText, B.getInt32(0)});
}

static void addAlignedBody(Function &Kernel, const RowLengths &Lengths) {
  BasicBlock &Entry = Kernel.getEntryBlock();
  BasicBlock *General =
      Entry.splitBasicBlock(Entry.getFirstNonPHIOrDbgOrAlloca(), "any.rows");
  ValueToValueMapTy Copies;
  SmallVector<BasicBlock *> Aligned;
  for (BasicBlock *Block : to_vector(drop_begin(make_pointer_range(Kernel))))
    Copies[Block] = Aligned.emplace_back(
        CloneBasicBlock(Block, Copies, ".aligned", &Kernel));

  Entry.getTerminator()->eraseFromParent();
  IRBuilder<> B(&Entry);
  Value *AllAligned = B.getTrue();
  for (auto [Length, Multiple] : Lengths) {
    Value *Actual = readAtEntry(B, Length);
    AllAligned = B.CreateAnd(
        B.CreateIsNull(B.CreateAnd(hide(B, Actual), Multiple - 1)), AllAligned);
    // The same number, in a form that shows its alignment.
    Copies[Length] = B.CreateAnd(
        Actual, ConstantInt::getSigned(Actual->getType(), -int64_t(Multiple)));
  }
  B.CreateCondBr(AllAligned, Aligned.front(), General);
  remapInstructionsInBlocks(Aligned, Copies);
}

void llvm::scythe::alignLocalRows(Module &M) {
  for (Function *Kernel : kernelsOf(M)) {
    if (Kernel->getInstructionCount() > LargestKernel)
      continue;
    if (RowLengths Lengths = findRowLengths(*Kernel); !Lengths.empty())
      addAlignedBody(*Kernel, Lengths);
  }
}
