//===- KeepGroupsTogether.cpp - Faults that strand no work-item -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// OpenCL wants a whole group to reach the same barrier, so a work-item that
/// has failed cannot simply return. PoCL wants the same of sub-group functions.
/// A kernel that may break either rule becomes a loop. In each round a work-
/// item runs to its next stop, and then the whole group meets in one place.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/Analysis/PostDominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::scythe;

static bool isSubGroupFunction(const Instruction &I) {
  std::optional<Builtin> Id = builtinOf(I);
  return Id && kindOf(*Id) == BuiltinKind::Collective &&
         Id != Builtin::WorkGroupBarrier;
}

static bool differsBetweenWorkItems(const Instruction &I) {
  if (std::optional<Builtin> Id = builtinOf(I))
    return kindOf(*Id) == BuiltinKind::Collective ||
           is_contained({Builtin::GlobalId, Builtin::LocalId,
                         Builtin::SubGroupId, Builtin::SubGroupLocalId},
                        *Id);
  return isa<AllocaInst>(I) || I.isAtomic() ||
         (isa<CallInst>(I) && I.mayWriteToMemory());
}

/// Whether only some of a group may call one of its sub-group functions.
static bool subGroupsMayPart(Function &Kernel) {
  if (none_of(instructions(Kernel), isSubGroupFunction))
    return false;
  PostDominatorTree Tree(Kernel);
  SetVector<Instruction *> Varying;
  for (Instruction &I : instructions(Kernel))
    if (differsBetweenWorkItems(I))
      Varying.insert(&I);
  for (size_t Next = 0; Next < Varying.size(); ++Next) {
    Instruction *I = Varying[Next];
    for (User *Dependent : I->users())
      Varying.insert(cast<Instruction>(Dependent));
    if (!I->isTerminator() || I->getNumSuccessors() < 2)
      continue;
    BasicBlock *Join = Tree.getNode(I->getParent())->getIDom()->getBlock();
    SetVector<BasicBlock *> Region(llvm::from_range, successors(I));
    for (size_t Index = 0; Index < Region.size(); ++Index) {
      BasicBlock *Block = Region[Index];
      if (Block == Join) {
        Varying.insert_range(make_pointer_range(Block->phis()));
        continue;
      }
      if (any_of(*Block, isSubGroupFunction))
        return true;
      Varying.insert_range(make_pointer_range(*Block));
      Region.insert_range(successors(Block));
    }
  }
  return false;
}

namespace {

class RoundBuilder {
public:
  RoundBuilder(Function &Kernel, const Instruction *FaultExit)
      : Kernel(Kernel), FaultExit(FaultExit), B(Kernel.getContext()) {}

  void run(ArrayRef<Instruction *> Stops);

private:
  enum Reason { Returned, AtBarrier, AtSubGroupFunction, Failed, ReasonCount };
  /// What a work-item brings to the meeting.
  enum Item { Place, Why, Operand, Lane, ItemCount };
  static constexpr unsigned NoPlace = 0, FirstPlace = 1;

  BasicBlock *newBlock(StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  }
  void buildEntry();
  void buildMeeting(ArrayRef<Instruction *> Stops);
  void goToMeeting(std::array<Value *, ItemCount> Items);
  void stopAt(Instruction &Stop);
  void repairDominance();

  Function &Kernel;
  const Instruction *FaultExit;
  IRBuilder<> B;
  /// The last round in which a work-item stopped for each reason. Odd and even
  /// rounds are apart, as some may write the next while others still read.
  GlobalVariable *Marks = nullptr;
  PHINode *Round = nullptr, *From = nullptr;
  SwitchInst *Dispatch = nullptr;
  BasicBlock *Meeting = nullptr;
  std::array<PHINode *, ItemCount> Brought = {};
  Value *Shuffled = nullptr, *Votes = nullptr;
};

} // namespace

void RoundBuilder::buildEntry() {
  Type *Table = ArrayType::get(B.getInt64Ty(), 2 * ReasonCount);
  Marks = new GlobalVariable(*Kernel.getParent(), Table, /*isConstant=*/false,
                             GlobalValue::InternalLinkage,
                             PoisonValue::get(Table), "marks", nullptr,
                             GlobalValue::NotThreadLocal, LocalAddressSpace);
  BasicBlock *Entry = &Kernel.getEntryBlock(), *Resume = newBlock("resume");
  BasicBlock *Start =
      Entry->splitBasicBlock(spirv::gatherStackSlots(Kernel), "start");
  Entry->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Entry);
  B.CreateStore(Constant::getNullValue(Table), Marks);
  callBuiltin(B, Builtin::WorkGroupBarrier);
  B.CreateBr(Resume);

  B.SetInsertPoint(Resume);
  Round = B.CreatePHI(B.getInt64Ty(), 2, "round");
  Round->addIncoming(B.getInt64(1), Entry);
  From = B.CreatePHI(B.getInt64Ty(), 2, "from");
  From->addIncoming(B.getInt64(FirstPlace), Entry);
  Dispatch = B.CreateSwitch(From, newBlock("idle"));
  Dispatch->addCase(B.getInt64(FirstPlace), Start);
}

void RoundBuilder::buildMeeting(ArrayRef<Instruction *> Stops) {
  B.SetInsertPoint(Meeting = newBlock("meeting"));
  for (PHINode *&Item : Brought)
    Item = B.CreatePHI(B.getInt64Ty(), Stops.size());
  auto Calls = [&](Builtin Id) {
    return any_of(Stops, [&](Instruction *I) { return builtinOf(*I) == Id; });
  };
  if (Calls(Builtin::SubGroupShuffle32) || Calls(Builtin::SubGroupShuffle64))
    Shuffled = callBuiltin(
        B, Builtin::SubGroupShuffle64,
        {Brought[Operand], B.CreateTrunc(Brought[Lane], B.getInt32Ty())});
  if (Calls(Builtin::SubGroupBallot))
    Votes = callBuiltin(B, Builtin::SubGroupBallot,
                        B.CreateIsNotNull(Brought[Operand]));

  Value *Parity = B.CreateAnd(Round, 1);
  auto MarkOf = [&](Value *Cause) {
    return B.CreateGEP(B.getInt64Ty(), Marks,
                       B.CreateOr(B.CreateShl(Cause, 1), Parity));
  };
  auto Anyone = [&](Reason Cause) {
    return B.CreateICmpEQ(
        B.CreateLoad(B.getInt64Ty(), MarkOf(B.getInt64(Cause))), Round);
  };
  B.CreateStore(Round, MarkOf(Brought[Why]));
  callBuiltin(B, Builtin::WorkGroupBarrier);
  Value *Busy = Anyone(AtSubGroupFunction);
  Value *Alive = B.CreateOr(Busy, Anyone(AtBarrier));
  Value *GoOn = B.CreateAnd(Alive, B.CreateNot(Anyone(Failed)));
  // A barrier holds until no sub-group is still on its way.
  Value *Held =
      B.CreateAnd(Busy, B.CreateICmpEQ(Brought[Why], B.getInt64(AtBarrier)));
  From->addIncoming(B.CreateSelect(Held, B.getInt64(NoPlace), Brought[Place]),
                    Meeting);
  Round->addIncoming(B.CreateAdd(Round, B.getInt64(1)), Meeting);
  BasicBlock *Leave = newBlock("leave");
  B.CreateCondBr(GoOn, Dispatch->getParent(), Leave);
  ReturnInst::Create(Kernel.getContext(), Leave);

  // Whoever has returned or is held brings the same again.
  std::array<Value *, ItemCount> Again;
  Again.fill(B.getInt64(0));
  B.SetInsertPoint(From);
  for (Item Kept : {Place, Why}) {
    PHINode *Last = B.CreatePHI(B.getInt64Ty(), 2);
    Last->addIncoming(B.getInt64(0), &Kernel.getEntryBlock());
    Last->addIncoming(Brought[Kept], Meeting);
    Again[Kept] = Last;
  }
  B.SetInsertPoint(Dispatch->getDefaultDest());
  goToMeeting(Again);
}

void RoundBuilder::goToMeeting(std::array<Value *, ItemCount> Items) {
  for (auto [Merged, Item] : zip(Brought, Items))
    Merged->addIncoming(B.CreateZExt(Item, B.getInt64Ty()), B.GetInsertBlock());
  B.CreateBr(Meeting);
}

void RoundBuilder::stopAt(Instruction &Stop) {
  std::array<Value *, ItemCount> Items;
  Items.fill(B.getInt64(0));
  BasicBlock *Before = Stop.getParent();
  if (auto *Call = dyn_cast<CallInst>(&Stop)) {
    ConstantInt *Number = B.getInt64(FirstPlace + Dispatch->getNumCases());
    Dispatch->addCase(Number, Before->splitBasicBlock(Call));
    Items[Place] = Number;
    Items[Why] =
        B.getInt64(isSubGroupFunction(Stop) ? AtSubGroupFunction : AtBarrier);
    copy(Call->args(), &Items[Operand]);
    B.SetInsertPoint(Call);
    // Freezing makes a copy, which later meetings leave as it is.
    Value *Answer =
        builtinOf(Stop) == Builtin::SubGroupBallot ? Votes : Shuffled;
    if (!Call->use_empty())
      Call->replaceAllUsesWith(
          B.CreateTrunc(B.CreateFreeze(Answer), Call->getType()));
    Call->eraseFromParent();
  } else {
    Items[Why] = B.getInt64(&Stop == FaultExit ? Failed : Returned);
  }
  Before->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Before);
  goToMeeting(Items);
}

/// Carries each value that no longer dominates its uses around the loop.
void RoundBuilder::repairDominance() {
  DominatorTree Tree(Kernel);
  SmallVector<Instruction *> Stranded;
  for (Instruction &I : instructions(Kernel))
    if (any_of(I.uses(), [&](Use &U) { return !Tree.dominates(&I, U); }))
      Stranded.push_back(&I);
  SmallVector<AllocaInst *> Slots;
  for (Instruction *I : Stranded)
    Slots.push_back(DemoteRegToStack(*I));
  PromoteMemToReg(Slots, Tree);
}

void RoundBuilder::run(ArrayRef<Instruction *> Stops) {
  buildEntry();
  buildMeeting(Stops);
  for (Instruction *Stop : Stops)
    stopAt(*Stop);
  repairDominance();
}

void spirv::keepGroupsTogether(Module &M) {
  DenseMap<Function *, ReturnInst *> FaultExits;
  lowerFaults(M, [&](IRBuilder<> &B) {
    FaultExits[B.GetInsertBlock()->getParent()] = B.CreateRetVoid();
  });
  for (Function *Kernel : kernelsOf(M)) {
    ReturnInst *FaultExit = FaultExits.lookup(Kernel);
    if (!FaultExit && !subGroupsMayPart(*Kernel))
      continue;
    SmallVector<Instruction *> Stops;
    for (Instruction &I : instructions(Kernel))
      if (isa<ReturnInst>(I) || isSubGroupFunction(I) ||
          builtinOf(I) == Builtin::WorkGroupBarrier)
        Stops.push_back(&I);
    if (!all_of(Stops, IsaPred<ReturnInst>))
      RoundBuilder(*Kernel, FaultExit).run(Stops);
  }
}
