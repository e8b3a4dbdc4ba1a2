//===- CallHelpers.cpp - Functions that stand in for calls ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CallHelpers.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;

/// In the order of HelperKind.
static constexpr StringLiteral HelperNames[] = {"__scythe_dispatch",
                                                "__scythe_recursion"};

Function &llvm::scythe::createHelper(HelperKind Kind, FunctionType *Signature,
                                     Function &Like, IRBuilderBase &B) {
  LLVMContext &Context = Like.getContext();
  const StringRef Name = HelperNames[unsigned(Kind)];
  Function *Helper = Function::Create(Signature, GlobalValue::InternalLinkage,
                                      Name, Like.getParent());
  Helper->setCallingConv(Like.getCallingConv());
  Helper->setDoesNotThrow();
  Helper->setConvergent();
  for (const Attribute Setting : Like.getAttributes().getFnAttrs())
    if (Setting.isStringAttribute() &&
        !Setting.getKindAsString().starts_with("scythe"))
      Helper->addFnAttr(Setting);

  B.SetInsertPoint(BasicBlock::Create(Context, "", Helper));
  B.SetCurrentDebugLocation({});
  if (const DISubprogram *Model = Like.getSubprogram()) {
    Helper->setSubprogram(DISubprogram::getDistinct(
        Context, Model->getFile(), Name, "", Model->getFile(), 0,
        DISubroutineType::get(Context, DINode::FlagZero, 0,
                              MDTuple::get(Context, {})),
        0, nullptr, 0, 0, DINode::FlagArtificial,
        DISubprogram::SPFlagDefinition | DISubprogram::SPFlagLocalToUnit,
        Model->getUnit()));
    B.SetCurrentDebugLocation(
        DILocation::get(Context, 0, 0, Helper->getSubprogram()));
  }
  return *Helper;
}

std::optional<HelperKind> llvm::scythe::helperKindOf(const Function &F) {
  for (auto [Index, Name] : enumerate(HelperNames))
    if (F.getName().starts_with(Name))
      return HelperKind(Index);
  return std::nullopt;
}
