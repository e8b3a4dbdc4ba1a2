//===- Partition.cpp - Kernels in small modules ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Partition.h"
#include "Passes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include <map>

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

static constexpr size_t MostKernels = 16, MostInstructions = 2000;

KernelGroup::KernelGroup(Function &Kernel) : Kernels{&Kernel} {
  SetVector<Constant *> Pending;
  auto AddOperands = [&](User &U) {
    for (Value *Operand : U.operands())
      if (isa<Constant>(Operand) && !isa<ConstantData>(Operand))
        Pending.insert(cast<Constant>(Operand));
  };
  Pending.insert(&Kernel);
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    Constant *Current = Pending[Next];
    if (auto *Global = dyn_cast<GlobalValue>(Current))
      Reached.insert(Global);
    AddOperands(*Current);
    if (auto *F = dyn_cast<Function>(Current)) {
      for_each(instructions(F), AddOperands);
      Instructions += F->getInstructionCount();
    }
  }
}

void KernelGroup::add(const KernelGroup &Other) {
  Kernels.append(Other.Kernels);
  Reached.insert_range(Other.Reached);
  Instructions += Other.Instructions;
}

StringRef KernelGroup::obstacle() const {
  for (GlobalValue *Global : Reached)
    if (auto *F = dyn_cast<Function>(Global); F && !obstacleIn(*F).empty())
      return obstacleIn(*F);
  return {};
}

/// PoCL gives each work-group its own copy of a local variable only if the name
/// starts with the kernel's, as it would in OpenCL C. Otherwise groups race.
static std::string nameFor(const GlobalVariable &Variable) {
  if (Variable.getAddressSpace() != LocalAddressSpace)
    return "variable";
  SmallVector<const User *> Users(Variable.users());
  while (!Users.empty()) {
    const User *Next = Users.pop_back_val();
    if (const auto *I = dyn_cast<Instruction>(Next))
      return I->getFunction()->getName().str() + ".variable";
    append_range(Users, Next->users());
  }
  return "variable";
}

std::unique_ptr<Module> KernelGroup::extract() const {
  Module &Whole = *Kernels.front()->getParent();
  auto Part = std::make_unique<Module>("", Whole.getContext());
  Part->setDataLayout(Whole.getDataLayout());
  ValueToValueMapTy Copies;
  for (GlobalValue *Global : Reached) {
    if (auto *F = dyn_cast<Function>(Global)) {
      Function *Copy = Function::Create(F->getFunctionType(), F->getLinkage(),
                                        F->getName(), *Part);
      Copy->copyAttributesFrom(F);
      Copies[F] = Copy;
      for (auto [Old, New] : zip(F->args(), Copy->args()))
        Copies[&Old] = &New;
    } else if (auto *Variable = dyn_cast<GlobalVariable>(Global)) {
      auto *Copy = new GlobalVariable(
          *Part, Variable->getValueType(), Variable->isConstant(),
          Variable->getLinkage(), nullptr, nameFor(*Variable), nullptr,
          GlobalValue::NotThreadLocal, Variable->getAddressSpace());
      Copy->setAlignment(Variable->getAlign());
      Copies[Variable] = Copy;
    }
  }
  for (GlobalValue *Global : Reached) {
    if (Global->isDeclaration())
      continue;
    SmallVector<ReturnInst *> Returns;
    if (auto *F = dyn_cast<Function>(Global))
      CloneFunctionInto(cast<Function>(Copies[F]), F, Copies,
                        CloneFunctionChangeType::ClonedModule, Returns);
    else if (auto *Variable = dyn_cast<GlobalVariable>(Global))
      cast<GlobalVariable>(Copies[Variable])
          ->setInitializer(MapValue(Variable->getInitializer(), Copies));
  }
  return Part;
}

static bool isWritable(const GlobalValue *Global) {
  const auto *Variable = dyn_cast<GlobalVariable>(Global);
  return Variable && !Variable->isConstant() &&
         Variable->getAddressSpace() != LocalAddressSpace;
}

std::vector<KernelGroup> spirv::groupKernels(ArrayRef<Function *> Kernels) {
  std::vector<KernelGroup> Groups;
  KernelGroup Sharing;
  // By flags and sub-group size, the group that is being filled.
  std::map<std::pair<uint32_t, uint32_t>, size_t> Open;
  for (Function *Kernel : Kernels) {
    KernelGroup Alone(*Kernel);
    if (any_of(Alone.Reached, isWritable)) {
      Sharing.add(Alone);
      continue;
    }
    auto [Entry, IsNew] = Open.insert(
        {{describeKernel(*Kernel).Flags,
          cantFail(KernelInfo::readFrom(*Kernel)).RequiredSubGroupSize},
         0});
    size_t &Index = Entry->second;
    if (IsNew || Groups[Index].Kernels.size() == MostKernels ||
        Groups[Index].Instructions + Alone.Instructions > MostInstructions) {
      Index = Groups.size();
      Groups.emplace_back();
    }
    Groups[Index].add(Alone);
  }
  if (!Sharing.Kernels.empty())
    Groups.push_back(std::move(Sharing));
  return Groups;
}
