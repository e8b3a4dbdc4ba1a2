//===- LowerAtomics.cpp - Atomics as SPIR-V builtins ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Only integer atomics of 32 and 64 bits need no extension, so floats and
/// pointers use those, but for the arithmetic on floats of Intel's GPUs.
/// See test/Workarounds/LLVM/spirv-atomic-loads.ll.
//===----------------------------------------------------------------------===//

#include "LLVMVersions.h"
#include "Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

static Value *scopeOf(IRBuilder<> &B, const Instruction &I) {
  std::optional<StringRef> Name =
      I.getContext().getSyncScopeName(*getAtomicSyncScopeID(&I));
  // OpenCL takes the scope of a single work-item only in fences on images.
  Scope Result =
      compat::StringSwitch<Scope>(Name.value_or(""))
          .Cases({"singlethread", "subgroup", "workgroup"}, Scope::Workgroup)
          .Case("device", Scope::Device)
          .Default(Scope::CrossDevice);
  return B.getInt32(unsigned(Result));
}

static Value *semanticsOf(IRBuilder<> &B, AtomicOrdering Order) {
  switch (Order) {
  case AtomicOrdering::Acquire:
    return B.getInt32(Acquire | AllMemory);
  case AtomicOrdering::Release:
    return B.getInt32(Release | AllMemory);
  case AtomicOrdering::AcquireRelease:
    return B.getInt32(AcquireRelease | AllMemory);
  case AtomicOrdering::SequentiallyConsistent:
    return B.getInt32(SequentiallyConsistent | AllMemory);
  default:
    return B.getInt32(0);
  }
}

static StringRef nameOf(AtomicRMWInst::BinOp Operation) {
  static constexpr std::pair<AtomicRMWInst::BinOp, StringLiteral> Names[] = {
      {AtomicRMWInst::Xchg, "Exchange"}, {AtomicRMWInst::Add, "IAdd"},
      {AtomicRMWInst::Sub, "ISub"},      {AtomicRMWInst::And, "And"},
      {AtomicRMWInst::Or, "Or"},         {AtomicRMWInst::Xor, "Xor"},
      {AtomicRMWInst::Min, "SMin"},      {AtomicRMWInst::Max, "SMax"},
      {AtomicRMWInst::UMin, "UMin"},     {AtomicRMWInst::UMax, "UMax"}};
  for (auto [Known, Name] : Names)
    if (Known == Operation)
      return Name;
  return {};
}

namespace {

/// Lowers one access to memory.
class AtomicAccess {
public:
  AtomicAccess(Instruction &I, Value *Pointer, Type *Held, unsigned Bits)
      : B(&I), I(I), Address(Pointer), Held(Held), Word(B.getIntNTy(Bits)) {
    if (Address->getType()->getPointerAddressSpace() == PrivateAddressSpace)
      Address = B.CreateAddrSpaceCast(Address, B.getPtrTy(GenericAddressSpace));
  }

  Value *lower(Drivers For);

private:
  Value *toWord(Value *V) { return B.CreateBitOrPointerCast(V, Word); }
  Value *fromWord(Value *V) { return B.CreateBitOrPointerCast(V, Held); }
  Value *call(StringRef Name, AtomicOrdering Order,
              ArrayRef<Value *> Rest = {});
  Value *compareExchange(AtomicOrdering Success, AtomicOrdering Failure,
                         Value *Expected, Value *Desired) {
    return call("CompareExchange", Success,
                {semanticsOf(B, Failure), Desired, Expected});
  }
  Value *retryUntilExchanged(AtomicRMWInst &Update);
  Value *updateReal(AtomicRMWInst &Update);

  IRBuilder<> B;
  Instruction &I;
  Value *Address;
  Type *Held, *Word;
};

} // namespace

Value *AtomicAccess::call(StringRef Name, AtomicOrdering Order,
                          ArrayRef<Value *> Rest) {
  SmallVector<Value *, 6> Arguments = {Address, scopeOf(B, I),
                                       semanticsOf(B, Order)};
  append_range(Arguments, Rest);
  return callSPIRV(B, "Atomic" + Name, isa<StoreInst>(I) ? B.getVoidTy() : Word,
                   Arguments, Word);
}

Value *AtomicAccess::retryUntilExchanged(AtomicRMWInst &Update) {
  Value *First = call("Load", AtomicOrdering::Monotonic);
  BasicBlock *Before = Update.getParent();
  BasicBlock *Loop = Before->splitBasicBlock(&Update, "atomic.retry");
  BasicBlock *After = Loop->splitBasicBlock(&Update, "atomic.done");
  Loop->getTerminator()->eraseFromParent();
  B.SetInsertPoint(Loop);
  PHINode *Expected = B.CreatePHI(Word, 2);
  Value *Old = fromWord(Expected);
  Value *New = buildAtomicRMWValue(Update.getOperation(), B, Old,
                                   Update.getValOperand());
  Value *Seen = compareExchange(Update.getOrdering(), AtomicOrdering::Monotonic,
                                Expected, toWord(New));
  Expected->addIncoming(First, Before);
  Expected->addIncoming(Seen, Loop);
  B.CreateCondBr(B.CreateICmpEQ(Seen, Expected), After, Loop);
  return Old;
}

Value *AtomicAccess::updateReal(AtomicRMWInst &Update) {
  Value *Operand = Update.getValOperand();
  StringRef Name = "FAddEXT";
  if (Update.getOperation() == AtomicRMWInst::FSub)
    Operand = B.CreateFNeg(Operand);
  else if (Update.getOperation() == AtomicRMWInst::FMin)
    Name = "FMinEXT";
  else if (Update.getOperation() == AtomicRMWInst::FMax)
    Name = "FMaxEXT";
  else if (Update.getOperation() != AtomicRMWInst::FAdd)
    return retryUntilExchanged(Update);
  Word = Held;
  return call(Name, Update.getOrdering(), Operand);
}

Value *AtomicAccess::lower(Drivers For) {
  if (auto *Load = dyn_cast<LoadInst>(&I))
    return fromWord(call("Load", Load->getOrdering()));
  if (auto *Store = dyn_cast<StoreInst>(&I))
    return call("Store", Store->getOrdering(),
                toWord(Store->getValueOperand()));
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I)) {
    if (For == Drivers::IntelGPU && Update->isFloatingPointOperation() &&
        isLegalScalar(Held))
      return updateReal(*Update);
    StringRef Name = nameOf(Update->getOperation());
    return Name.empty() ? retryUntilExchanged(*Update)
                        : fromWord(call(Name, Update->getOrdering(),
                                        toWord(Update->getValOperand())));
  }
  auto &Exchange = cast<AtomicCmpXchgInst>(I);
  Value *Expected = toWord(Exchange.getCompareOperand());
  Value *Seen = compareExchange(Exchange.getMergedOrdering(),
                                Exchange.getFailureOrdering(), Expected,
                                toWord(Exchange.getNewValOperand()));
  Value *Pair =
      B.CreateInsertValue(PoisonValue::get(I.getType()), fromWord(Seen), 0);
  return B.CreateInsertValue(Pair, B.CreateICmpEQ(Seen, Expected), 1);
}

static Value *lowerAtomic(Instruction &I, Drivers For) {
  if (auto *Fence = dyn_cast<FenceInst>(&I)) {
    IRBuilder<> B(Fence);
    return callSPIRV(B, "MemoryBarrier", B.getVoidTy(),
                     {scopeOf(B, I), semanticsOf(B, Fence->getOrdering())});
  }
  Type *Held = isa<LoadInst, StoreInst>(I) ? getLoadStoreType(&I)
                                           : I.getOperand(1)->getType();
  unsigned Bits = I.getDataLayout().getTypeSizeInBits(Held);
  if (Bits != 32 && Bits != 64) {
    giveUp(I, "an atomic operation on " + Twine(Bits) + " bits");
    return PoisonValue::get(isa<StoreInst>(I) ? Held : I.getType());
  }
  return AtomicAccess(I, I.getOperand(isa<StoreInst>(I)), Held, Bits)
      .lower(For);
}

void spirv::lowerAtomics(Module &M, Drivers For) {
  rewriteInstructions(M, [&](IRBuilder<> &, Instruction &I) {
    return I.isAtomic() ? lowerAtomic(I, For) : nullptr;
  });
}
