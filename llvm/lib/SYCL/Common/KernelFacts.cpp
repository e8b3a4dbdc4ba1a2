//===- KernelFacts.cpp - What passes record on a kernel -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral FaultsName = "scythe.faults",
                               FlagsName = "scythe-flags",
                               LocalBytesName = "scythe-static-local-bytes",
                               SourceName = "scythe-source";
/// In the order of image::Source.
static constexpr StringLiteral SourceNames[] = {
    "param",       "object",       "global-size",  "global-offset",
    "group-count", "group-offset", "local-memory", "fault-record"};

StringRef llvm::scythe::nameOf(image::Source From) {
  return SourceNames[unsigned(From)];
}

void llvm::scythe::setFaults(Function &Kernel, ArrayRef<FaultSite> Faults) {
  LLVMContext &Context = Kernel.getContext();
  auto Number = [&](uint32_t N) {
    return ConstantAsMetadata::get(
        ConstantInt::get(Type::getInt32Ty(Context), N));
  };
  SmallVector<Metadata *> Nodes;
  for (const FaultSite &Site : Faults)
    Nodes.push_back(MDTuple::get(Context, {MDString::get(Context, Site.What),
                                           MDString::get(Context, Site.Trace),
                                           Number(Site.ValueCount),
                                           Number(Site.DebugLevel)}));
  Kernel.setMetadata(FaultsName,
                     Nodes.empty() ? nullptr : MDTuple::get(Context, Nodes));
}

static FaultSite readFault(const MDNode &Node) {
  auto Text = [&](unsigned Index) {
    return cast<MDString>(Node.getOperand(Index))->getString().str();
  };
  auto Number = [&](unsigned Index) -> uint32_t {
    return mdconst::extract<ConstantInt>(Node.getOperand(Index))
        ->getZExtValue();
  };
  return {Text(0), Text(1), Number(2), Number(3)};
}

void llvm::scythe::setFlags(Function &Kernel, uint32_t Flags) {
  Kernel.addFnAttr(FlagsName, utostr(Flags));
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

Function &llvm::scythe::withParameters(Function &Kernel,
                                       ArrayRef<Type *> Types) {
  LLVMContext &Context = Kernel.getContext();
  Function *New = Function::Create(
      FunctionType::get(Type::getVoidTy(Context), Types, false),
      Kernel.getLinkage(), Kernel.getAddressSpace());
  Kernel.getParent()->getFunctionList().insert(Kernel.getIterator(), New);
  New->copyAttributesFrom(&Kernel);
  New->setAttributes(
      AttributeList::get(Context, Kernel.getAttributes().getFnAttrs(), {}, {}));
  New->copyMetadata(&Kernel, 0);
  New->takeName(&Kernel);
  New->splice(New->begin(), &Kernel);
  Kernel.replaceAllUsesWith(New);
  return *New;
}

CompiledKernel llvm::scythe::describeKernel(const Function &Kernel) {
  CompiledKernel Result;
  Result.Key = Kernel.getName();
  Result.Flags = Kernel.getFnAttributeAsParsedInteger(FlagsName);
  Result.StaticLocalBytes =
      Kernel.getFnAttributeAsParsedInteger(LocalBytesName);
  if (const MDNode *Faults = Kernel.getMetadata(FaultsName))
    for (const MDOperand &Site : Faults->operands())
      Result.Faults.push_back(readFault(*cast<MDNode>(Site)));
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
