//===- GroupVariables.cpp - Where the variables of a group live -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// SROA would give each work-item its own copy of a variable. So every slot of
/// group scope is pinned before the work-item scopes are inlined, and let go
/// only once it is plain that they just read it. That promotes their closures,
/// which in turn shows what is done to the variables that those capture.
//===----------------------------------------------------------------------===//

#include "../Common/ObjectUses.h"
#include "../Common/RedirectPointer.h"
#include "Hierarchy.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::hierarchy;

/// A GPU reads this many bytes at once, if they are aligned.
static constexpr Align WideLoad = Align::Constant<16>();

Value *hierarchy::allocateShared(Function &Kernel, uint64_t Bytes,
                                 Align Boundary) {
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  return callBuiltin(B, Builtin::StaticLocalMemory,
                     {B.getInt64(Bytes), B.getInt64(Boundary.value())});
}

/// Whether \p Holds for each use of \p Object that does not just lead to
/// another address in it.
static bool allAccesses(Value &Object,
                        function_ref<bool(Instruction &, Use &)> Holds) {
  SmallSetVector<Value *, 16> Addresses;
  Addresses.insert(&Object);
  for (size_t Next = 0; Next < Addresses.size(); ++Next)
    for (Use &U : Addresses[Next]->uses()) {
      auto &By = *cast<Instruction>(U.getUser());
      if (isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(By))
        Addresses.insert(&By);
      else if (!Holds(By, U))
        return false;
    }
  return true;
}

static bool onlyReads(Instruction &By, Use &U) {
  if (auto *Copy = dyn_cast<MemTransferInst>(&By))
    return &U == &Copy->getRawSourceUse();
  return isa<LoadInst, ICmpInst, LifetimeIntrinsic>(By);
}

static bool writesTo(Instruction &By, Use &U) {
  return isa<MemIntrinsic>(By) ||
         (isa<StoreInst>(By) &&
          U.getOperandNo() == StoreInst::getPointerOperandIndex());
}

static AllocaInst *createSlot(Function &Kernel, uint64_t Bytes,
                              Align Boundary) {
  IRBuilder<> B(&Kernel.getEntryBlock().front());
  AllocaInst *Slot = B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Bytes));
  Slot->setAlignment(Boundary);
  return Slot;
}

static SmallVector<AllocaInst *> slotsOf(Function &Kernel) {
  SmallVector<AllocaInst *> Slots;
  for (Instruction &I : Kernel.getEntryBlock())
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
      Slots.push_back(Slot);
  return Slots;
}

/// A class is passed and returned on the stack. Gives \p Call a slot in the
/// place of \p Shared, if the callee cannot tell.
static bool passThroughCopy(CallInst &Call, Use &Operand, Value *Shared) {
  const unsigned Index = Operand.getOperandNo();
  Type *Passed = Call.getParamByValType(Index);
  Type *Returned = Call.getParamStructRetType(Index);
  Function *Callee = Call.getCalledFunction();
  if (!Passed &&
      !(Returned && Callee && !Callee->isDeclaration() &&
        allAccesses(*Callee->getArg(Index), [](Instruction &By, Use &U) {
          return onlyReads(By, U) || writesTo(By, U);
        })))
    return false;
  const DataLayout &Layout = Call.getDataLayout();
  Type *Class = Passed ? Passed : Returned;
  const uint64_t Bytes = Layout.getTypeAllocSize(Class);
  const Align Boundary =
      Call.getParamAlign(Index).value_or(Layout.getABITypeAlign(Class));
  Operand.set(createSlot(*Call.getFunction(), Bytes, Boundary));
  // What the callee leaves alone, such as tail padding, may be in use.
  IRBuilder<>(&Call).CreateMemCpy(Operand, Boundary, Shared, Align(), Bytes);
  if (Returned)
    IRBuilder<>(Call.getNextNode())
        .CreateMemCpy(Shared, Align(), Operand, Boundary, Bytes);
  return true;
}

static void eraseResets(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Reset = dyn_cast<MemSetInst>(&I);
        Reset && isa<UndefValue>(Reset->getValue()) && !Reset->isVolatile())
      Reset->eraseFromParent();
}

/// Each scope starts by resetting its own slots. SROA would otherwise carry
/// what they held round the loops of group scope.
static void openScopes(Function &Kernel) {
  const SmallVector<Function *> Called = scopesCalledBy(Kernel);
  for (Function *Scope : Called) {
    IRBuilder<> B(callsOf(*Scope, Builtin::EnterWorkItems)[0]->getNextNode());
    for (AllocaInst *Slot : slotsOf(*Scope))
      B.CreateMemSet(Slot, UndefValue::get(B.getInt8Ty()),
                     *Slot->getAllocationSize(Kernel.getDataLayout()),
                     Slot->getAlign());
  }
  inlineCalls(Kernel, isWorkItemScope);
  for (Function *Scope : Called)
    eraseResets(*Scope);
}

namespace {

class VariablePlacer {
public:
  explicit VariablePlacer(Function &Kernel)
      : Kernel(Kernel), Info(cantFail(KernelInfo::readFrom(Kernel))) {}
  Error run();

private:
  Value *copyObject();
  void pinSlots();
  bool identifyPrivateMemory();
  bool unpinSlots(const Scopes &Items);
  Error promote();
  void shareObject(const Scopes &Items);
  Error shareSlots(const Scopes &Items);
  Error allocatePrivateMemory(const Scopes &Items);

  Function &Kernel;
  const KernelInfo Info;
  SmallVector<CallInst *> Pins;
  /// A number from 1 on for each private_memory, by its slot and offset.
  DenseMap<std::pair<Value *, int64_t>, uint64_t> PrivateNumbers;
};

} // namespace

/// Returns the address of a copy that group scope makes first of all.
Value *VariablePlacer::copyObject() {
  const Align Boundary(Info.ObjectAlign);
  AllocaInst *Slot = createSlot(Kernel, Info.ObjectSize, Boundary);
  IRBuilder<> B(Kernel.getContext());
  B.SetInsertPointPastAllocas(&Kernel);
  Value *Copy = B.CreateAddrSpaceCast(Slot, Kernel.getArg(0)->getType());
  if (Info.HasMutableMembers)
    Kernel.getArg(0)->replaceAllUsesWith(Copy);
  B.CreateMemCpy(Copy, Boundary, Kernel.getArg(0), Boundary, Info.ObjectSize);
  return Copy;
}

void VariablePlacer::pinSlots() {
  IRBuilder<> B(Kernel.getEntryBlock().getTerminator());
  for (AllocaInst *Slot : slotsOf(Kernel)) {
    B.SetInsertPoint(Slot->getNextNode());
    auto *Signature = FunctionType::get(B.getVoidTy(), Slot->getType(), false);
    Pins.push_back(B.CreateCall(
        Kernel.getParent()->getOrInsertFunction("scythe.pin", Signature),
        Slot));
  }
}

/// Puts numbers in the place of arrays, which frees the slots that hold those.
bool VariablePlacer::identifyPrivateMemory() {
  bool Changed = false;
  for (CallInst *Element : callsOf(Kernel, Builtin::PrivateElement)) {
    Value *Array = Element->getArgOperand(0);
    int64_t Offset = 0;
    Value *Slot =
        GetPointerBaseWithConstantOffset(Array, Offset, Kernel.getDataLayout());
    if (!isa<AllocaInst>(Slot))
      continue;
    const uint64_t Number =
        PrivateNumbers.try_emplace({Slot, Offset}, PrivateNumbers.size() + 1)
            .first->second;
    Element->setArgOperand(0, PoisonValue::get(Array->getType()));
    Element->setArgOperand(
        1, ConstantInt::get(Element->getArgOperand(1)->getType(), Number));
    Changed = true;
  }
  return Changed;
}

bool VariablePlacer::unpinSlots(const Scopes &Items) {
  const size_t Before = Pins.size();
  erase_if(Pins, [&](CallInst *Pin) {
    if (!allAccesses(*Pin->getArgOperand(0), [&](Instruction &By, Use &U) {
          return &By == Pin || onlyReads(By, U) ||
                 (writesTo(By, U) && Items.isGroupScope(By));
        }))
      return false;
    Pin->eraseFromParent();
    return true;
  });
  return Pins.size() < Before;
}

Error VariablePlacer::promote() {
  // A short loop over an array, such as a range, keeps it on the stack.
  for (const bool Unrolls : {false, true}) {
    tidy(Kernel, Unrolls);
    for (;; tidy(Kernel)) {
      Expected<Scopes> Items = Scopes::find(Kernel);
      if (!Items)
        return Items.takeError();
      const bool Identified = identifyPrivateMemory();
      if (!unpinSlots(*Items) && !Identified)
        break;
    }
  }
  return Error::success();
}

/// Each work-item may have the kernel object at an address of its own, which
/// must not reach another.
void VariablePlacer::shareObject(const Scopes &Items) {
  Argument &Object = *Kernel.getArg(0);
  const ObjectUses Uses = findObjectUses(Object, Info.ObjectSize);
  const bool IsStepped = any_of(Uses.Addresses, [&](const ObjectUse &Address) {
    auto *Cursor = dyn_cast<PHINode>(Address.Operand->getUser());
    return Cursor && Items.isGroupScope(*Cursor);
  });
  if (!IsStepped && allAccesses(Object, onlyReads))
    return;
  Value *Copy = copyObject();
  IRBuilder<> B(cast<Instruction>(Copy)->getNextNode());
  for (const ObjectUse &Address : Uses.Addresses)
    Address.Operand->set(B.CreatePtrAdd(Copy, B.getInt64(Address.Offset)));
}

Error VariablePlacer::shareSlots(const Scopes &Items) {
  SmallVector<AllocaInst *> Shared;
  for (AllocaInst *Slot : slotsOf(Kernel))
    if (!allAccesses(*Slot, [&](Instruction &By, Use &) {
          return !Items.isGroupScope(By);
        }))
      Shared.push_back(Slot);
  for (CallInst *Pin : Pins)
    Pin->eraseFromParent();
  for (AllocaInst *Slot : Shared) {
    const uint64_t Bytes = *Slot->getAllocationSize(Kernel.getDataLayout());
    const Align Boundary = Bytes < WideLoad.value()
                               ? Slot->getAlign()
                               : std::max(Slot->getAlign(), WideLoad);
    if (!redirectPointer(*Slot, allocateShared(Kernel, Bytes, Boundary),
                         passThroughCopy))
      return createStringError(
          "a variable of group scope must be on the stack");
  }
  return Error::success();
}

Error VariablePlacer::allocatePrivateMemory(const Scopes &Items) {
  // By number, size and alignment: a union may hold several at one address.
  DenseMap<std::tuple<Value *, Value *, Value *>, AllocaInst *> Slots;
  for (CallInst *Element : callsOf(Kernel, Builtin::PrivateElement)) {
    auto *Number = dyn_cast<ConstantInt>(Element->getArgOperand(1));
    auto *Bytes = dyn_cast<ConstantInt>(Element->getArgOperand(2));
    auto *Boundary = dyn_cast<ConstantInt>(Element->getArgOperand(3));
    if (!isa<PoisonValue>(Element->getArgOperand(0)) || !Number || !Bytes ||
        !Boundary || Items.isGroupScope(*Element))
      return createStringError("it picks a private_memory at run time");
    AllocaInst *&Slot = Slots[{Number, Bytes, Boundary}];
    if (!Slot)
      Slot = createSlot(Kernel, Bytes->getZExtValue(),
                        Align(Boundary->getZExtValue()));
    Element->replaceAllUsesWith(
        IRBuilder<>(Element).CreateAddrSpaceCast(Slot, Element->getType()));
    Element->eraseFromParent();
  }
  return Error::success();
}

Error VariablePlacer::run() {
  if (Info.HasMutableMembers)
    copyObject();
  pinSlots();
  openScopes(Kernel);
  // Each call stands for one variable, so unrolling must not copy it.
  for (CallInst *Call : callsOf(Kernel, Builtin::StaticLocalMemory))
    Call->setCannotDuplicate();
  replaceCalls(Kernel, Builtin::HasWorkItems,
               [](IRBuilder<> &B, CallInst &) { return B.getTrue(); });
  if (Error Failure = promote())
    return Failure;
  eraseResets(Kernel);
  readCopiesOf(Kernel);

  Expected<Scopes> Items = Scopes::find(Kernel);
  if (!Items)
    return Items.takeError();
  if (!Info.HasMutableMembers)
    shareObject(*Items);
  if (Error Failure = shareSlots(*Items))
    return Failure;
  return allocatePrivateMemory(*Items);
}

Error hierarchy::placeVariables(Function &Kernel) {
  return VariablePlacer(Kernel).run();
}
