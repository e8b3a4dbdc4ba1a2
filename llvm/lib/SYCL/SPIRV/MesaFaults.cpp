//===- MesaFaults.cpp - The kernels that Mesa gets wrong ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Mesa.h"
#include "Partition.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

bool spirv::isOffset(const Value *V) {
  return V->getType()->isPointerTy() && !isa<Function>(V) &&
         is_contained({PrivateAddressSpace, LocalAddressSpace},
                      V->getType()->getPointerAddressSpace());
}

/// The runtime has Mesa inline every call. It then follows steps back from each
/// access.
static bool staysInSight(Instruction &Cast) {
  SetVector<Value *> Derived;
  Derived.insert(&Cast);
  for (size_t Next = 0; Next < Derived.size(); ++Next)
    for (Use &U : Derived[Next]->uses()) {
      User *By = U.getUser();
      auto *Call = dyn_cast<CallInst>(By);
      Function *Callee = Call ? Call->getCalledFunction() : nullptr;
      if (isa<GetElementPtrInst>(By))
        Derived.insert(By);
      else if (Callee && !Callee->isDeclaration() && !Callee->isVarArg())
        Derived.insert(Callee->getArg(U.getOperandNo()));
      else if (!isa<LoadInst, StoreInst, MemCpyInst>(By) || mayBeMisaligned(U))
        return false;
    }
  return true;
}

static bool goesWrong(Instruction &I) {
  // A cast of null to an offset would give that of the first variable.
  if (isa<AddrSpaceCastInst>(I))
    return isOffset(&I) || (isOffset(I.getOperand(0)) && !staysInSight(I));
  return any_of(I.operands(),
                [](const Use &U) { return isOffset(U) && mayBeMisaligned(U); });
}

bool spirv::troublesMesa(Function &Kernel) {
  for (GlobalValue *Reached : KernelGroup(Kernel).Reached) {
    auto *F = dyn_cast<Function>(Reached);
    if (!F && Reached->getAddressSpace() == GlobalAddressSpace)
      return true;
    if (F && any_of(instructions(F), goesWrong))
      return true;
  }
  return false;
}

void spirv::inlineForMesa(Module &M, unsigned MostInstructions) {
  for (Function *Kernel : kernelsOf(M)) {
    SmallVector<CallBase *> Calls;
    for (Instruction &I : instructions(Kernel))
      if (auto *Call = dyn_cast<CallInst>(&I))
        Calls.push_back(Call);
    unsigned Size = Kernel->getInstructionCount();
    for (size_t Next = 0; Next < Calls.size(); ++Next) {
      const Function *Callee = Calls[Next]->getCalledFunction();
      if (!Callee || Callee->isDeclaration() ||
          Size + Callee->getInstructionCount() > MostInstructions)
        continue;
      Size += Callee->getInstructionCount();
      InlineFunctionInfo Info;
      InlineFunction(*Calls[Next], Info);
      append_range(Calls, Info.InlinedCallSites);
    }
  }
}
