//===- NVPTXAtomics.cpp - Orders and scopes of atomics on NVPTX -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "LLVMVersions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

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

// See test/Workarounds/LLVM/nvptx-clang-scope.cpp.
void llvm::scythe::applyAtomicScopes(Module &M) {
  Function *Marker = declarationOf(M, Builtin::AtomicScope);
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

static void surroundWithFences(Instruction &Atomic, AtomicOrdering Order) {
  const SyncScope::ID Scope = *getAtomicSyncScopeID(&Atomic);
  AtomicOrdering Strength = Order == AtomicOrdering::SequentiallyConsistent
                                ? Order
                                : AtomicOrdering::AcquireRelease;
  if (isReleaseOrStronger(Order))
    IRBuilder<>(&Atomic).CreateFence(Strength, Scope);
  if (isAcquireOrStronger(Order))
    IRBuilder<>(Atomic.getNextNode())
        .CreateFence(AtomicOrdering::AcquireRelease, Scope);
}

/// Relaxes \p Atomic, and restores its order with fences.
template <class AtomicInst> static void fence(AtomicInst &Atomic) {
  surroundWithFences(Atomic, Atomic.getOrdering());
  Atomic.setOrdering(AtomicOrdering::Monotonic);
}

/// The operation and type of an `atom` instruction, less the width. LLVM builds
/// the others from compare-and-swap.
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

/// Emits a relaxed `atom.sys` on \p Operands, which are all i32 or all i64.
static Value *emitSystemAtomic(IRBuilder<> &B, StringRef Mnemonic,
                               Value *Pointer, ArrayRef<Value *> Operands) {
  Type *Word = Operands.front()->getType();
  const std::string Register = Word->isIntegerTy(32) ? "r" : "l";
  std::string Text =
      ("atom.sys." + Mnemonic + Twine(Word->getIntegerBitWidth()) + " $0, [$1]")
          .str();
  std::string Constraints = "=" + Register + ",l";
  SmallVector<Value *, 3> Arguments = {
      B.CreateAddrSpaceCast(Pointer, B.getPtrTy())};
  SmallVector<Type *, 3> Types = {B.getPtrTy()};
  for (Value *Operand : Operands) {
    Arguments.push_back(Operand);
    Types.push_back(Word);
    Text += ", $" + utostr(Arguments.size());
    Constraints += "," + Register;
  }
  return B.CreateCall(
      InlineAsm::get(FunctionType::get(Word, Types, /*isVarArg=*/false),
                     Text + ";", Constraints + ",~{memory}",
                     /*hasSideEffects=*/true),
      Arguments);
}

/// Swaps the word at \p Address for \p Next of it, and starts again if another
/// thread came between. Returns the old word, with \p B after the loop.
static Value *emitSwapLoop(IRBuilder<> &B, Value *Address, Type *Word,
                           function_ref<Value *(Value *)> Next) {
  LoadInst *Guess = B.CreateLoad(Word, Address, /*isVolatile=*/true);
  Instruction *Rest = &*B.GetInsertPoint();
  BasicBlock *Loop = Guess->getParent()->splitBasicBlock(Rest, "swap");
  BasicBlock *After = Loop->splitBasicBlock(Rest, "swapped");
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Expected = B.CreatePHI(Word, 2);
  Value *Seen =
      emitSystemAtomic(B, "cas.b", Address, {Expected, Next(Expected)});
  Expected->addIncoming(Guess, Guess->getParent());
  Expected->addIncoming(Seen, Loop);
  B.CreateCondBr(B.CreateICmpEQ(Seen, Expected), After, Loop);
  B.SetInsertPoint(Rest);
  return Seen;
}

/// The same for a value of any type of up to 64 bits.
static Value *emitUpdateLoop(IRBuilder<> &B, Value *Address, Type *Held,
                             function_ref<Value *(Value *)> Next) {
  Type *Own =
      B.getIntNTy(B.GetInsertBlock()->getDataLayout().getTypeSizeInBits(Held));
  if (Own->getIntegerBitWidth() >= 32)
    return B.CreateBitOrPointerCast(
        emitSwapLoop(B, Address, Own,
                     [&](Value *Old) {
                       return B.CreateBitOrPointerCast(
                           Next(B.CreateBitOrPointerCast(Old, Held)), Own);
                     }),
        Held);

  Type *Word = B.getInt32Ty();
  Value *Byte = B.CreateAnd(B.CreatePtrToInt(Address, Word), 3);
  Value *Shift = B.CreateShl(Byte, 3);
  auto Extract = [&](Value *Whole) {
    return B.CreateTrunc(B.CreateLShr(Whole, Shift), Own);
  };
  Value *Start = B.CreatePtrAdd(Address, B.CreateNeg(Byte));
  Value *Seen = emitSwapLoop(B, Start, Word, [&](Value *Whole) {
    Value *Old = Extract(Whole);
    Value *New = B.CreateBitCast(Next(B.CreateBitCast(Old, Held)), Own);
    Value *Flips = B.CreateZExt(B.CreateXor(Old, New), Word);
    return B.CreateXor(Whole, B.CreateShl(Flips, Shift));
  });
  return B.CreateBitCast(Extract(Seen), Held);
}

static uint64_t bitsOf(const Instruction &Atomic) {
  return Atomic.getDataLayout().getTypeSizeInBits(
      Atomic.getOperand(1)->getType());
}

/// Whether the host or another GPU may race with an update.
static bool reachesSystem(const Instruction &Atomic) {
  return getAtomicSyncScopeID(&Atomic) == SyncScope::System &&
         Atomic.getOperand(0)->getType()->getPointerAddressSpace() <=
             GlobalAddressSpace &&
         bitsOf(Atomic) <= 64;
}

static void widenToSystem(AtomicRMWInst &Update) {
  const StringRef Mnemonic = mnemonicOf(Update.getOperation());
  Value *Address = Update.getPointerOperand(), *Old = nullptr;
  Type *Held = Update.getType();
  IRBuilder<> B(&Update);
  if (!Mnemonic.empty() && bitsOf(Update) >= 32 && !Held->isVectorTy()) {
    Value *Operand = B.CreateBitOrPointerCast(Update.getValOperand(),
                                              B.getIntNTy(bitsOf(Update)));
    if (Update.getOperation() == AtomicRMWInst::Sub)
      Operand = B.CreateNeg(Operand);
    Old = B.CreateBitOrPointerCast(
        emitSystemAtomic(B, Mnemonic, Address, Operand), Held);
  } else if (!compat::NVPTXScopesCompareAndSwap) {
    Old = emitUpdateLoop(B, Address, Held, [&](Value *Before) {
      return buildAtomicRMWValue(Update.getOperation(), B, Before,
                                 Update.getValOperand());
    });
  } else {
    return;
  }
  Update.replaceAllUsesWith(Old);
  Update.eraseFromParent();
}

/// LLVM 21 drops its scope, and so that of each update that it builds from one.
/// See test/Workarounds/LLVM/nvptx-cmpxchg-scope.ll.
static void widenToSystem(AtomicCmpXchgInst &Swap) {
  surroundWithFences(Swap, Swap.getMergedOrdering());
  IRBuilder<> B(&Swap);
  Type *Word = B.getIntNTy(bitsOf(Swap));
  Value *Address = Swap.getPointerOperand();
  Value *Expected = B.CreateBitOrPointerCast(Swap.getCompareOperand(), Word);
  Value *New = B.CreateBitOrPointerCast(Swap.getNewValOperand(), Word);
  Value *Old = bitsOf(Swap) >= 32
                   ? emitSystemAtomic(B, "cas.b", Address, {Expected, New})
                   : emitUpdateLoop(B, Address, Word, [&](Value *Before) {
                       return B.CreateSelect(B.CreateICmpEQ(Before, Expected),
                                             New, Before);
                     });
  Value *Half = B.CreateInsertValue(
      PoisonValue::get(Swap.getType()),
      B.CreateBitOrPointerCast(Old, Swap.getCompareOperand()->getType()), 0);
  Swap.replaceAllUsesWith(
      B.CreateInsertValue(Half, B.CreateICmpEQ(Old, Expected), 1));
  Swap.eraseFromParent();
}

/// Subtraction has no instruction, and would become a loop.
static void negateSubtraction(AtomicRMWInst &Update) {
  if (Update.getOperation() != AtomicRMWInst::FSub)
    return;
  Update.setOperation(AtomicRMWInst::FAdd);
  Update.setOperand(1, IRBuilder<>(&Update).CreateFNeg(Update.getValOperand()));
}

// See test/Workarounds/LLVM/nvptx-atomicrmw.ll and nvptx-ordered-loads.ll.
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
      if (SM >= FirstWithScopes && reachesSystem(*Update))
        widenToSystem(*Update);
    } else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(Atomic)) {
      if (!compat::NVPTXScopesCompareAndSwap && SM >= FirstWithScopes &&
          reachesSystem(*Swap))
        widenToSystem(*Swap);
    } else if (SM < FirstWithOrders) {
      if (auto *Load = dyn_cast<LoadInst>(Atomic))
        fence(*Load);
      else if (auto *Store = dyn_cast<StoreInst>(Atomic))
        fence(*Store);
    }
  }
}
