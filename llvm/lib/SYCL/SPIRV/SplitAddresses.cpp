//===- SplitAddresses.cpp - A step for each term of an index --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A GPU's driver can hoist a part of an address out of a loop, or share it
/// between accesses, only if that part is a step of its own. Intel's CPU
/// runtime then makes slower code, so a CPU keeps the address as it was.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::PatternMatch;

static void collectTerms(Value *Sum, SmallVectorImpl<Value *> &Terms,
                         unsigned Depth = 0) {
  constexpr unsigned Deepest = 3;
  Value *Left, *Right;
  if (Depth == Deepest || !match(Sum, m_Add(m_Value(Left), m_Value(Right))))
    return Terms.push_back(Sum);
  collectTerms(Left, Terms, Depth + 1);
  collectTerms(Right, Terms, Depth + 1);
}

static bool isCostlyProduct(Value *Term) {
  return match(Term, m_Mul(m_Unless(m_Constant()), m_Unless(m_Constant())));
}

/// An index into local memory fits in 32 bits, in which a GPU multiplies much
/// faster. A single term of it may not.
static Value *sumNarrowly(IRBuilder<> &B, ArrayRef<Value *> Terms) {
  auto Cut = [&](Value *V) { return B.CreateTrunc(V, B.getInt32Ty()); };
  Value *Sum = nullptr;
  for (Value *Term : Terms) {
    Value *Left, *Right;
    if (match(Term, m_Mul(m_Value(Left), m_Value(Right)))) {
      Left = Cut(Left);
      Term = B.CreateMul(Left, Cut(Right));
    }
    Sum = Sum ? B.CreateAdd(Sum, Cut(Term)) : Cut(Term);
  }
  return B.CreateSExt(Sum, B.getInt64Ty());
}

static Value *splitAddress(IRBuilder<> &B, Instruction &I) {
  auto *GEP = dyn_cast<GetElementPtrInst>(&I);
  if (!GEP || GEP->getNumIndices() != 1 || GEP->getType()->isVectorTy() ||
      !GEP->getOperand(1)->getType()->isIntegerTy(64) ||
      !is_contained({GlobalAddressSpace, LocalAddressSpace},
                    GEP->getAddressSpace()))
    return nullptr;
  auto IsCPU = [&] { return spirv::hasIds(B, image::IdKind::FromDriver); };
  Use &Index = GEP->getOperandUse(1);
  SmallVector<Value *, 8> Terms;
  collectTerms(Index, Terms);
  if (GEP->getAddressSpace() == LocalAddressSpace && GEP->isInBounds() &&
      any_of(Terms, isCostlyProduct)) {
    Value *Narrow = sumNarrowly(B, Terms);
    Index = B.CreateSelect(IsCPU(), Index, Narrow);
    return nullptr;
  }
  if (Terms.size() == 1)
    return nullptr;
  // Only the last step is sure to end within bounds.
  Value *Address = GEP->getPointerOperand();
  for (Value *Term : Terms)
    Address = B.CreateGEP(GEP->getSourceElementType(), Address, Term);
  Value *Whole = B.Insert(GEP->clone());
  return B.CreateSelect(IsCPU(), Whole, Address);
}

void spirv::splitAddresses(Module &M) { rewriteInstructions(M, splitAddress); }
