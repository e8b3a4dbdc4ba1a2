//===- LowerFaults.cpp - Reporting a fault to the host --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;

/// \p Fault holds the arguments of Builtin::FaultAt.
static void emitReport(IRBuilder<> &B, ArrayRef<PHINode *> Fault) {
  using image::FaultRecord;
  Function *Kernel = B.GetInsertBlock()->getParent();
  auto *Claim = BasicBlock::Create(B.getContext(), "fault.claim", Kernel);
  auto *Fill = BasicBlock::Create(B.getContext(), "fault.fill", Kernel);
  auto *End = BasicBlock::Create(B.getContext(), "fault.end", Kernel);

  // Reading first spares a million failing work-items an atomic update each.
  static_assert(offsetof(FaultRecord, Claimed) == 0);
  Value *Record = readHiddenArgument(B, image::Source::FaultRecord);
  LoadInst *Claimed = B.CreateLoad(B.getInt32Ty(), Record);
  Claimed->setAtomic(AtomicOrdering::Monotonic);
  B.CreateCondBr(B.CreateIsNull(Claimed), Claim, End);

  B.SetInsertPoint(Claim);
  Value *Exchange = B.CreateAtomicCmpXchg(Record, B.getInt32(0), B.getInt32(1),
                                          Align(4), AtomicOrdering::Monotonic,
                                          AtomicOrdering::Monotonic);
  B.CreateCondBr(B.CreateExtractValue(Exchange, 1), Fill, End);

  B.SetInsertPoint(Fill);
  auto Store = [&](size_t Offset, Value *V) {
    B.CreateStore(V, B.CreateInBoundsPtrAdd(Record, B.getInt64(Offset)));
  };
  StringRef Key = Kernel->getName();
  Store(offsetof(FaultRecord, Fault), Fault[0]);
  Store(offsetof(FaultRecord, KernelTag),
        B.getInt64(image::checksum(Key.data(), Key.size())));
  for (unsigned Dimension : {0, 1, 2})
    Store(offsetof(FaultRecord, GlobalId) + Dimension * sizeof(uint64_t),
          callBuiltin(B, Builtin::GlobalId, B.getInt32(Dimension)));
  for (unsigned Index : {0, 1})
    Store(offsetof(FaultRecord, Values) + Index * sizeof(uint64_t),
          Fault[Index + 1]);
  if (Value *Callers = Fault[3];
      any_of(Fault[3]->incoming_values(),
             [](Value *V) { return !isa<Constant>(V); })) {
    auto *Copy = BasicBlock::Create(B.getContext(), "fault.callers", Kernel);
    B.CreateCondBr(B.CreateIsNotNull(Callers), Copy, End);
    B.SetInsertPoint(Copy);
    B.CreateMemCpy(B.CreateInBoundsPtrAdd(
                       Record, B.getInt64(offsetof(FaultRecord, Callers))),
                   Align(4), Callers, Align(4), sizeof(image::FaultCallers));
  }
  B.CreateBr(End);
  B.SetInsertPoint(End);
}

void llvm::scythe::lowerFaults(Module &M,
                               function_ref<void(IRBuilder<> &)> EndWorkItem) {
  for (Function *Kernel : kernelsOf(M)) {
    SmallVector<CallInst *> Calls;
    for (BasicBlock &Block : *Kernel)
      if (auto First = find_if(Block,
                               [](const Instruction &I) {
                                 return builtinOf(I) == Builtin::FaultAt;
                               });
          First != Block.end())
        Calls.push_back(cast<CallInst>(First));
    if (Calls.empty())
      continue;

    auto *Report = BasicBlock::Create(M.getContext(), "fault", Kernel);
    IRBuilder<> B(Report);
    if (DISubprogram *Scope = Kernel->getSubprogram())
      B.SetCurrentDebugLocation(DILocation::get(M.getContext(), 0, 0, Scope));
    SmallVector<PHINode *, 4> Fault;
    for (Value *Argument : Calls.front()->args())
      Fault.push_back(B.CreatePHI(Argument->getType(), Calls.size()));
    for (CallInst *Call : Calls) {
      BasicBlock *Block = Call->getParent();
      for (auto [Merged, Argument] : zip(Fault, Call->args()))
        Merged->addIncoming(Argument, Block);
      changeToUnreachable(Call);
      Block->getTerminator()->eraseFromParent();
      BranchInst::Create(Report, Block);
    }
    emitReport(B, Fault);
    EndWorkItem(B);
  }
}
