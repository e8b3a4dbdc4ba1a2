//===- ExpandByteShuffles.cpp - Vectors of bytes on NVIDIA GPUs -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM 21's NVPTX back end takes what it knows of one byte of a shuffle to
/// hold for all, and then drops bits. It also makes shuffles out of insertions,
/// so both are done here on integers. See
/// test/Workarounds/LLVM/nvptx-byte-shuffles.ll.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

static bool isByteVector(const Type *T) {
  return isa<FixedVectorType>(T) && T->getScalarType()->isIntegerTy(8);
}

/// Without the freeze, poison in one element would spread to the others.
static Value *asInteger(IRBuilder<> &B, Value *V) {
  return B.CreateBitCast(B.CreateFreeze(V),
                         B.getIntNTy(V->getType()->getPrimitiveSizeInBits()));
}

static Value *placeByte(IRBuilder<> &B, Value *Byte, uint64_t Index,
                        Type *Whole) {
  return B.CreateShl(B.CreateZExt(Byte, Whole), 8 * Index);
}

static Value *expandShuffle(ShuffleVectorInst &Shuffle) {
  IRBuilder<> B(&Shuffle);
  Value *Sources[] = {asInteger(B, Shuffle.getOperand(0)),
                      asInteger(B, Shuffle.getOperand(1))};
  const uint64_t Count = Sources[0]->getType()->getIntegerBitWidth() / 8;
  Type *Whole = B.getIntNTy(Shuffle.getType()->getPrimitiveSizeInBits());
  Value *Bits = Constant::getNullValue(Whole);
  for (auto [To, From] : enumerate(Shuffle.getShuffleMask())) {
    if (From == PoisonMaskElem)
      continue;
    Value *Byte = B.CreateTrunc(
        B.CreateLShr(Sources[From / Count], 8 * (From % Count)), B.getInt8Ty());
    Bits = B.CreateOr(placeByte(B, Byte, To, Whole), Bits);
  }
  return B.CreateBitCast(Bits, Shuffle.getType());
}

static Value *expandInsertion(InsertElementInst &Insertion) {
  const auto *Place = dyn_cast<ConstantInt>(Insertion.getOperand(2));
  const unsigned Width = Insertion.getType()->getPrimitiveSizeInBits();
  if (!Place || Place->uge(Width / 8))
    return nullptr;
  const uint64_t Index = Place->getZExtValue();
  IRBuilder<> B(&Insertion);
  Value *Others =
      B.CreateAnd(asInteger(B, Insertion.getOperand(0)),
                  ~APInt::getBitsSet(Width, 8 * Index, 8 * (Index + 1)));
  Value *Byte = placeByte(B, B.CreateFreeze(Insertion.getOperand(1)), Index,
                          Others->getType());
  return B.CreateBitCast(B.CreateOr(Others, Byte), Insertion.getType());
}

void llvm::scythe::expandByteShuffles(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      if (!isByteVector(I.getType()))
        continue;
      Value *Expanded = nullptr;
      if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I))
        Expanded = expandShuffle(*Shuffle);
      else if (auto *Insertion = dyn_cast<InsertElementInst>(&I))
        Expanded = expandInsertion(*Insertion);
      if (Expanded) {
        I.replaceAllUsesWith(Expanded);
        I.eraseFromParent();
      }
    }
}
