//===- WidenCopies.cpp - Copies of sixteen bytes at a time ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The assignment of a float4 is a memcpy, which LLVM's NVPTX back end would
/// move eight bytes at a time.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<bool>
    Enabled("scythe-widen-copies", cl::init(true),
            cl::desc("Move short, aligned blocks sixteen bytes at a time"));

static constexpr unsigned Step = 16, LongestCopy = 128;

static bool isWide(const MemIntrinsic &Write) {
  auto *Length = dyn_cast<ConstantInt>(Write.getLength());
  if (!Length || Length->getValue().ugt(LongestCopy) ||
      Length->getZExtValue() % Step || Write.isVolatile() ||
      Write.getDestAlign().valueOrOne() < Step)
    return false;
  if (auto *Copy = dyn_cast<MemTransferInst>(&Write))
    return Copy->getSourceAlign().valueOrOne() >= Step;
  auto *Fill = dyn_cast<MemSetInst>(&Write);
  return Fill && isa<ConstantInt>(Fill->getValue());
}

static void widen(MemIntrinsic &Write) {
  IRBuilder<> B(&Write);
  auto *Words = FixedVectorType::get(B.getInt32Ty(), Step / 4);
  auto At = [&](Value *Start, uint64_t Index) {
    return B.CreateConstInBoundsGEP1_64(Words, Start, Index);
  };
  // All loads come first, as the two blocks may overlap.
  SmallVector<Value *> Parts;
  for (uint64_t Index :
       seq(cast<ConstantInt>(Write.getLength())->getZExtValue() / Step))
    if (auto *Copy = dyn_cast<MemTransferInst>(&Write))
      Parts.push_back(B.CreateAlignedLoad(
          Words, At(Copy->getRawSource(), Index), Align(Step)));
    else
      Parts.push_back(ConstantInt::get(
          Words, APInt::getSplat(
                     32, cast<ConstantInt>(cast<MemSetInst>(Write).getValue())
                             ->getValue())));
  for (auto [Index, Part] : enumerate(Parts))
    B.CreateAlignedStore(Part, At(Write.getRawDest(), Index), Align(Step));
  Write.eraseFromParent();
}

void llvm::scythe::widenCopies(Module &M) {
  if (!Enabled)
    return;
  for (Function &F : M)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Write = dyn_cast<MemIntrinsic>(&I); Write && isWide(*Write))
        widen(*Write);
}
