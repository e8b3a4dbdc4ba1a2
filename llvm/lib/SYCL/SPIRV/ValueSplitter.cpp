//===- ValueSplitter.cpp - Holds one value in several ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ValueSplitter.h"
#include "Passes.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe::spirv;

bool ValueSplitter::needsRewriting(const Instruction &I) const {
  return isSplit(I.getType()) || any_of(I.operands(), [&](const Value *V) {
           return isSplit(V->getType());
         });
}

ValueSplitter::Parts ValueSplitter::partsOf(Value *V) {
  if (!isSplit(V->getType()))
    return {V};
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  if (auto *C = dyn_cast<Constant>(V))
    if (std::optional<Parts> Result = splitConstant(C))
      return *Result;
  std::string Text;
  raw_string_ostream(Text) << *V->getType();
  giveUp(*Current, "an argument or an address of type " + Text);
  return poisonParts(V->getType());
}

Value *ValueSplitter::addressAt(Value *Base, uint64_t Offset) {
  return Offset ? B.CreateInBoundsPtrAdd(Base, B.getInt64(Offset)) : Base;
}

Value *ValueSplitter::loadPiece(LoadInst &Whole, Type *Piece, uint64_t Offset) {
  return B.CreateAlignedLoad(
      Piece, addressAt(Whole.getPointerOperand(), Offset),
      commonAlignment(Whole.getAlign(), Offset), Whole.isVolatile());
}

void ValueSplitter::storePiece(StoreInst &Whole, Value *Piece,
                               uint64_t Offset) {
  B.CreateAlignedStore(Piece, addressAt(Whole.getPointerOperand(), Offset),
                       commonAlignment(Whole.getAlign(), Offset),
                       Whole.isVolatile());
}

ValueSplitter::Parts ValueSplitter::partsOfResult(Instruction &I) {
  Parts Result;
  if (auto *Phi = dyn_cast<PHINode>(&I)) {
    for (Value *Part : poisonParts(I.getType()))
      Result.push_back(B.CreatePHI(Part->getType(), Phi->getNumOperands()));
    return Result;
  }
  if (isa<SelectInst>(I) && !isSplit(I.getOperand(0)->getType())) {
    for (auto [Then, Else] :
         zip(partsOf(I.getOperand(1)), partsOf(I.getOperand(2))))
      Result.push_back(B.CreateSelect(I.getOperand(0), Then, Else));
    return Result;
  }
  if (std::optional<Parts> Rewritten = rewrite(I))
    return *Rewritten;

  auto *Call = dyn_cast<CallInst>(&I);
  std::string Text =
      Call ? Call->getCalledOperand()->getName().str() : I.getOpcodeName();
  raw_string_ostream(Text)
      << "' on values of type "
      << *(isSplit(I.getType()) ? &I : I.getOperand(0))->getType();
  giveUp(I, "'" + Text);
  if (I.isTerminator())
    B.CreateUnreachable();
  return I.getType()->isVoidTy() ? Parts() : poisonParts(I.getType());
}

void ValueSplitter::split(Function &F) {
  SmallVector<Instruction *> Replaced;
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    for (Instruction &I : *Block) {
      for (Use &Operand : I.operands())
        if (auto *Expression = dyn_cast<ConstantExpr>(Operand))
          Operand = ConstantFoldConstant(Expression, Layout);
      if (needsRewriting(I))
        Replaced.push_back(&I);
    }

  for (Instruction *I : Replaced) {
    B.SetInsertPoint(Current = I);
    Parts Result = partsOfResult(*I);
    if (isSplit(I->getType()))
      Known[I] = std::move(Result);
    else if (!I->use_empty())
      I->replaceAllUsesWith(Result.front());
  }
  for (Instruction *I : Replaced)
    if (auto *Phi = dyn_cast<PHINode>(I))
      for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks()))
        for (auto [Merged, Part] : zip(partsOf(Phi), partsOf(Incoming)))
          cast<PHINode>(Merged)->addIncoming(Part, From);

  for (Instruction *I : Replaced)
    I->dropAllReferences();
  for (Instruction *I : Replaced)
    I->eraseFromParent();
  Known.clear();
}

void ValueSplitter::run() {
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    removeUnreachableBlocks(F);
    split(F);
  }
}
