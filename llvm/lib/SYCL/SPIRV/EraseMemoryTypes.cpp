//===- EraseMemoryTypes.cpp - Memory as words, pointers to bytes ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A writer deduces what a pointer points to from its source and its uses.
/// Afterwards each source has one use, a step of zero bytes, so every other
/// pointer is plainly one to bytes and needs a cast only where memory is
/// accessed.
//===----------------------------------------------------------------------===//

#include "LLVMVersions.h"
#include "Passes.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

/// LLVM's back end holds an alignment in a signed byte.
/// See test/Workarounds/LLVM/spirv-alignment.ll.
static constexpr Align LargestAlignment = Align::Constant<64>();

/// Makes the users of \p Slot skip to the next multiple of its alignment.
static void alignByHand(AllocaInst &Slot) {
  SmallVector<Use *> Uses(make_pointer_range(Slot.uses()));
  IRBuilder<> B(Slot.getParent(), gatherStackSlots(*Slot.getFunction()));
  Value *Skip =
      B.CreateAnd(B.CreateNeg(B.CreatePtrToInt(&Slot, B.getInt64Ty())),
                  Slot.getAlign().value() - 1);
  Value *Aligned = B.CreateInBoundsPtrAdd(&Slot, Skip);
  for (Use *U : Uses)
    U->set(Aligned);
  Slot.setAlignment(LargestAlignment);
}

static void flatten(AllocaInst &Slot) {
  std::optional<TypeSize> Bytes = Slot.getAllocationSize(Slot.getDataLayout());
  if (!Bytes)
    return;
  bool IsOverAligned = Slot.getAlign() > LargestAlignment;
  uint64_t Room = *Bytes + (IsOverAligned ? Slot.getAlign().value() : 0);
  uint64_t Step = std::min<uint64_t>(Slot.getAlign().value(), 8);
  Type *Word = Type::getIntNTy(Slot.getContext(), Step * 8);
  Slot.setAllocatedType(
      ArrayType::get(Word, std::max<uint64_t>(divideCeil(Room, Step), 1)));
  Slot.setOperand(0, ConstantInt::get(Slot.getArraySize()->getType(), 1));
  Slot.moveBefore(Slot.getFunction()->getEntryBlock().begin());
  if (IsOverAligned)
    alignByHand(Slot);
}

void spirv::materializeOperands(Instruction &I) {
  auto *Phi = dyn_cast<PHINode>(&I);
  for (Use &U : I.operands()) {
    Instruction *Made = nullptr;
    if (auto *Expression = dyn_cast<ConstantExpr>(U))
      Made = Expression->getAsInstruction();
    else if (isa<ConstantData>(U) && U->getType()->isPointerTy())
      Made = new IntToPtrInst(
          ConstantInt::get(Type::getInt64Ty(I.getContext()), 0), U->getType());
    else
      continue;
    if (Phi) {
      BasicBlock *From = Phi->getIncomingBlock(U);
      Made->insertBefore(From->getTerminator()->getIterator());
      Phi->setIncomingValueForBlock(From, Made);
    } else {
      Made->insertBefore(I.getIterator());
      U = Made;
    }
    materializeOperands(*Made);
  }
}

static bool isByteStep(const Value &V) {
  const auto *GEP = dyn_cast<GetElementPtrInst>(&V);
  return GEP && GEP->getSourceElementType()->isIntegerTy(8) &&
         GEP->getNumIndices() == 1 &&
         GEP->getOperand(1)->getType()->isIntegerTy(64);
}

static Value *simplifyPointerUse(IRBuilder<> &B, Instruction &I) {
  // The builder would fold these back into constant expressions.
  auto Cast = [&](Instruction::CastOps Opcode, Value *V, Type *To) {
    return B.Insert(CastInst::Create(Opcode, V, To));
  };
  auto Bits = [&](Value *Pointer) {
    return Cast(Instruction::PtrToInt, Pointer, B.getInt64Ty());
  };
  if (auto *GEP = dyn_cast<GetElementPtrInst>(&I); GEP && !isByteStep(I))
    return B.Insert(GetElementPtrInst::Create(
        B.getInt8Ty(), GEP->getPointerOperand(),
        emitGEPOffset(&B, I.getDataLayout(), GEP), GEP->getNoWrapFlags()));
  if (auto *Load = dyn_cast<LoadInst>(&I); Load && I.getType()->isPointerTy())
    return Cast(Instruction::IntToPtr,
                B.CreateAlignedLoad(B.getInt64Ty(), Load->getPointerOperand(),
                                    Load->getAlign(), Load->isVolatile()),
                I.getType());
  if (isa<UnreachableInst>(I)) {
    // Some drivers cannot put such a block in their loop over work-items.
    Type *Result = I.getFunction()->getReturnType();
    ReturnInst *Return = Result->isVoidTy()
                             ? B.CreateRetVoid()
                             : B.CreateRet(Constant::getNullValue(Result));
    materializeOperands(*Return);
    return Return;
  }
  if (I.getNumOperands() == 0 || !I.getOperand(0)->getType()->isPointerTy())
    return nullptr;

  Value *Pointer = I.getOperand(0);
  if (isa<StoreInst>(I))
    I.setOperand(0, Bits(Pointer));
  if (compat::isPtrToAddr(I))
    return Bits(Pointer);
  if (auto *Compare = dyn_cast<ICmpInst>(&I)) {
    Value *Left = Bits(Pointer);
    return B.CreateICmp(Compare->getPredicate(), Left, Bits(I.getOperand(1)));
  }
  if (isa<AddrSpaceCastInst>(I)) {
    unsigned From = Pointer->getType()->getPointerAddressSpace();
    unsigned To = I.getType()->getPointerAddressSpace();
    // SPIR-V casts only to and from generic pointers, and no constant ones.
    if (From == ConstantAddressSpace || To == ConstantAddressSpace ||
        (From != GenericAddressSpace && To != GenericAddressSpace))
      return Cast(Instruction::IntToPtr, Bits(Pointer), I.getType());
  }
  return nullptr;
}

/// Sends the uses of \p Source in \p F through a step of zero bytes.
static void pinToBytes(Value &Source, Function &F, ArrayRef<Use *> Uses) {
  BasicBlock::iterator Where = F.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
  auto *Slot = dyn_cast<AllocaInst>(&Source);
  if (auto *Defined = dyn_cast<Instruction>(&Source);
      Defined && !(Slot && Slot->isStaticAlloca()))
    Where = *Defined->getInsertionPointAfterDef();
  LLVMContext &Context = F.getContext();
  Instruction *Step = GetElementPtrInst::Create(
      Type::getInt8Ty(Context), &Source,
      ConstantInt::get(Type::getInt64Ty(Context), 0), "", Where);
  for (Use *U : Uses)
    U->set(Step);
}

static void pinPointers(Function &F) {
  MapVector<Value *, SmallVector<Use *, 2>> Sources;
  for (Instruction &I : instructions(F))
    for (Use &U : I.operands())
      if (U->getType()->isPointerTy() && !isByteStep(*U) && !isa<Function>(U) &&
          isa<Instruction, Argument, GlobalVariable>(U))
        Sources[U].push_back(&U);
  for (auto &[Source, Uses] : Sources)
    if (!all_of(Uses, [](Use *U) { return isByteStep(*U->getUser()); }))
      pinToBytes(*Source, F, Uses);
}

void spirv::eraseMemoryTypes(Module &M) {
  rewriteInstructions(M, [](IRBuilder<> &, Instruction &I) -> Value * {
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      flatten(*Slot);
    else if (isa<LoadInst, StoreInst>(I))
      setLoadStoreAlignment(
          &I, std::min(getLoadStoreAlignment(&I), LargestAlignment));
    materializeOperands(I);
    return nullptr;
  });
  rewriteInstructions(M, simplifyPointerUse);
  for (Function &F : M)
    pinPointers(F);
}
