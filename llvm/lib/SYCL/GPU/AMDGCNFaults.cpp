//===- AMDGCNFaults.cpp - Claiming a fault record without PCIe atomics ----===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The fault record is in host memory, where an AMD GPU's compare-and-swap is
/// lost unless the bus has atomics. So it becomes a load and a store, under a
/// lock in the code object, which is in the GPU's own memory.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::scythe;

/// \p Lock is zero, or the address of the record that is being claimed. Nobody
/// waits for a claim of their own record, since its holder may be a lane of the
/// same wavefront, and one report is enough.
static void claimUnderLock(AtomicCmpXchgInst &Claim, GlobalVariable &Lock) {
  LLVMContext &Context = Claim.getContext();
  BasicBlock *Before = Claim.getParent();
  BasicBlock *After = Before->splitBasicBlock(&Claim, "fault.claimed");
  auto Block = [&](StringRef Name) {
    return BasicBlock::Create(Context, Name, Before->getParent(), After);
  };
  BasicBlock *Try = Block("fault.lock"), *Tried = Block("fault.tried"),
             *Held = Block("fault.held");
  Before->getTerminator()->setSuccessor(0, Try);

  IRBuilder<> B(&Claim);
  Value *Record = Claim.getPointerOperand(),
        *Claimed = Claim.getNewValOperand();
  B.SetInsertPoint(Try);
  Value *Free = B.getInt64(0), *Own = B.CreatePtrToInt(Record, B.getInt64Ty());
  Value *Holder = B.CreateExtractValue(
      B.CreateAtomicCmpXchg(&Lock, Free, Own, Align(8), AtomicOrdering::Acquire,
                            AtomicOrdering::Monotonic),
      0);
  Value *IsHeld = B.CreateICmpEQ(Holder, Free);
  B.CreateCondBr(B.CreateOr(IsHeld, B.CreateICmpEQ(Holder, Own)), Tried, Try);
  B.SetInsertPoint(Tried);
  B.CreateCondBr(IsHeld, Held, After);

  B.SetInsertPoint(Held);
  LoadInst *Old = B.CreateLoad(Claimed->getType(), Record);
  Old->setAtomic(AtomicOrdering::Monotonic);
  B.CreateStore(Claimed, Record)->setAtomic(AtomicOrdering::Monotonic);
  B.CreateStore(Free, &Lock)->setAtomic(AtomicOrdering::Release);
  B.CreateBr(After);

  B.SetInsertPoint(&Claim);
  PHINode *Seen = B.CreatePHI(Claimed->getType(), 2);
  Seen->addIncoming(Claimed, Tried);
  Seen->addIncoming(Old, Held);
  Claim.replaceAllUsesWith(B.CreateInsertValue(
      B.CreateInsertValue(PoisonValue::get(Claim.getType()), Seen, 0),
      B.CreateICmpEQ(Seen, Claim.getCompareOperand()), 1));
  Claim.eraseFromParent();
}

void llvm::scythe::lockFaultClaims(Module &M) {
  SmallVector<AtomicCmpXchgInst *> Claims;
  for (Function *Kernel : kernelsOf(M)) {
    const CompiledKernel Facts = describeKernel(*Kernel);
    for (Instruction &I : instructions(Kernel))
      if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
        if (auto *Parameter = dyn_cast<Argument>(
                getUnderlyingObject(Exchange->getPointerOperand()));
            Parameter && Facts.Arguments[Parameter->getArgNo()].From ==
                             image::Source::FaultRecord)
          Claims.push_back(Exchange);
  }
  if (Claims.empty())
    return;
  Type *Address = Type::getInt64Ty(M.getContext());
  auto *Lock = new GlobalVariable(
      M, Address, /*isConstant=*/false, GlobalValue::InternalLinkage,
      Constant::getNullValue(Address), "fault.lock", nullptr,
      GlobalValue::NotThreadLocal, AMDGPUAS::GLOBAL_ADDRESS);
  for (AtomicCmpXchgInst *Claim : Claims)
    claimUnderLock(*Claim, *Lock);
}
