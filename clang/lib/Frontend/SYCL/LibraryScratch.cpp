//===- LibraryScratch.cpp - Code for libraries that call alloca -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "LibraryScratch.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::scythe;

/// For each call of a function.
static constexpr uint64_t ScratchBytes = 1024;

void clang::scythe::replaceByFault(Function &F, StringRef Name) {
  F.deleteBody();
  F.removeFnAttr(Attribute::Memory);
  F.removeFnAttr(Attribute::WillReturn);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  emitExplainedFault(B,
                     "called '" + Name +
                         "', which needs the heap or something else that "
                         "only the host has; use types of small, fixed size");
}

void clang::scythe::lowerAllocaCalls(Function &F) {
  SmallVector<AllocaInst *> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<AllocaInst>(&I); Call && !Call->isStaticAlloca())
      Calls.push_back(Call);
  if (Calls.empty())
    return;
  IRBuilder<> B(&F.getEntryBlock().front());
  AllocaInst *Scratch =
      B.CreateAlloca(llvm::ArrayType::get(B.getInt8Ty(), ScratchBytes));
  Scratch->setAlignment(Calls.front()->getAlign());
  AllocaInst *Used = B.CreateAlloca(B.getInt64Ty());
  B.CreateStore(B.getInt64(0), Used);
  const uint64_t Mask = Scratch->getAlign().value() - 1;
  for (AllocaInst *Call : Calls) {
    B.SetInsertPoint(Call);
    Value *Start = B.CreateLoad(B.getInt64Ty(), Used);
    Value *Bytes = B.CreateZExt(Call->getArraySize(), B.getInt64Ty());
    Value *IsTooMany =
        B.CreateICmpUGT(Bytes, B.CreateSub(B.getInt64(ScratchBytes), Start));
    B.CreateStore(
        B.CreateAnd(B.CreateAdd(B.CreateAdd(Start, Bytes), B.getInt64(Mask)),
                    ~Mask),
        Used);
    Value *Address = B.CreatePtrAdd(Scratch, Start);
    Instruction *End =
        SplitBlockAndInsertIfThen(IsTooMany, Call, /*Unreachable=*/true);
    B.SetInsertPoint(End);
    emitExplainedFault(B, "asked 'alloca' for more than the " +
                              Twine(ScratchBytes) +
                              " bytes that one function has on a device");
    End->eraseFromParent();
    Call->replaceAllUsesWith(Address);
    Call->eraseFromParent();
  }
}
