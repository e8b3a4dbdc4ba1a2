//===- FinishEntryPoints.cpp - Dead and hidden parameters -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Gives each optimised entry point exactly the parameters that it reads.
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include <map>

using namespace llvm;
using namespace llvm::scythe;

static void finishEntryPoint(Function &Kernel, bool DropDead) {
  std::map<std::pair<image::Source, uint32_t>, SmallVector<Instruction *, 2>>
      Hidden;
  for (Instruction &I : instructions(Kernel))
    if (std::optional<image::Argument> Read = hiddenArgumentOf(I))
      Hidden[{Read->From, Read->Index}].push_back(&I);
  if (Hidden.count({image::Source::FaultRecord, 0}))
    addFlags(Kernel, image::MayFault);
  if (Hidden.count({image::Source::DeviceGlobals, 0}))
    addFlags(Kernel, image::UsesDeviceGlobals);

  SmallVector<Argument *> Kept;
  SmallVector<Type *> Types;
  for (Argument &Parameter : Kernel.args()) {
    if (DropDead && Parameter.use_empty())
      continue;
    Kept.push_back(&Parameter);
    Types.push_back(Parameter.getType());
  }
  for (auto &[Source, Reads] : Hidden)
    Types.push_back(Reads.front()->getType());

  Argument *Next = withParameters(Kernel, Types).arg_begin();
  for (Argument *Parameter : Kept) {
    AttrBuilder Attributes(Kernel.getContext(), Parameter->getAttributes());
    Next->addAttrs(Attributes);
    Next->takeName(Parameter);
    Parameter->replaceAllUsesWith(Next++);
  }
  for (auto &[Source, Reads] : Hidden) {
    setSource(*Next, {Source.first, Source.second});
    for (Instruction *Read : Reads) {
      Read->replaceAllUsesWith(Next);
      Read->eraseFromParent();
    }
    ++Next;
  }
  Kernel.eraseFromParent();
}

void llvm::scythe::finishEntryPoints(Module &M, bool DropDead) {
  for (Function *Kernel : kernelsOf(M))
    finishEntryPoint(*Kernel, DropDead);
  for (Function &F : make_early_inc_range(M))
    if (F.use_empty() && builtinOf(F))
      F.eraseFromParent();
}
