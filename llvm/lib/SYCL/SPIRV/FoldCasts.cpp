//===- FoldCasts.cpp - No change of width follows another -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// LLVM's back end would fold such a pair itself, and lose track of a type.
/// See test/Workarounds/LLVM/spirv-cast-pairs.ll.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;
using namespace llvm::scythe;

static bool changesWidth(const Value *V) {
  return isa<TruncInst, ZExtInst, SExtInst>(V);
}

static Value *fold(IRBuilder<> &B, Instruction &Outer) {
  if (!changesWidth(&Outer) || Outer.use_empty())
    return nullptr;
  Value *Middle = Outer.getOperand(0);
  if (isa<Constant>(Middle))
    return ConstantFoldInstruction(&Outer, Outer.getDataLayout());
  if (!changesWidth(Middle))
    return nullptr;

  Value *Result = B.CreateIntCast(cast<CastInst>(Middle)->getOperand(0),
                                  Outer.getType(), isa<SExtInst>(Middle));
  unsigned Width = Outer.getType()->getScalarSizeInBits();
  unsigned Kept = Middle->getType()->getScalarSizeInBits();
  if (isa<ZExtInst>(Outer) && !isa<ZExtInst>(Middle))
    return B.CreateAnd(Result, APInt::getLowBitsSet(Width, Kept));
  if (isa<SExtInst>(Outer) && isa<TruncInst>(Middle))
    return B.CreateAShr(B.CreateShl(Result, Width - Kept), Width - Kept);
  return Result;
}

void spirv::foldCasts(Module &M) {
  while (rewriteInstructions(M, fold))
    ;
}
