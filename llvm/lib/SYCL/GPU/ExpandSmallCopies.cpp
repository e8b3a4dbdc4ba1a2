//===- ExpandSmallCopies.cpp - Copies of structs as loads and stores ------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM leaves a struct that is only copied on the stack, and its back ends
/// copy at most 8 bytes at a time, with no non-coherent loads.
/// See test/Workarounds/LLVM/nvptx-small-copies.ll.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr uint64_t MostPieces = 32;

Type *llvm::scythe::typeOfPiece(LLVMContext &Context, uint64_t Bytes) {
  if (Bytes == WidestAccess)
    return FixedVectorType::get(Type::getInt32Ty(Context), 4);
  return Type::getIntNTy(Context, Bytes * 8);
}

static bool isPrivate(const Value *Pointer) {
  const Value *Object = getUnderlyingObject(Pointer);
  const auto *Parameter = dyn_cast<Argument>(Object);
  return isa<AllocaInst>(Object) || (Parameter && (Parameter->hasByValAttr() ||
                                                   Parameter->hasByRefAttr()));
}

static void expand(MemTransferInst &Copy, uint64_t Bytes) {
  Value *From = Copy.getRawSource(), *To = Copy.getRawDest();
  const Align FromAlign = Copy.getSourceAlign().valueOrOne(),
              ToAlign = Copy.getDestAlign().valueOrOne();
  // A private side is likely to become registers, whatever its alignment.
  const uint64_t Widest = std::min(
      {WidestAccess, isPrivate(From) ? WidestAccess : FromAlign.value(),
       isPrivate(To) ? WidestAccess : ToAlign.value()});
  if (Bytes > Widest * MostPieces)
    return;
  IRBuilder<> B(&Copy);
  AAMDNodes Aliasing = Copy.getAAMetadata();
  Aliasing.TBAA = Aliasing.TBAAStruct = nullptr;
  SmallVector<std::pair<uint64_t, LoadInst *>> Pieces;
  for (uint64_t At = 0, Size = 0; At < Bytes; At += Size) {
    Size = std::min(Widest, bit_floor(Bytes - At));
    Type *Piece = typeOfPiece(B.getContext(), Size);
    Pieces.emplace_back(
        At,
        B.CreateAlignedLoad(Piece, B.CreateInBoundsPtrAdd(From, B.getInt64(At)),
                            commonAlignment(FromAlign, At)));
    Pieces.back().second->setAAMetadata(Aliasing);
  }
  for (auto [At, Piece] : Pieces)
    B.CreateAlignedStore(Piece, B.CreateInBoundsPtrAdd(To, B.getInt64(At)),
                         commonAlignment(ToAlign, At))
        ->setAAMetadata(Aliasing);
  Copy.eraseFromParent();
}

static void expand(MemSetInst &Fill, uint64_t Bytes) {
  auto *Byte = dyn_cast<ConstantInt>(Fill.getValue());
  if (!Byte || Fill.getDestAlign().valueOrOne() < WidestAccess ||
      Bytes % WidestAccess != 0 || Bytes > WidestAccess * MostPieces)
    return;
  IRBuilder<> B(&Fill);
  Constant *Piece = ConstantInt::get(typeOfPiece(B.getContext(), WidestAccess),
                                     APInt::getSplat(32, Byte->getValue()));
  for (uint64_t At = 0; At < Bytes; At += WidestAccess)
    B.CreateAlignedStore(
        Piece, B.CreateInBoundsPtrAdd(Fill.getRawDest(), B.getInt64(At)),
        Align(WidestAccess));
  Fill.eraseFromParent();
}

void llvm::scythe::expandSmallCopies(Module &M) {
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Write = dyn_cast<MemIntrinsic>(&I);
      auto *Bytes = Write ? dyn_cast<ConstantInt>(Write->getLength()) : nullptr;
      if (!Bytes || Write->isVolatile())
        continue;
      const bool ToPrivate = isPrivate(Write->getRawDest());
      if (auto *Copy = dyn_cast<MemTransferInst>(Write);
          Copy && !(ToPrivate && isPrivate(Copy->getRawSource())))
        expand(*Copy, Bytes->getZExtValue());
      else if (auto *Fill = dyn_cast<MemSetInst>(Write); Fill && !ToPrivate)
        expand(*Fill, Bytes->getZExtValue());
    }
}
