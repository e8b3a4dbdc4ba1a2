//===- RetargetToHost.cpp - From spirv64 to x86-64 ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The back end would take the address spaces as they are, but casts between
/// them hinder the optimiser, and the sanitizers check only address space 0.
//===----------------------------------------------------------------------===//

#include "LLVMVersions.h"
#include "NativeCPU.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/VectorLibrary.h"
#include "llvm/Transforms/Utils/ValueMapper.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

class AddressSpaceEraser final : ValueMapTypeRemapper, ValueMaterializer {
public:
  void run(Module &M);

private:
  Type *remapType(Type *Old) override;
  Type *rebuildType(Type *Old);
  Value *materialize(Value *Old) override {
    auto *Cast = dyn_cast<AddrSpaceCastOperator>(Old);
    return Cast && isa<Constant>(Old) ? map(Cast->getPointerOperand())
                                      : nullptr;
  }
  Constant *map(Value *Old) {
    return cast<Constant>(MapValue(Old, Values, Flags, this, this));
  }
  GlobalObject *replace(GlobalVariable &Old);
  GlobalObject *replace(Function &Old);

  static inline const RemapFlags Flags =
      RF_IgnoreMissingLocals | RF_NoModuleLevelChanges;
  DenseMap<Type *, Type *> Types;
  ValueToValueMapTy Values;
};

} // namespace

Type *AddressSpaceEraser::remapType(Type *Old) {
  if (Type *Known = Types.lookup(Old))
    return Known;
  Type *New = rebuildType(Old);
  return Types[Old] = New;
}

Type *AddressSpaceEraser::rebuildType(Type *Old) {
  if (Old->isPointerTy())
    return PointerType::getUnqual(Old->getContext());
  SmallVector<Type *, 8> Parts;
  for (Type *Part : Old->subtypes())
    Parts.push_back(remapType(Part));
  if (Old->subtypes() == ArrayRef(Parts))
    return Old;
  if (auto *Struct = dyn_cast<StructType>(Old))
    return StructType::get(Old->getContext(), Parts, Struct->isPacked());
  if (auto *Signature = dyn_cast<FunctionType>(Old))
    return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                             Signature->isVarArg());
  return Old->isArrayTy() ? ArrayType::get(Parts[0], Old->getArrayNumElements())
                          : Old->getWithNewType(Parts[0]);
}

GlobalObject *AddressSpaceEraser::replace(GlobalVariable &Old) {
  auto *New = new GlobalVariable(
      *Old.getParent(), remapType(Old.getValueType()), Old.isConstant(),
      Old.getLinkage(), nullptr, "", nullptr, GlobalValue::NotThreadLocal, 0);
  New->copyAttributesFrom(&Old);
  // The host's module may have a variable of the same name.
  if (!Old.isDeclaration() && !Old.hasLocalLinkage())
    New->setLinkage(GlobalValue::InternalLinkage);
  return New;
}

GlobalObject *AddressSpaceEraser::replace(Function &Old) {
  Function *New =
      Function::Create(cast<FunctionType>(remapType(Old.getFunctionType())),
                       Old.getLinkage(), 0, "", Old.getParent());
  New->copyAttributesFrom(&Old);
  AttributeList Attributes = Old.getAttributes();
  for (unsigned Index : Attributes.indexes())
    for (Attribute Typed : Attributes.getAttributes(Index))
      if (Typed.isTypeAttribute())
        Attributes = Attributes.replaceAttributeTypeAtIndex(
            Old.getContext(), Index, Typed.getKindAsEnum(),
            remapType(Typed.getValueAsType()));
  New->setAttributes(Attributes);
  New->splice(New->begin(), &Old);
  for (auto [From, To] : zip(Old.args(), New->args())) {
    To.takeName(&From);
    Values[&From] = &To;
  }
  return New;
}

void AddressSpaceEraser::run(Module &M) {
  SmallVector<GlobalObject *> Originals(make_pointer_range(M.global_objects()));
  for (GlobalObject *Old : Originals) {
    GlobalObject *New = isa<Function>(Old)
                            ? replace(*cast<Function>(Old))
                            : replace(*cast<GlobalVariable>(Old));
    // Unlike takeName, setName notices an intrinsic.
    const std::string Name = Old->getName().str();
    Old->setName("");
    New->setName(Name);
    New->copyMetadata(Old, 0);
    Values[Old] = New;
  }
  for (GlobalObject *Old : Originals) {
    if (auto *F = dyn_cast<Function>(map(Old)))
      RemapFunction(*F, Values, Flags, this, this);
    else if (!Old->isDeclaration())
      cast<GlobalVariable>(map(Old))->setInitializer(map(Old->getOperand(0)));
  }
  Values.clear();
  for (GlobalObject *Old : Originals)
    if (auto *Variable = dyn_cast<GlobalVariable>(Old))
      Variable->dropAllReferences();
  for (GlobalObject *Old : Originals) {
    Old->removeDeadConstantUsers();
    Old->eraseFromParent();
  }
}

/// Debuggers for the host cannot read through another address space. LLVM's
/// extractAddressClass garbles an expression that goes on after naming one.
static DIExpression *withoutAddressSpace(DIExpression &Location) {
  ArrayRef<uint64_t> Steps = Location.getElements();
  if (Steps.size() >= 4 && Steps[0] == dwarf::DW_OP_constu &&
      Steps[2] == dwarf::DW_OP_swap && Steps[3] == dwarf::DW_OP_xderef)
    Steps = Steps.drop_front(4);
  return DIExpression::get(Location.getContext(), Steps);
}

static void adaptBody(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    for (DbgVariableRecord &Record : filterDbgVars(I.getDbgRecordRange()))
      Record.setExpression(withoutAddressSpace(*Record.getExpression()));
    if (auto *Call = dyn_cast<CallInst>(&I))
      Call->setCallingConv(CallingConv::C);
    if (isa<AddrSpaceCastInst>(I)) {
      I.replaceAllUsesWith(I.getOperand(0));
      I.eraseFromParent();
    }
  }
}

/// Drops what would clash with the host's module or mean nothing there.
static void dropDeviceAnnotations(Module &M) {
  for (GlobalVariable &Variable : make_early_inc_range(M.globals()))
    if (Variable.hasAppendingLinkage())
      Variable.eraseFromParent();
  SmallVector<Module::ModuleFlagEntry> Flags;
  M.getModuleFlagsMetadata(Flags);
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    if (Node.getName() != "llvm.dbg.cu")
      M.eraseNamedMetadata(&Node);
  for (const Module::ModuleFlagEntry &Flag : Flags)
    if (Flag.Key->getString() == "Debug Info Version" ||
        Flag.Key->getString() == BasicLibmvecFlag)
      M.addModuleFlag(Flag.Behavior, Flag.Key->getString(), Flag.Val);
}

void cpu::setInstructionSet(Function &F, InstructionSet Set,
                            const DeviceJob &Job) {
  auto Select = [&](StringRef CPU, StringRef Features) {
    F.addFnAttr("target-cpu", CPU);
    F.addFnAttr("target-features", Features);
  };
  switch (Set) {
  case InstructionSet::Baseline:
    return Select(Job.HostCPU, Job.HostFeatures);
  case InstructionSet::AVX2:
    // Without this, each lane of a gather would get a branch of its own.
    return Select("x86-64-v3", "+fast-gather");
  case InstructionSet::AVX512:
    F.addFnAttr("min-legal-vector-width", "512");
    return Select("x86-64-v4", "");
  }
}

void cpu::retargetToHost(Module &M, const DeviceJob &Job) {
  const Triple Host("x86_64-pc-linux-gnu");
  dropDeviceAnnotations(M);
  AddressSpaceEraser().run(M);
  M.getComdatSymbolTable().clear();
  M.setTargetTriple(Host);
  M.setDataLayout(compat::dataLayoutOfX86(Host));

  for (Function &F : make_early_inc_range(M)) {
    F.setCallingConv(CallingConv::C);
    if (std::optional<Function *> Renamed =
            Intrinsic::remangleIntrinsicFunction(&F)) {
      F.replaceAllUsesWith(*Renamed);
      F.eraseFromParent();
    } else if (F.isDeclaration()) {
      F.setDSOLocal(false);
      F.setAttributes(F.getAttributes().removeFnAttribute(F.getContext(),
                                                          "target-features"));
    } else {
      adaptBody(F);
      setInstructionSet(F, InstructionSet::Baseline, Job);
      F.setUWTableKind(UWTableKind::Default);
      for (Attribute::AttrKind Sanitizer : Job.HostSanitizers)
        F.addFnAttr(Sanitizer);
      if (Job.OptLevel > 0 && Job.HostSanitizers.empty())
        F.removeFnAttr("frame-pointer");
    }
  }
}
