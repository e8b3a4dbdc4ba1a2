//===- AlignElements.cpp - Alignment that outlives inlining ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// `p[i].x()` returns a reference to a float, and once the call is inlined
/// nothing says that it starts an aligned float4. A GPU would then load the
/// four elements one by one. So each such function states the alignment of its
/// object, and after inlining that moves to the loads and stores.
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::scythe;

static cl::opt<bool>
    Enabled("scythe-align-elements", cl::init(true),
            cl::desc("Give an element the alignment of its vector"));

/// Sets our assumptions apart from those of the user.
static constexpr StringLiteral Mark = "scythe.object-alignment";

/// The parameter of which \p F returns a less aligned part.
static Argument *objectOf(Function &F) {
  MaybeAlign OfPart = F.getAttributes().getRetAlignment();
  auto *Return = dyn_cast<ReturnInst>(F.getEntryBlock().getTerminator());
  if (!OfPart || !Return)
    return nullptr;
  Value *Address = stripCopies(Return->getReturnValue());
  while (auto *Step = dyn_cast<GetElementPtrInst>(Address))
    Address = stripCopies(Step->getPointerOperand());
  auto *Object = dyn_cast<Argument>(Address);
  return Object && Object->getParamAlign().valueOrOne() > *OfPart ? Object
                                                                  : nullptr;
}

void llvm::scythe::noteObjectAlignment(Module &M) {
  if (!Enabled)
    return;
  for (Function &F : M)
    if (Argument *Object = F.isDeclaration() ? nullptr : objectOf(F))
      IRBuilder<>(F.getEntryBlock().getTerminator())
          .CreateAlignmentAssumption(M.getDataLayout(), Object,
                                     Object->getParamAlign()->value())
          ->setMetadata(Mark, MDNode::get(M.getContext(), {}));
}

/// Raises the accesses at constant offsets from \p Address that follow \p Note.
static void raiseAccesses(Value &Address, Align Known, const Instruction &Note,
                          const DominatorTree &Tree) {
  const DataLayout &Layout = Note.getDataLayout();
  for (User *By : Address.users()) {
    auto *I = dyn_cast<Instruction>(By);
    if (!I || I->getFunction() != Note.getFunction())
      continue;
    if (auto *Step = dyn_cast<GetElementPtrInst>(I)) {
      APInt Offset(Layout.getIndexTypeSizeInBits(Step->getType()), 0);
      if (Step->accumulateConstantOffset(Layout, Offset))
        raiseAccesses(*Step, commonAlignment(Known, Offset.getZExtValue()),
                      Note, Tree);
    } else if (getLoadStorePointerOperand(I) == &Address &&
               getLoadStoreAlignment(I) < Known && Tree.dominates(&Note, I)) {
      setLoadStoreAlignment(I, Known);
    }
  }
}

/// Private variables and captures end up in registers and parameters.
static bool staysInMemory(const Value &Address, const Function &F) {
  const Value *Object = getUnderlyingObject(&Address);
  return !isa<AllocaInst, ConstantData>(Object) &&
         !(isa<Argument>(Object) && isKernel(F));
}

void llvm::scythe::alignElements(Module &M) {
  for (Function &F : M) {
    std::optional<DominatorTree> Tree;
    for (Instruction &I : make_early_inc_range(instructions(F))) {
      auto *Note = dyn_cast<AssumeInst>(&I);
      if (!Note || !Note->hasMetadata(Mark))
        continue;
      if (auto Fact = Note->getOperandBundle("align");
          Fact && staysInMemory(*Fact->Inputs[0], F))
        raiseAccesses(*Fact->Inputs[0],
                      cast<ConstantInt>(Fact->Inputs[1])->getAlignValue(),
                      *Note, Tree ? *Tree : Tree.emplace(F));
      Note->eraseFromParent();
    }
  }
}
