//===- CoverRanges.cpp - Plain ranges on a grid of threads ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The grid is rounded up to whole groups, so threads past the end must do
/// nothing. And a GPU starts threads too slowly to keep memory busy with a
/// short kernel, so there each thread may run several work-items, interleaved
/// so that their loads overlap. Work-items of a plain range may run in any
/// order.
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "GPUPasses.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr unsigned Items = image::ItemsPerThread;
/// What one work-item may need, in instructions and in 32-bit registers.
static constexpr unsigned LongestBody = 384, MostRegisters = 24;

static Value *query(IRBuilder<> &B, Builtin Id, unsigned Dimension) {
  return callBuiltin(B, Id, B.getInt32(Dimension));
}

static Value *positionIn(IRBuilder<> &B, unsigned Dimension) {
  Value *Id = query(B, Builtin::GlobalId, Dimension);
  return B.CreateSub(Id, query(B, Builtin::GlobalOffset, Dimension));
}

/// Ends the threads that are past the range in any of \p Dimensions.
static void guard(Function &Kernel, ArrayRef<unsigned> Dimensions) {
  BasicBlock &Entry = Kernel.getEntryBlock();
  // Only in the entry block does a stack slot have a fixed place.
  for (Instruction &I : make_early_inc_range(Entry))
    if (isa<AllocaInst>(I) && isa<Constant>(I.getOperand(0)))
      I.moveBefore(Entry.begin());
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  Value *Past = B.getFalse();
  for (unsigned Dimension : Dimensions) {
    Value *Position = positionIn(B, Dimension);
    Value *Size = query(B, Builtin::GlobalSize, Dimension);
    Past = B.CreateOr(B.CreateICmpUGE(Position, Size), Past);
  }
  Instruction *End =
      SplitBlockAndInsertIfThen(Past, B.GetInsertPoint(), /*Unreachable=*/true);
  ReplaceInstWithInst(End, ReturnInst::Create(Kernel.getContext()));
}

using ValueSet = SmallPtrSet<Value *, 32>;

/// What differs between work-items. Interleaved ones share the rest.
static ValueSet varyingIn(BasicBlock &Body) {
  ValueSet Varying;
  for (Instruction &I : Body)
    if (builtinOf(I) == Builtin::GlobalId ||
        any_of(I.operands(), [&](Value *V) { return Varying.contains(V); }))
      Varying.insert(&I);
  return Varying;
}

/// The most registers that \p Varying takes at once.
static unsigned registersOf(BasicBlock &Body, const ValueSet &Varying) {
  ValueSet Live;
  auto WordsOf = [&](Value *V) -> unsigned {
    return divideCeil(Body.getDataLayout().getTypeStoreSize(V->getType()), 4);
  };
  unsigned Now = 0, Most = 0;
  for (Instruction &I : reverse(Body)) {
    if (Live.erase(&I))
      Now -= WordsOf(&I);
    for (Value *Operand : I.operands())
      if (Varying.contains(Operand) && Live.insert(Operand).second)
        Now += WordsOf(Operand);
    Most = std::max(Most, Now);
  }
  return Most;
}

static bool canInterleave(Instruction &I) {
  if (builtinOf(I) == Builtin::GlobalId)
    return isa<ConstantInt>(I.getOperand(0));
  if (auto *Call = dyn_cast<CallInst>(&I))
    return (builtinOf(I) || Call->getIntrinsicID()) && !Call->isConvergent() &&
           !Call->mayReadOrWriteMemory();
  return !isa<AllocaInst, UnreachableInst>(I);
}

static bool isShort(Function &Kernel) {
  BasicBlock &Body = Kernel.getEntryBlock();
  if (Kernel.size() != 1 || !all_of(Body, canInterleave))
    return false;
  ValueSet Varying = varyingIn(Body);
  return Varying.size() <= LongestBody &&
         registersOf(Body, Varying) <= MostRegisters;
}

static bool isIdIn(Instruction &I, unsigned Dimension) {
  return builtinOf(I) == Builtin::GlobalId &&
         cast<ConstantInt>(I.getOperand(0))->equalsInt(Dimension);
}

/// Emits \p Body for each of \p Ids, one instruction at a time.
static void interleave(IRBuilder<> &B, BasicBlock &Body, unsigned Dimension,
                       ArrayRef<Value *> Ids) {
  std::vector<ValueToValueMapTy> Copies(Ids.size());
  for (Instruction &I : drop_end(Body))
    for (auto [Id, Copied] : zip(Ids, Copies)) {
      if (isIdIn(I, Dimension)) {
        Copied[&I] = Id;
        continue;
      }
      Instruction *Copy = I.clone();
      Copy->insertInto(B.GetInsertBlock(), B.GetInsertPoint());
      // What `restrict` promised holds within one work-item only.
      Copy->setMetadata(LLVMContext::MD_noalias, nullptr);
      RemapInstruction(Copy, Copied,
                       RF_NoModuleLevelChanges | RF_IgnoreMissingLocals);
      Copied[&I] = Copy;
    }
}

/// Lets a thread run several work-items along \p Dimension, whenever the
/// runtime has launched too few threads for one each.
static void coarsen(Function &Kernel, unsigned Dimension) {
  BasicBlock &Body = Kernel.getEntryBlock();
  auto NewBlock = [&](StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel, &Body);
  };
  BasicBlock *Entry = NewBlock("choose"), *Whole = NewBlock("interleaved"),
             *Check = NewBlock("check"), *Single = NewBlock("single"),
             *Done = NewBlock("done");
  IRBuilder<> B(Entry);
  auto Read = [&](Builtin Id) { return query(B, Id, Dimension); };
  Value *Size = Read(Builtin::GlobalSize), *Width = Read(Builtin::LocalSize);
  Value *Offset = Read(Builtin::GlobalOffset), *Lane = Read(Builtin::LocalId);
  Value *Threads = B.CreateMul(Read(Builtin::GroupCount), Width);
  Value *IsCoarse = B.CreateICmpULT(Threads, Size);
  Value *Count = B.CreateSelect(IsCoarse, B.getInt64(Items), B.getInt64(1));
  // Along a row neighbouring threads keep to neighbouring addresses. Across
  // rows a thread takes adjacent ones, which often read the same data.
  Value *GroupStart = B.CreateMul(Read(Builtin::GroupId), Width);
  Value *Step = Dimension ? B.getInt64(1) : Width;
  Value *First = Dimension ? B.CreateMul(B.CreateAdd(GroupStart, Lane), Count)
                           : B.CreateAdd(B.CreateMul(GroupStart, Count), Lane);
  auto After = [&](Value *Start, unsigned Steps) {
    return B.CreateAdd(Start, B.CreateMul(Step, B.getInt64(Steps)));
  };
  Value *AllInRange = B.CreateICmpULT(After(First, Items - 1), Size);
  B.CreateCondBr(B.CreateAnd(IsCoarse, AllInRange), Whole, Check);

  B.SetInsertPoint(Whole);
  SmallVector<Value *, Items> Ids = {B.CreateAdd(First, Offset)};
  while (Ids.size() < Items)
    Ids.push_back(After(Ids.front(), Ids.size()));
  interleave(B, Body, Dimension, Ids);
  B.CreateBr(Done);

  B.SetInsertPoint(Check);
  PHINode *Position = B.CreatePHI(B.getInt64Ty(), 2);
  B.CreateCondBr(B.CreateICmpULT(Position, Size), Single, Done);
  B.SetInsertPoint(Single);
  interleave(B, Body, Dimension, B.CreateAdd(Position, Offset));
  Position->addIncoming(First, Entry);
  Position->addIncoming(B.CreateAdd(Position, Step), Single);
  // The driver would unroll a loop that is rarely taken.
  MDNode *NoUnroll =
      MDNode::get(B.getContext(),
                  MDString::get(B.getContext(), "llvm.loop.unroll.disable"));
  MDNode *Loop = MDNode::getDistinct(B.getContext(), {nullptr, NoUnroll});
  Loop->replaceOperandWith(0, Loop);
  B.CreateCondBr(IsCoarse, Check, Done)
      ->setMetadata(LLVMContext::MD_loop, Loop);

  B.SetInsertPoint(Done);
  B.CreateRetVoid();
  DeleteDeadBlock(&Body);
  addFlags(Kernel, image::RunsSeveralItems);
}

void llvm::scythe::coverRanges(Module &M, bool Optimize) {
  for (Function *Kernel : kernelsOf(M)) {
    KernelInfo Info = cantFail(KernelInfo::readFrom(*Kernel));
    if (Info.Kind != LaunchKind::__range)
      continue;
    SmallVector<unsigned, 3> Guarded = to_vector(seq(Info.Dimensions));
    if (Optimize && isShort(*Kernel)) {
      unsigned Dimension = Info.Dimensions > 1;
      coarsen(*Kernel, Dimension);
      erase(Guarded, Dimension);
    }
    guard(*Kernel, Guarded);
  }
}
