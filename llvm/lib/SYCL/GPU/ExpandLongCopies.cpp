//===- ExpandLongCopies.cpp - Copies and fills as loops of words ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's NVPTX back end makes a loop of single bytes from any copy or fill
/// that is long or of unknown length, such as that of `int Array[40] = {}`.
/// See test/Workarounds/LLVM/nvptx-long-copies.ll.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;

/// The back end needs no loop for so many bytes.
static constexpr uint64_t LongestInline = 64;

/// Also raises the alignment of a variable that \p Write points to.
static Align commonAlignmentOf(MemIntrinsic &Write) {
  const Align Widest(WidestAccess);
  auto Find = [&](Value *Pointer, MaybeAlign Stated) {
    return std::max(
        Stated.valueOrOne(),
        getOrEnforceKnownAlignment(Pointer, Widest, Write.getDataLayout()));
  };
  Align Common =
      std::min(Widest, Find(Write.getRawDest(), Write.getDestAlign()));
  if (auto *Copy = dyn_cast<MemCpyInst>(&Write))
    Common =
        std::min(Common, Find(Copy->getRawSource(), Copy->getSourceAlign()));
  return Common;
}

/// Leaves only the bytes after the last whole word to \p Write.
static void expand(MemIntrinsic &Write, Align Word) {
  IRBuilder<> B(&Write);
  Value *Length = Write.getLength();
  Value *Words = B.CreateLShr(Length, Log2(Word));
  Value *Whole = B.CreateShl(Words, Log2(Word));
  Instruction *Start = SplitBlockAndInsertIfThen(B.CreateIsNotNull(Words),
                                                 &Write, /*Unreachable=*/false);
  const auto [Body, Index] =
      SplitBlockAndInsertSimpleForLoop(Words, Start->getIterator());

  B.SetInsertPoint(Body);
  Type *Piece = typeOfPiece(B.getContext(), Word.value());
  auto At = [&](Value *Base, Value *Bytes) {
    return B.CreatePtrAdd(Base, B.CreateZExt(Bytes, B.getInt64Ty()));
  };
  Value *Offset = B.CreateShl(Index, Log2(Word));
  auto *Copy = dyn_cast<MemCpyInst>(&Write);
  Value *Contents =
      Copy ? B.CreateAlignedLoad(Piece, At(Copy->getRawSource(), Offset), Word)
           : B.CreateBitCast(
                 B.CreateVectorSplat(Word.value(),
                                     cast<MemSetInst>(Write).getValue()),
                 Piece);
  B.CreateAlignedStore(Contents, At(Write.getRawDest(), Offset), Word);

  B.SetInsertPoint(&Write);
  // They would describe the whole.
  Write.setAttributes({});
  Write.setAAMetadata(AAMDNodes());
  Write.setLength(B.CreateAnd(Length, Word.value() - 1));
  Write.setDest(At(Write.getRawDest(), Whole));
  Write.setDestAlignment(Word);
  if (Copy) {
    Copy->setSource(At(Copy->getRawSource(), Whole));
    Copy->setSourceAlignment(Word);
  }
}

void llvm::scythe::expandLongCopies(Module &M) {
  SmallVector<MemIntrinsic *> Writes;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<MemCpyInst, MemSetInst>(I) && !I.isVolatile())
        Writes.push_back(cast<MemIntrinsic>(&I));
  for (MemIntrinsic *Write : Writes) {
    const auto *Bytes = dyn_cast<ConstantInt>(Write->getLength());
    if (Bytes && Bytes->getZExtValue() <= LongestInline)
      continue;
    if (const Align Word = commonAlignmentOf(*Write); Word > 1)
      expand(*Write, Word);
  }
}
