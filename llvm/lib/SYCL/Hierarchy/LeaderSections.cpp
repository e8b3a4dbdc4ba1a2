//===- LeaderSections.cpp - What one work-item does for its group ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The leader runs the effects of group scope, whole loops that touch memory
/// and hold no work-item scope, and whatever only these need. If the others
/// need one of its results, that goes through local memory.
//===----------------------------------------------------------------------===//

#include "Hierarchy.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LoopSimplify.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::hierarchy;

/// Whether \p I has an effect, or might give work-items different results.
static bool needsLeader(const Instruction &I) {
  if (const std::optional<Builtin> Id = builtinOf(I))
    return kindOf(*Id) == BuiltinKind::Fault ||
           is_contained({Builtin::GlobalId, Builtin::SubGroupId,
                         Builtin::SubGroupLocalId},
                        *Id);
  if (const auto *Call = dyn_cast<CallInst>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    return !Callee || !Callee->isDeclaration() || !Call->doesNotAccessMemory();
  }
  return I.mayHaveSideEffects();
}

/// Whether anyone may run \p I, with any operands.
static bool isHarmless(const Instruction &I) {
  if (const auto *Load = dyn_cast<LoadInst>(&I); Load && Load->isSimple())
    return isa<Argument>(
        Load->getPointerOperand()->stripInBoundsConstantOffsets());
  return !needsLeader(I) &&
         (builtinOf(I) || isa<PHINode, AllocaInst>(I) || I.isTerminator() ||
          (!I.mayReadFromMemory() && isSafeToSpeculativelyExecute(&I)));
}

namespace {

class Guarder {
public:
  Guarder(Function &Kernel, const Scopes &Items)
      : Kernel(Kernel), Items(Items), Tree(Kernel), Loops(Tree),
        Dimensions(cantFail(KernelInfo::readFrom(Kernel)).Dimensions) {}
  SmallVector<Section> run();

private:
  /// A value, and the block at whose end the leader has it.
  using Result = std::pair<Value *, BasicBlock *>;

  void findLeaderLoops(Loop &L);
  void findCommonValues();
  bool isLeaders(const Instruction &I) const {
    return needsLeader(I) || (!isHarmless(I) && !Common.contains(&I));
  }
  SmallVector<Instruction *> takeRun(Instruction &First);
  Value *isLeader(Instruction *Before) const;
  Value *handOver(ArrayRef<Result> Results, BasicBlock &Join, bool ToAll);
  void handOver(Instruction &Def, BasicBlock &Join);
  BasicBlock *guardRun(ArrayRef<Instruction *> Run);
  void guardLoop(Loop &L);

  Function &Kernel;
  const Scopes &Items;
  DominatorTree Tree;
  LoopInfo Loops;
  const unsigned Dimensions;
  SmallVector<Loop *> LeaderLoops;
  /// The blocks of those, and the phis by which values leave them.
  SmallPtrSet<const Value *, 32> InLeaderLoop;
  /// What every work-item must know.
  SmallPtrSet<const Instruction *, 32> Common;
  SmallVector<Section> Sections;
};

} // namespace

void Guarder::findLeaderLoops(Loop &L) {
  if (!all_of(L.blocks(),
              [&](BasicBlock *Block) { return Items.isGroupScope(Block); })) {
    for (Loop *Inner : to_vector(L))
      findLeaderLoops(*Inner);
    return;
  }
  if (none_of(L.blocks(), [](BasicBlock *Block) {
        return any_of(*Block, [](const Instruction &I) {
          return needsLeader(I) || isa<LoadInst>(I);
        });
      }))
    return;
  if (!L.getLoopPreheader())
    InsertPreheaderForLoop(&L, &Tree, &Loops, nullptr, false);
  formDedicatedExitBlocks(&L, &Tree, &Loops, nullptr, false);
  LeaderLoops.push_back(&L);
}

void Guarder::findCommonValues() {
  SmallVector<const Instruction *> Work;
  for (const Instruction &I : instructions(Kernel))
    if (!Items.isGroupScope(I) ||
        (I.isTerminator() && !InLeaderLoop.contains(I.getParent())))
      Work.push_back(&I);
  while (!Work.empty())
    for (const Value *Operand : Work.pop_back_val()->operands())
      if (const auto *Def = dyn_cast<Instruction>(Operand);
          Def && Items.isGroupScope(*Def) && Common.insert(Def).second &&
          !needsLeader(*Def) && !InLeaderLoop.contains(Def))
        Work.push_back(Def);
}

/// Returns neighbouring instructions for the leader, having moved what is
/// harmless out of their way.
SmallVector<Instruction *> Guarder::takeRun(Instruction &First) {
  SmallSetVector<Instruction *, 16> Run;
  for (Instruction *Next = &First; !Next->isTerminator();) {
    Instruction &I = *std::exchange(Next, Next->getNextNode());
    if (isHarmless(I) && none_of(I.operands(), [&](Value *Operand) {
          return Run.contains(dyn_cast<Instruction>(Operand));
        }))
      I.moveBefore(First.getIterator());
    else if (needsLeader(I) || !Common.contains(&I))
      Run.insert(&I);
    else
      break;
  }
  while (!isLeaders(*Run.back()))
    Run.pop_back();
  return to_vector(Run);
}

Value *Guarder::isLeader(Instruction *Before) const {
  IRBuilder<> B(Before);
  Value *Ids = B.getInt64(0);
  for (unsigned Dimension = 0; Dimension < Dimensions; ++Dimension)
    Ids = B.CreateOr(callBuiltin(B, Builtin::LocalId, B.getInt32(Dimension)),
                     Ids);
  return B.CreateIsNull(Ids, "leader");
}

/// Returns in \p Join whichever of \p Results the leader came by.
Value *Guarder::handOver(ArrayRef<Result> Results, BasicBlock &Join,
                         bool ToAll) {
  Type *T = Results.front().first->getType();
  IRBuilder<> B(&Join, Join.getFirstInsertionPt());
  if (!ToAll) {
    PHINode *Merged = PHINode::Create(T, 2, "", Join.begin());
    for (BasicBlock *From : predecessors(&Join))
      Merged->addIncoming(Constant::getNullValue(T), From);
    for (auto [V, From] : Results)
      Merged->setIncomingValueForBlock(From, V);
    return Merged;
  }
  const DataLayout &Layout = Kernel.getDataLayout();
  Value *Slot = allocateShared(Kernel, Layout.getTypeAllocSize(T),
                               Layout.getABITypeAlign(T));
  for (auto [V, From] : Results)
    IRBuilder<>(From->getTerminator()).CreateStore(V, Slot);
  LoadInst *Shared = B.CreateLoad(T, Slot);
  Common.insert(Shared);
  return Shared;
}

void Guarder::handOver(Instruction &Def, BasicBlock &Join) {
  SmallVector<Use *> Later;
  for (Use &U : Def.uses())
    if (cast<Instruction>(U.getUser())->getParent() != Def.getParent())
      Later.push_back(&U);
  if (Later.empty())
    return;
  Value *Handed =
      handOver({{&Def, Def.getParent()}}, Join, Common.contains(&Def));
  for (Use *U : Later)
    U->set(Handed);
}

/// Returns the block in which the others have caught up.
BasicBlock *Guarder::guardRun(ArrayRef<Instruction *> Run) {
  BasicBlock *Before = Run.front()->getParent();
  BasicBlock *Alone = Before->splitBasicBlock(Run.front(), "alone");
  BasicBlock *Join =
      Alone->splitBasicBlock(Run.back()->getNextNode(), "together");
  auto *Guard =
      BranchInst::Create(Alone, Join, isLeader(Before->getTerminator()));
  ReplaceInstWithInst(Before->getTerminator(), Guard);
  for (Instruction *Def : Run)
    handOver(*Def, *Join);
  Sections.push_back({Guard, {Alone}});
  return Join;
}

void Guarder::guardLoop(Loop &L) {
  SmallVector<BasicBlock *> Exits, Onwards;
  L.getUniqueExitBlocks(Exits);
  LLVMContext &Context = Kernel.getContext();
  auto *Join = BasicBlock::Create(Context, "together", &Kernel);
  ReturnInst *End = ReturnInst::Create(Context, Join);
  BasicBlock *Before = L.getLoopPredecessor();
  auto *Guard = BranchInst::Create(L.getHeader(), Join,
                                   isLeader(Before->getTerminator()));
  ReplaceInstWithInst(Before->getTerminator(), Guard);
  Sections.push_back({Guard, to_vector(L.blocks())});
  append_range(Sections.back().Blocks, Exits);

  SmallVector<Result> Ways;
  for (BasicBlock *Exit : Exits) {
    Onwards.push_back(Exit->splitBasicBlock(Exit->getFirstNonPHIIt()));
    Exit->getTerminator()->setSuccessor(0, Join);
    Ways.push_back(
        {ConstantInt::get(Type::getInt32Ty(Context), Ways.size()), Exit});
  }
  for (BasicBlock *Exit : Exits)
    for (PHINode &Def : Exit->phis())
      handOver(Def, *Join);
  if (Exits.empty())
    return;

  IRBuilder<> B(End);
  if (Exits.size() == 1) {
    B.CreateBr(Onwards.front());
  } else {
    SwitchInst *Choice =
        B.CreateSwitch(handOver(Ways, *Join, /*ToAll=*/true), Onwards.front());
    for (auto [Way, Onward] : drop_begin(zip(Ways, Onwards)))
      Choice->addCase(cast<ConstantInt>(Way.first), Onward);
  }
  End->eraseFromParent();
}

SmallVector<Section> Guarder::run() {
  for (Loop *L : to_vector(Loops))
    findLeaderLoops(*L);
  for (Loop *L : LeaderLoops) {
    formLCSSARecursively(*L, Tree, &Loops, nullptr);
    InLeaderLoop.insert_range(L->blocks());
    SmallVector<BasicBlock *> Exits;
    L->getUniqueExitBlocks(Exits);
    for (BasicBlock *Exit : Exits)
      InLeaderLoop.insert_range(make_pointer_range(Exit->phis()));
  }
  findCommonValues();

  for (BasicBlock *Block : to_vector(make_pointer_range(Kernel))) {
    if (!Items.isGroupScope(Block) || InLeaderLoop.contains(Block))
      continue;
    auto IsLeaders = [&](const Instruction &I) { return isLeaders(I); };
    for (auto First = find_if(*Block, IsLeaders); First != Block->end();
         First = find_if(*Block, IsLeaders))
      Block = guardRun(takeRun(*First));
  }
  for (Loop *L : LeaderLoops)
    guardLoop(*L);
  return std::move(Sections);
}

SmallVector<Section> hierarchy::guardLeaderSections(Function &Kernel,
                                                    const Scopes &Items) {
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    if (!Items.isGroupScope(I))
      continue;
    // Hints need no leader, and barriers are put where they are needed.
    if (isa<AssumeInst, NoAliasScopeDeclInst>(I) ||
        builtinOf(I) == Builtin::WorkGroupBarrier)
      I.eraseFromParent();
    // The others get past a fault that is left to the leader.
    else if (isa<UnreachableInst>(I) && I.getPrevNode())
      ReplaceInstWithInst(&I, ReturnInst::Create(Kernel.getContext()));
  }
  // No section may take a slot out of the entry block.
  BasicBlock &Entry = Kernel.getEntryBlock();
  for (Instruction &I : make_early_inc_range(drop_begin(Entry)))
    if (isa<AllocaInst>(I))
      I.moveBefore(Entry.begin());
  return Guarder(Kernel, Items).run();
}
