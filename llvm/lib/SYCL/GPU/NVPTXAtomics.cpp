//===- NVPTXAtomics.cpp - Orders and scopes of atomics on NVPTX -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;

/// From the widest to the narrowest, as Clang numbers __MEMORY_SCOPE_SYSTEM,
/// __MEMORY_SCOPE_DEVICE and the rest. PTX has none narrower than a block.
static constexpr StringLiteral ScopeNames[] = {"", "device", "block"};

/// The first atomic on each path from \p Hint. There are several if its order
/// is known only at run time.
static SmallVector<Instruction *> atomicsAfter(CallInst &Hint) {
  SmallVector<Instruction *> Atomics, Pending = {Hint.getNextNode()};
  SmallPtrSet<BasicBlock *, 8> Seen;
  while (!Pending.empty()) {
    Instruction *I = Pending.pop_back_val();
    if (I->isAtomic())
      Atomics.push_back(I);
    else if (is_contained(I->operands(), Hint.getCalledOperand()))
      continue;
    else if (!I->isTerminator())
      Pending.push_back(I->getNextNode());
    else
      for (BasicBlock *Next : successors(I))
        if (Seen.insert(Next).second)
          Pending.push_back(&Next->front());
  }
  return Atomics;
}

void llvm::scythe::applyAtomicScopes(Module &M) {
  Function *Marker = M.getFunction("__scythe_atomic_scope");
  if (!Marker)
    return;
  DenseMap<Instruction *, uint64_t> Widest;
  for (User *U : Marker->users()) {
    auto &Hint = *cast<CallInst>(U);
    auto *Known = dyn_cast<ConstantInt>(stripCopies(Hint.getArgOperand(0)));
    uint64_t Scope = Known ? Known->getLimitedValue(2) : 0;
    for (Instruction *Atomic : atomicsAfter(Hint)) {
      uint64_t &Kept = Widest.try_emplace(Atomic, Scope).first->second;
      Kept = std::min(Kept, Scope);
      setAtomicSyncScopeID(
          Atomic, M.getContext().getOrInsertSyncScopeID(ScopeNames[Kept]));
    }
  }
  for (User *U : make_early_inc_range(Marker->users()))
    cast<Instruction>(U)->eraseFromParent();
  Marker->eraseFromParent();
}

/// Relaxes \p Atomic, and restores its order with fences.
template <class AtomicInst> static void fence(AtomicInst &Atomic) {
  AtomicOrdering Order = Atomic.getOrdering();
  AtomicOrdering Strength = Order == AtomicOrdering::SequentiallyConsistent
                                ? Order
                                : AtomicOrdering::AcquireRelease;
  if (isReleaseOrStronger(Order))
    IRBuilder<>(&Atomic).CreateFence(Strength, Atomic.getSyncScopeID());
  if (isAcquireOrStronger(Order))
    IRBuilder<>(Atomic.getNextNode())
        .CreateFence(AtomicOrdering::AcquireRelease, Atomic.getSyncScopeID());
  Atomic.setOrdering(AtomicOrdering::Monotonic);
}

/// The operation and type of an `atom` instruction, less the width. LLVM builds
/// the others from compare-and-swap, whose scope it keeps.
static StringRef mnemonicOf(AtomicRMWInst::BinOp Operation) {
  switch (Operation) {
  case AtomicRMWInst::Xchg:
    return "exch.b";
  case AtomicRMWInst::Add:
  case AtomicRMWInst::Sub:
    return "add.u";
  case AtomicRMWInst::And:
    return "and.b";
  case AtomicRMWInst::Or:
    return "or.b";
  case AtomicRMWInst::Xor:
    return "xor.b";
  case AtomicRMWInst::Max:
    return "max.s";
  case AtomicRMWInst::Min:
    return "min.s";
  case AtomicRMWInst::UMax:
    return "max.u";
  case AtomicRMWInst::UMin:
    return "min.u";
  case AtomicRMWInst::FAdd:
    return "add.f";
  default:
    return {};
  }
}

static void widenToSystem(AtomicRMWInst &Update) {
  StringRef Mnemonic = mnemonicOf(Update.getOperation());
  uint64_t Bits = Update.getDataLayout().getTypeSizeInBits(Update.getType());
  if (Mnemonic.empty() || (Bits != 32 && Bits != 64) ||
      Update.getType()->isVectorTy() ||
      Update.getPointerAddressSpace() > GlobalAddressSpace)
    return;
  IRBuilder<> B(&Update);
  Type *Word = B.getIntNTy(Bits);
  Value *Operand = B.CreateBitOrPointerCast(Update.getValOperand(), Word);
  if (Update.getOperation() == AtomicRMWInst::Sub)
    Operand = B.CreateNeg(Operand);
  Value *Address =
      B.CreateAddrSpaceCast(Update.getPointerOperand(), B.getPtrTy());
  auto *Instruction = InlineAsm::get(
      FunctionType::get(Word, {Address->getType(), Word}, /*isVarArg=*/false),
      ("atom.sys." + Mnemonic + Twine(Bits) + " $0, [$1], $2;").str(),
      Bits == 32 ? "=r,l,r,~{memory}" : "=l,l,l,~{memory}",
      /*hasSideEffects=*/true);
  Update.replaceAllUsesWith(B.CreateBitOrPointerCast(
      B.CreateCall(Instruction, {Address, Operand}), Update.getType()));
  Update.eraseFromParent();
}

/// Subtraction has no instruction, and would become a loop.
static void negateSubtraction(AtomicRMWInst &Update) {
  if (Update.getOperation() != AtomicRMWInst::FSub)
    return;
  Update.setOperation(AtomicRMWInst::FAdd);
  Update.setOperand(1, IRBuilder<>(&Update).CreateFNeg(Update.getValOperand()));
}

void llvm::scythe::expandNVPTXAtomics(Module &M, unsigned SM) {
  constexpr unsigned FirstWithScopes = 60, FirstWithOrders = 70;
  SmallVector<Instruction *> Atomics;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (I.isAtomic())
        Atomics.push_back(&I);
  for (Instruction *Atomic : Atomics) {
    if (auto *Update = dyn_cast<AtomicRMWInst>(Atomic)) {
      fence(*Update);
      negateSubtraction(*Update);
      if (SM >= FirstWithScopes &&
          Update->getSyncScopeID() == SyncScope::System)
        widenToSystem(*Update);
    } else if (SM < FirstWithOrders) {
      if (auto *Load = dyn_cast<LoadInst>(Atomic))
        fence(*Load);
      else if (auto *Store = dyn_cast<StoreInst>(Atomic))
        fence(*Store);
    }
  }
}
