//===- ReturnFaults.cpp - Carrying a fault up to its kernel ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Nothing unwinds on a device. A function that was not inlined leaves its
/// fault in a stack slot of the kernel, and each caller looks there after the
/// call.
//===----------------------------------------------------------------------===//

#include "Failures.h"
#include "KernelFacts.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// The layout of that slot.
struct PendingFault {
  uint32_t IsSet, Number;
  uint64_t Values[2];
  image::FaultCallers Callers;
};

using CallNumbering = function_ref<std::optional<uint32_t>(const CallInst &)>;

/// Rewrites one function, once its callees have been.
class FaultReturner {
public:
  FaultReturner(Function &F, Value *Pending, bool KeepsCallers)
      : F(F), Pending(Pending), KeepsCallers(KeepsCallers), B(F.getContext()) {}

  void checkAfter(CallInst &Call, CallNumbering NumberOf);
  void returnInsteadOf(CallInst &Fault);

private:
  Value *field(size_t Offset) {
    return B.CreateInBoundsPtrAdd(Pending, B.getInt64(Offset));
  }
  Value *value(unsigned Index) {
    return field(offsetof(PendingFault, Values) + Index * sizeof(uint64_t));
  }
  BasicBlock *startBlock(const Twine &Name);
  BasicBlock *exit();
  PHINode *numberToRecord();

  Function &F;
  Value *const Pending;
  const bool KeepsCallers;
  IRBuilder<> B;
  BasicBlock *Exit = nullptr;
  PHINode *Recorded = nullptr;
};

} // namespace

BasicBlock *FaultReturner::startBlock(const Twine &Name) {
  B.SetInsertPoint(BasicBlock::Create(F.getContext(), Name, &F));
  if (DISubprogram *Scope = F.getSubprogram())
    B.SetCurrentDebugLocation(DILocation::get(F.getContext(), 0, 0, Scope));
  return B.GetInsertBlock();
}

/// The block that passes a pending fault on.
BasicBlock *FaultReturner::exit() {
  if (Exit)
    return Exit;
  const IRBuilderBase::InsertPointGuard Guard(B);
  Exit = startBlock("faulted");
  if (isKernel(F)) {
    callBuiltin(
        B, Builtin::FaultAt,
        {B.CreateLoad(B.getInt32Ty(), field(offsetof(PendingFault, Number))),
         B.CreateLoad(B.getInt64Ty(), value(0)),
         B.CreateLoad(B.getInt64Ty(), value(1)),
         KeepsCallers ? field(offsetof(PendingFault, Callers))
                      : Constant::getNullValue(Pending->getType())});
    B.CreateUnreachable();
  } else if (F.getReturnType()->isVoidTy()) {
    B.CreateRetVoid();
  } else {
    B.CreateRet(PoisonValue::get(F.getReturnType()));
  }
  return Exit;
}

/// The phi of the block that adds a call to the fault's callers, and then
/// exits.
PHINode *FaultReturner::numberToRecord() {
  if (Recorded)
    return Recorded;
  using image::FaultCallers;
  const IRBuilderBase::InsertPointGuard Guard(B);
  startBlock("record.caller");
  Recorded = B.CreatePHI(B.getInt32Ty(), 2);
  Value *CountField = field(offsetof(PendingFault, Callers.Count));
  Value *Count = B.CreateLoad(B.getInt32Ty(), CountField);
  B.CreateStore(B.CreateAdd(Count, B.getInt32(1)), CountField);
  Value *Index = B.CreateBinaryIntrinsic(
      Intrinsic::umin, Count, B.getInt32(FaultCallers::Capacity - 1));
  B.CreateStore(Recorded,
                B.CreateGEP(B.getInt32Ty(),
                            field(offsetof(PendingFault, Callers.Calls)),
                            Index));
  B.CreateBr(exit());
  return Recorded;
}

void FaultReturner::checkAfter(CallInst &Call, CallNumbering NumberOf) {
  BasicBlock *Before = Call.getParent();
  BasicBlock *Rest = Before->splitBasicBlock(Call.getNextNode());
  Before->getTerminator()->eraseFromParent();
  BasicBlock *Failed = exit();
  if (std::optional<uint32_t> Number = NumberOf(Call)) {
    numberToRecord()->addIncoming(B.getInt32(*Number), Before);
    Failed = Recorded->getParent();
  }
  B.SetInsertPoint(Before);
  B.SetCurrentDebugLocation(Call.getDebugLoc());
  static_assert(offsetof(PendingFault, IsSet) == 0);
  B.CreateCondBr(B.CreateIsNotNull(B.CreateLoad(B.getInt32Ty(), Pending)),
                 Failed, Rest,
                 MDBuilder(F.getContext()).createUnlikelyBranchWeights());
}

void FaultReturner::returnInsteadOf(CallInst &Fault) {
  B.SetInsertPoint(&Fault);
  B.CreateStore(B.getInt32(1), Pending);
  B.CreateStore(Fault.getArgOperand(0), field(offsetof(PendingFault, Number)));
  for (unsigned Index : {0, 1})
    B.CreateStore(Fault.getArgOperand(Index + 1), value(Index));
  B.CreateBr(exit());
  cast<UnreachableInst>(Fault.getNextNode())->eraseFromParent();
  Fault.eraseFromParent();
}

static Value *createPendingFault(Function &Kernel, bool KeepsCallers) {
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  const size_t Bytes =
      KeepsCallers ? sizeof(PendingFault) : offsetof(PendingFault, Callers);
  AllocaInst *Slot = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes));
  Slot->setAlignment(Align(alignof(PendingFault)));
  B.CreateStore(B.getInt32(0), Slot);
  if (KeepsCallers)
    B.CreateStore(B.getInt32(0), B.CreateConstInBoundsGEP1_64(
                                     B.getInt8Ty(), Slot,
                                     offsetof(PendingFault, Callers.Count)));
  return B.CreateAddrSpaceCast(
      Slot, B.getPtrTy(genericAddressSpace(*Kernel.getParent())));
}

/// The function now writes memory, returns, and may return poison.
template <class FunctionOrCall> static void dropPromises(FunctionOrCall &Item) {
  Item.removeFnAttrs(AttributeMask()
                         .addAttribute(Attribute::NoReturn)
                         .addAttribute(Attribute::Memory));
  Item.removeRetAttrs(AttributeFuncs::getUBImplyingAttributes());
}

void llvm::scythe::returnFaults(Module &M, bool KeepsCallers,
                                CallNumbering NumberOf) {
  PointerType *Generic =
      PointerType::get(M.getContext(), genericAddressSpace(M));
  SmallPtrSet<Function *, 16> Failing;
  for (Function *F : calleesFirst(M)) {
    SmallVector<CallInst *> Faults, Calls;
    for (Instruction &I : instructions(F))
      if (builtinOf(I) == Builtin::FaultAt && !isKernel(*F))
        Faults.push_back(cast<CallInst>(&I));
      else if (auto *Call = dyn_cast<CallInst>(&I);
               Call && Failing.contains(Call->getCalledFunction()))
        Calls.push_back(Call);
    if (Faults.empty() && Calls.empty())
      continue;

    Value *Pending = nullptr;
    if (isKernel(*F)) {
      Pending = createPendingFault(*F, KeepsCallers);
    } else {
      // Each caller puts in its own when its turn comes.
      F = &appendParameters(*F, Generic, [&](IRBuilderBase &, auto &Arguments) {
        Arguments.push_back(PoisonValue::get(Generic));
      });
      dropPromises(*F);
      // AMD's inliner would copy it for the sake of that slot, however large.
      if (!F->hasFnAttribute(Attribute::AlwaysInline))
        F->addFnAttr(Attribute::NoInline);
      Failing.insert(F);
      Pending = F->getArg(F->arg_size() - 1);
    }
    FaultReturner Returner(*F, Pending, KeepsCallers);
    // Backwards, so that no split moves an instruction twice.
    for (CallInst *Call : reverse(Calls)) {
      dropPromises(*Call);
      Call->setArgOperand(Call->arg_size() - 1, Pending);
      Returner.checkAfter(*Call, NumberOf);
    }
    for (CallInst *Fault : Faults)
      Returner.returnInsteadOf(*Fault);
  }
}
