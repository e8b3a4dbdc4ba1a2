//===- KernelFacts.cpp - What passes record on a kernel -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/CallGraph.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral FlagsName = "scythe-flags",
                               LocalBytesName = "scythe-static-local-bytes",
                               SourceName = "scythe-source";
/// In the order of image::Source.
static constexpr StringLiteral SourceNames[] = {
    "param",        "object",         "global-size",  "global-offset",
    "group-count",  "group-offset",   "local-memory", "local-bytes",
    "fault-record", "device-globals", "group-size"};

StringRef llvm::scythe::nameOf(image::Source From) {
  return SourceNames[unsigned(From)];
}

void llvm::scythe::addFlags(Function &Kernel, uint32_t Flags) {
  Flags |= Kernel.getFnAttributeAsParsedInteger(FlagsName);
  Kernel.addFnAttr(FlagsName, utostr(Flags));
}

void llvm::scythe::removeFlags(Function &Kernel, uint32_t Flags) {
  Kernel.addFnAttr(
      FlagsName,
      utostr(Kernel.getFnAttributeAsParsedInteger(FlagsName) & ~Flags));
}

void llvm::scythe::setStaticLocalBytes(Function &Kernel, uint64_t Bytes) {
  Kernel.addFnAttr(LocalBytesName,
                   utostr(std::min<uint64_t>(Bytes, UINT32_MAX)));
}

void llvm::scythe::setSource(Argument &Parameter, image::Argument Source) {
  Parameter.addAttr(
      Attribute::get(Parameter.getContext(), SourceName,
                     (nameOf(Source.From) + ":" + Twine(Source.Index)).str()));
}

/// Leaves \p Old with its parameters and its users, and nothing else.
static Function &moveBody(Function &Old, FunctionType *Signature) {
  Function *New =
      Function::Create(Signature, Old.getLinkage(), Old.getAddressSpace());
  Old.getParent()->getFunctionList().insert(Old.getIterator(), New);
  New->copyAttributesFrom(&Old);
  New->copyMetadata(&Old, 0);
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  return *New;
}

Function &llvm::scythe::withParameters(Function &Kernel,
                                       ArrayRef<Type *> Types) {
  LLVMContext &Context = Kernel.getContext();
  Function &New = moveBody(
      Kernel, FunctionType::get(Type::getVoidTy(Context), Types, false));
  New.setAttributes(
      AttributeList::get(Context, Kernel.getAttributes().getFnAttrs(), {}, {}));
  Kernel.replaceAllUsesWith(&New);
  return New;
}

Function &llvm::scythe::appendParameters(
    Function &F, ArrayRef<Type *> Types,
    function_ref<void(IRBuilderBase &, SmallVectorImpl<Value *> &)> Append) {
  SmallVector<Type *> All(F.getFunctionType()->params());
  append_range(All, Types);
  Function &New = moveBody(F, FunctionType::get(F.getReturnType(), All, false));
  for (auto [From, To] : zip(F.args(), New.args())) {
    To.takeName(&From);
    From.replaceAllUsesWith(&To);
  }
  for (Use &U : make_early_inc_range(F.uses())) {
    auto *Call = dyn_cast<CallInst>(U.getUser());
    if (!Call || !Call->isCallee(&U))
      continue;
    IRBuilder<> B(Call);
    SmallVector<Value *> Arguments(Call->args());
    Append(B, Arguments);
    CallInst *Longer = B.CreateCall(&New, Arguments);
    Longer->setAttributes(Call->getAttributes());
    Longer->setCallingConv(Call->getCallingConv());
    Longer->takeName(Call);
    Call->replaceAllUsesWith(Longer);
    Call->eraseFromParent();
  }
  F.replaceAllUsesWith(&New);
  F.eraseFromParent();
  return New;
}

SmallVector<Function *> llvm::scythe::calleesFirst(Module &M) {
  const CallGraph Calls(M);
  SmallVector<Function *> Order;
  SmallPtrSet<const CallGraphNode *, 32> Seen;
  for (Function *Kernel : kernelsOf(M))
    for (const CallGraphNode *Node : post_order_ext(Calls[Kernel], Seen))
      if (Function *F = Node->getFunction(); F && !F->isDeclaration())
        Order.push_back(F);
  return Order;
}

CompiledKernel llvm::scythe::describeKernel(const Function &Kernel) {
  CompiledKernel Result;
  Result.Key = Kernel.getName();
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Kernel));
  Result.Required = {Info.RequiredAspects, Info.RequiredGroupSize,
                     Info.RequiredSubGroupSize};
  Result.Flags = Kernel.getFnAttributeAsParsedInteger(FlagsName);
  Result.StaticLocalBytes =
      Kernel.getFnAttributeAsParsedInteger(LocalBytesName);
  for (const Argument &Parameter : Kernel.args()) {
    auto [From, IndexText] = Parameter.getAttributes()
                                 .getAttribute(SourceName)
                                 .getValueAsString()
                                 .split(':');
    if (uint32_t Index = 0; to_integer(IndexText, Index))
      Result.Arguments.push_back(
          {image::Source(find(SourceNames, From) - SourceNames), Index});
  }
  return Result;
}

std::vector<CompiledKernel> llvm::scythe::describeKernels(Module &M) {
  std::vector<CompiledKernel> Kernels;
  for (Function *Kernel : kernelsOf(M))
    Kernels.push_back(describeKernel(*Kernel));
  return Kernels;
}
