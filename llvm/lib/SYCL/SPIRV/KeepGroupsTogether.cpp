//===- KeepGroupsTogether.cpp - Faults that strand no work-item -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// OpenCL wants a whole group to reach the same barrier, so a work-item that
/// has failed cannot simply return. Such a kernel becomes a loop. In each round
/// a work-item runs to its next stop, and then the whole group meets in one
/// place. CPU drivers get that right, also with the sub-group functions as
/// stops.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "../Common/KernelFacts.h"
#include "Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::scythe;

static bool isSubGroupFunction(const Instruction &I) {
  return isCollective(I) && builtinOf(I) != Builtin::WorkGroupBarrier;
}

namespace {

class RoundBuilder {
public:
  RoundBuilder(Function &Kernel, const Instruction *FaultExit,
               spirv::Drivers For)
      : Kernel(Kernel), FaultExit(FaultExit), For(For), B(Kernel.getContext()) {
  }

  void run(ArrayRef<Instruction *> Stops);

private:
  enum Reason { Returned, AtBarrier, AtSubGroupFunction, Failed, ReasonCount };
  /// What a work-item brings to the meeting.
  enum Item { Place, Why, Operand, Lane, ItemCount };
  static constexpr unsigned NoPlace = 0, FirstPlace = 1;

  BasicBlock *newBlock(StringRef Name) {
    return BasicBlock::Create(Kernel.getContext(), Name, &Kernel);
  }
  void keepVariablesPrivate();
  void buildEntry();
  Value *exchange(ArrayRef<Instruction *> Stops);
  void buildMeeting(ArrayRef<Instruction *> Stops);
  void goToMeeting(std::array<Value *, ItemCount> Items);
  void stopAt(Instruction &Stop);
  void repairDominance();
  void addSecondExit();

  Function &Kernel;
  const Instruction *FaultExit;
  const spirv::Drivers For;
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

/// PoCL lets a group share a variable that is used only between one pair of
/// barriers, even if its value lasts from round to round. So each one's address
/// escapes before the first barrier.
void RoundBuilder::keepVariablesPrivate() {
  SmallVector<Value *> Variables;
  for (Instruction &I : Kernel.getEntryBlock())
    if (isa<AllocaInst>(I))
      Variables.push_back(&I);
  Value *Sink = B.CreateAlloca(B.getInt64Ty());
  for (Value *Variable : Variables)
    B.CreateStore(B.CreatePtrToInt(Variable, B.getInt64Ty()), Sink,
                  /*isVolatile=*/true);
}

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
  if (For == spirv::Drivers::CPU)
    keepVariablesPrivate();
  B.CreateStore(Constant::getNullValue(Table), Marks);
  callBuiltin(B, Builtin::WorkGroupBarrier);
  B.CreateBr(Resume);

  B.SetInsertPoint(Resume);
  Round = B.CreatePHI(B.getInt64Ty(), 2, "round");
  Round->addIncoming(B.getInt64(1), Entry);
  From = B.CreatePHI(B.getInt64Ty(), 2, "from");
  From->addIncoming(B.getInt64(FirstPlace), Entry);
  Dispatch = B.CreateSwitch(For == spirv::Drivers::CPU
                                ? B.CreateOr(From, spirv::opaqueZero(B))
                                : From,
                            newBlock("idle"));
  Dispatch->addCase(B.getInt64(FirstPlace), Start);
}

/// Does the sub-group functions through local memory, around the barrier of the
/// meeting. Returns whether the work-item may go on from one: it may not while
/// another of its sub-group waits at an earlier place.
Value *RoundBuilder::exchange(ArrayRef<Instruction *> Stops) {
  using image::ExchangeBytes;
  addFlags(Kernel, image::EmulatesSubGroups);
  Type *Word = B.getInt64Ty();
  Value *Taken = readHiddenArgument(B, image::Source::LocalBytes);
  Value *Slots = B.CreatePtrAdd(
      readHiddenArgument(B, image::Source::LocalMemory),
      B.CreateAnd(B.CreateAdd(Taken, B.getInt64(ExchangeBytes - 1)),
                  B.getInt64(-uint64_t(ExchangeBytes))));
  const auto [Self, First, Count] = spirv::emulatedSubGroup(B);
  enum Field { Offer, Stop };
  auto FieldOf = [&, First = First](Value *Member, Field Which) {
    return B.CreateGEP(
        Word, Slots,
        B.CreateOr(B.CreateShl(B.CreateAdd(First, Member), 1), Which));
  };
  Value *Own = B.CreateSelect(
      B.CreateICmpEQ(Brought[Why], B.getInt64(AtSubGroupFunction)),
      Brought[Place], B.getInt64(-1));
  B.CreateStore(Brought[Operand], FieldOf(Self, Offer));
  B.CreateStore(Own, FieldOf(Self, Stop));
  callBuiltin(B, Builtin::WorkGroupBarrier);

  Value *Source = B.CreateSelect(B.CreateICmpULT(Brought[Lane], Count),
                                 Brought[Lane], Self);
  Shuffled = B.CreateLoad(Word, FieldOf(Source, Offer));
  if (none_of(Stops, [](Instruction *I) {
        return isImplicitBarrier(*I) ||
               builtinOf(*I) == Builtin::SubGroupBallot;
      }))
    return B.getTrue();

  BasicBlock *Before = B.GetInsertBlock(), *Poll = newBlock("poll");
  B.CreateBr(Poll);
  B.SetInsertPoint(Poll);
  PHINode *Member = B.CreatePHI(Word, 2), *Ayes = B.CreatePHI(Word, 2);
  PHINode *Due = B.CreatePHI(B.getInt1Ty(), 2);
  Value *Theirs = B.CreateLoad(Word, FieldOf(Member, Stop));
  Value *Aye =
      B.CreateSelect(B.CreateICmpEQ(Theirs, Own),
                     B.CreateLoad(Word, FieldOf(Member, Offer)), B.getInt64(0));
  Votes = B.CreateOr(Ayes, B.CreateShl(Aye, Member));
  Value *IsDue = B.CreateAnd(Due, B.CreateICmpULE(Own, Theirs));
  Value *Next = B.CreateAdd(Member, B.getInt64(1));
  for (auto [Phi, Start, Step] : {std::tuple(Member, B.getInt64(0), Next),
                                  {Ayes, B.getInt64(0), Votes},
                                  {Due, B.getTrue(), IsDue}}) {
    Phi->addIncoming(Start, Before);
    Phi->addIncoming(Step, Poll);
  }
  BasicBlock *Polled = newBlock("polled");
  B.CreateCondBr(B.CreateICmpULT(Next, Count), Poll, Polled);
  B.SetInsertPoint(Polled);
  return IsDue;
}

void RoundBuilder::buildMeeting(ArrayRef<Instruction *> Stops) {
  B.SetInsertPoint(Meeting = newBlock("meeting"));
  for (PHINode *&Item : Brought)
    Item = B.CreatePHI(B.getInt64Ty(), Stops.size());
  Value *IsDue =
      any_of(Stops, [](Instruction *I) { return isSubGroupFunction(*I); })
          ? exchange(Stops)
          : B.getTrue();
  BasicBlock *Latch = B.GetInsertBlock();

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
      B.CreateSelect(B.CreateICmpEQ(Brought[Why], B.getInt64(AtBarrier)), Busy,
                     B.CreateNot(IsDue));
  From->addIncoming(B.CreateSelect(Held, B.getInt64(NoPlace), Brought[Place]),
                    Latch);
  Round->addIncoming(B.CreateAdd(Round, B.getInt64(1)), Latch);
  BasicBlock *Leave = newBlock("leave");
  B.CreateCondBr(GoOn, Dispatch->getParent(), Leave);
  ReturnInst::Create(Kernel.getContext(), Leave);

  // Whoever has returned or is held brings the same again.
  std::array<Value *, ItemCount> Again;
  B.SetInsertPoint(From);
  for (Item Kept : {Place, Why, Operand, Lane}) {
    PHINode *Last = B.CreatePHI(B.getInt64Ty(), 2);
    Last->addIncoming(B.getInt64(0), &Kernel.getEntryBlock());
    Last->addIncoming(Brought[Kept], Latch);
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

/// PoCL takes minutes over a barrier loop that has one exit and hundreds of
/// phis. With a second exit, which is never taken, it uses another method. That
/// one makes slower code, so small kernels keep the first.
void RoundBuilder::addSecondExit() {
  constexpr int ManyPhis = 250;
  if (count_if(instructions(Kernel), IsaPred<PHINode>) < ManyPhis)
    return;
  B.SetInsertPoint(newBlock("never"));
  Dispatch->addCase(B.getInt64(FirstPlace + Dispatch->getNumCases()),
                    B.GetInsertBlock());
  // The store keeps the exits from being merged.
  B.CreateStore(B.getInt64(0), Marks, /*isVolatile=*/true);
  B.CreateRetVoid();
}

void RoundBuilder::run(ArrayRef<Instruction *> Stops) {
  buildEntry();
  buildMeeting(Stops);
  for (Instruction *Stop : Stops)
    stopAt(*Stop);
  repairDominance();
  if (For == spirv::Drivers::CPU)
    addSecondExit();
}

static bool hasGroups(const Function &Kernel) {
  return cantFail(KernelInfo::readFrom(Kernel)).Kind == LaunchKind::__nd_range;
}

static void dropNeedlessBarriers(Function &Kernel, spirv::Drivers For) {
  const bool HasGroups = hasGroups(Kernel);
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    // Intel's GPU driver would choose a lockstep of as few as 8 work-items.
    if (isImplicitBarrier(I) && For != spirv::Drivers::Any)
      addFlags(Kernel, image::UsesSubGroups);
    // A GPU runs in lockstep anyway, and each round orders memory.
    if (For == spirv::Drivers::CPU
            ? builtinOf(I) == Builtin::SubGroupOrder
            : isImplicitBarrier(I) ||
                  (!HasGroups && builtinOf(I) == Builtin::WorkGroupBarrier))
      I.eraseFromParent();
  }
}

/// In the order in which the work-items of a sub-group go on from them.
static SmallVector<Instruction *> stopsOf(Function &Kernel,
                                          spirv::Drivers For) {
  removeUnreachableBlocks(Kernel);
  SmallVector<Instruction *> Stops, Others;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&Kernel))
    for (Instruction &I : *Block)
      if (isa<ReturnInst>(I) || builtinOf(I) == Builtin::WorkGroupBarrier ||
          (For == spirv::Drivers::CPU && isSubGroupFunction(I)))
        (isImplicitBarrier(I) ? Stops : Others).push_back(&I);
  append_range(Stops, Others);
  return Stops;
}

/// Puts all of a kernel that has no barrier behind a branch that PoCL takes for
/// divergent, so that it adds none.
static void hideUniformity(Function &Kernel) {
  IRBuilder<> B(&Kernel.getEntryBlock(), spirv::gatherStackSlots(Kernel));
  Instruction *End =
      SplitBlockAndInsertIfThen(B.CreateIsNotNull(spirv::opaqueZero(B)),
                                B.GetInsertPoint(), /*Unreachable=*/true);
  ReplaceInstWithInst(End, ReturnInst::Create(Kernel.getContext()));
}

/// Intel's runtime leaves a kernel alone that says it is vectorised already.
static void keepScalar(Function &Kernel) {
  IRBuilder<> B(Kernel.getContext());
  Kernel.setMetadata(spirv::ScalarHint,
                     MDNode::get(B.getContext(),
                                 {ConstantAsMetadata::get(PoisonValue::get(
                                      FixedVectorType::get(B.getFloatTy(), 4))),
                                  ConstantAsMetadata::get(B.getInt32(0))}));
}

/// In a kernel that it has not vectorised, Intel's runtime loses the values
/// that come out of a nest of loops whose stores it has sunk. It does not
/// transform a loop that has a volatile access.
static void pinLoops(Function &F) {
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  if (!F.isDeclaration())
    FindFunctionBackedges(F, BackEdges);
  if (BackEdges.empty())
    return;
  IRBuilder<> B(&F.getEntryBlock().front());
  Value *Slot = B.CreateAlloca(B.getInt32Ty());
  for (const BasicBlock *Header : make_second_range(BackEdges)) {
    B.SetInsertPoint(const_cast<BasicBlock *>(Header)->getFirstInsertionPt());
    B.CreateStore(B.getInt32(0), Slot, /*isVolatile=*/true);
  }
}

void spirv::keepGroupsTogether(Module &M, Drivers For) {
  if (For == Drivers::CPU) {
    lowerGroupsOfOne(M);
    for_each(M, pinLoops);
  }
  DenseMap<Function *, WeakVH> FaultExits;
  lowerFaults(M, [&](IRBuilder<> &B) {
    FaultExits[B.GetInsertBlock()->getParent()] = B.CreateRetVoid();
  });
  for (Function *Kernel : kernelsOf(M)) {
    Drivers Form = For;
    // Mesa's lockstep may be of as few as 4 work-items.
    if (For == Drivers::Mesa)
      Form = any_of(instructions(Kernel), isImplicitBarrier) ? Drivers::CPU
                                                             : Drivers::Any;
    dropNeedlessBarriers(*Kernel, Form);
    if (Form == Drivers::CPU) {
      emulateSubGroupQueries(*Kernel);
      keepScalar(*Kernel);
    }
    if (Form != Drivers::CPU && !FaultExits.contains(Kernel))
      continue;
    const SmallVector<Instruction *> Stops = stopsOf(*Kernel, Form);
    if (!all_of(Stops, IsaPred<ReturnInst>))
      RoundBuilder(*Kernel,
                   cast_or_null<Instruction>(FaultExits.lookup(Kernel)), Form)
          .run(Stops);
    else if (Form == Drivers::CPU)
      hideUniformity(*Kernel);
  }
}
