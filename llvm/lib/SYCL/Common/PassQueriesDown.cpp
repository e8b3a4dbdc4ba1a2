//===- PassQueriesDown.cpp - Ids for functions that stay calls ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Only a kernel knows its work-item. A function that was too large to inline
/// gets what it asks about from its callers.
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

static SmallVector<CallInst *> queriesOf(Function &F) {
  SmallVector<CallInst *> Queries;
  for (Instruction &I : instructions(F))
    if (std::optional<Builtin> Id = builtinOf(I);
        Id && kindOf(*Id) == BuiltinKind::Query)
      Queries.push_back(cast<CallInst>(&I));
  return Queries;
}

static void makeDimensionsConstant(Function &F) {
  for (CallInst *Query : queriesOf(F)) {
    if (Query->arg_empty() || isa<ConstantInt>(Query->getArgOperand(0)))
      continue;
    IRBuilder<> B(Query);
    Query->replaceAllUsesWith(
        selectDimension(B, Query->getArgOperand(0), [&](unsigned Dimension) {
          return callBuiltin(B, *builtinOf(*Query), B.getInt32(Dimension));
        }));
    Query->eraseFromParent();
  }
}

void llvm::scythe::passQueriesDown(Module &M) {
  for (Function *F : calleesFirst(M)) {
    if (isKernel(*F))
      continue;
    makeDimensionsConstant(*F);
    // By builtin and dimension.
    MapVector<std::pair<Value *, Value *>, SmallVector<CallInst *, 2>> Asked;
    for (CallInst *Query : queriesOf(*F))
      Asked[{Query->getCalledOperand(),
             Query->arg_empty() ? nullptr : Query->getArgOperand(0)}]
          .push_back(Query);
    if (Asked.empty())
      continue;

    SmallVector<Type *> Types;
    for (const auto &[Key, Queries] : Asked)
      Types.push_back(Queries.front()->getType());
    Function &New =
        appendParameters(*F, Types, [&](IRBuilderBase &B, auto &Arguments) {
          for (const auto &[Key, Queries] : Asked)
            Arguments.push_back(B.Insert(Queries.front()->clone()));
        });
    Argument *Next = New.arg_end() - Types.size();
    for (const auto &[Key, Queries] : Asked) {
      for (CallInst *Query : Queries) {
        Query->replaceAllUsesWith(Next);
        Query->eraseFromParent();
      }
      ++Next;
    }
  }
}
