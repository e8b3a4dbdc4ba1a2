//===- ReadCopiesInPlace.cpp - Captures that are passed on by value -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Code ported from CUDA passes its captures by value to what was the kernel.
/// If it indexes an array in one, SROA must leave each work-item a whole copy.
/// A copy that is only read can be the capture itself.
//===----------------------------------------------------------------------===//

#include "RedirectPointer.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

/// Whether nothing but \p Fill writes through \p Address, or lets it escape.
/// Lists the \p Copies that read it.
static bool isOnlyRead(Value &Address, const MemCpyInst &Fill,
                       SmallVectorImpl<MemCpyInst *> &Copies) {
  return all_of(Address.uses(), [&](const Use &U) {
    auto &By = *cast<Instruction>(U.getUser());
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(By))
      return By.getType()->isPointerTy() && isOnlyRead(By, Fill, Copies);
    if (auto *Copy = dyn_cast<MemCpyInst>(&By)) {
      if (Copy != &Fill)
        Copies.push_back(Copy);
      return !Copy->isVolatile() &&
             (Copy == &Fill || &U == &Copy->getRawSourceUse());
    }
    const auto *Load = dyn_cast<LoadInst>(&By);
    return Load ? Load->isSimple() : By.isLifetimeStartOrEnd();
  });
}

/// The slot that \p Copy fills from end to end, or null.
static AllocaInst *slotFilledBy(const MemCpyInst &Copy) {
  auto *Slot = dyn_cast<AllocaInst>(Copy.getDest());
  const auto *Bytes = dyn_cast<ConstantInt>(Copy.getLength());
  if (!Slot || !Bytes || !Slot->isStaticAlloca() ||
      *Slot->getAllocationSize(Slot->getDataLayout()) != Bytes->getZExtValue())
    return nullptr;
  return Slot->getAlign() <= Copy.getSourceAlign().valueOrOne() ? Slot
                                                                : nullptr;
}

/// Makes the address of a capture available everywhere in its kernel.
static void hoist(Value *Address, BasicBlock &Entry) {
  for (; isa<Instruction>(Address);
       Address = cast<Instruction>(Address)->getOperand(0))
    cast<Instruction>(Address)->moveBefore(Entry.getFirstNonPHIOrDbgOrAlloca());
}

/// Only a copy between objects of one type will do: buildEntryPoints trusts an
/// array that is indexed to be an array in the kernel object.
static bool keepsType(const MemCpyInst &Copy, const AllocaInst &Slot,
                      const Type *SourceType) {
  return Copy.hasMetadata(LLVMContext::MD_tbaa_struct) ||
         Slot.getAllocatedType() == SourceType;
}

static bool isCapture(const Value *Address, const Function &Kernel) {
  return Address->stripInBoundsConstantOffsets() == Kernel.getArg(0);
}

void llvm::scythe::readCopiesOf(Function &Kernel) {
  if (cantFail(KernelInfo::readFrom(Kernel)).HasMutableMembers)
    return;
  // With the type of the slot, if any, that the source has stood in for.
  SmallVector<std::pair<WeakVH, Type *>> Pending;
  for (Instruction &I : instructions(Kernel))
    if (isa<MemCpyInst>(I))
      Pending.emplace_back(&I, nullptr);
  while (!Pending.empty()) {
    const auto [Handle, SourceType] = Pending.pop_back_val();
    auto *Fill = cast_or_null<MemCpyInst>(Handle);
    AllocaInst *Slot = Fill ? slotFilledBy(*Fill) : nullptr;
    SmallVector<MemCpyInst *> Copies;
    if (!Slot || !isCapture(Fill->getRawSource(), Kernel) ||
        !keepsType(*Fill, *Slot, SourceType) ||
        !isOnlyRead(*Slot, *Fill, Copies))
      continue;
    Value *Capture = Fill->getRawSource();
    Type *Held = Slot->getAllocatedType();
    hoist(Capture, Kernel.getEntryBlock());
    Fill->eraseFromParent();
    [[maybe_unused]] const bool Done = redirectPointer(*Slot, Capture);
    assert(Done && "a read can be of any address space");
    for (MemCpyInst *Copy : Copies)
      Pending.emplace_back(Copy, Held);
  }
}

void llvm::scythe::readCopiesInPlace(Module &M) {
  for (Function *Kernel : kernelsOf(M))
    readCopiesOf(*Kernel);
}
