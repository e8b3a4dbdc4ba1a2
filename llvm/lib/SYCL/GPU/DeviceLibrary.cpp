//===- DeviceLibrary.cpp - A library of device functions ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceLibrary.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::scythe;

bool DeviceLibrary::open(StringRef Purpose) {
  if (Contents)
    return true;
  LLVMContext &Context = Program.getContext();
  if (Path.empty()) {
    Context.emitError("a kernel calls '" + Purpose + "', which needs " +
                      Advice);
    return false;
  }
  SMDiagnostic Problem;
  Contents = getLazyIRFileModule(Path, Problem, Context);
  if (!Contents) {
    Context.emitError("cannot read the device library '" + Path + "' (" +
                      Problem.getMessage() + "); kernels need " + Advice);
    return false;
  }
  // Libraries are built for no chip in particular, and by older compilers.
  Contents->setTargetTriple(Program.getTargetTriple());
  Contents->setDataLayout(Program.getDataLayout());
  for (NamedMDNode &Node : make_early_inc_range(Contents->named_metadata()))
    Contents->eraseNamedMetadata(&Node);
  // Each pow of a double calls this. A call costs more than it does with nvcc,
  // as forceStandardCalls rules out ptxas's cheaper convention.
  if (Function *Power = Contents->getFunction("__internal_accurate_pow"))
    Power->removeFnAttr(Attribute::NoInline);
  return true;
}

Function *DeviceLibrary::declare(StringRef Symbol, StringRef Purpose) {
  if (!open(Purpose))
    return nullptr;
  Function *Definition = Contents->getFunction(Symbol);
  if (!Definition) {
    Program.getContext().emitError("a kernel calls '" + Purpose + "', which '" +
                                   Path + "' lacks; it needs " + Advice);
    return nullptr;
  }
  // The program may have a function of its own by a name that libclc uses.
  Function *Declared = Program.getFunction(Symbol);
  if (Declared && Declared->isDeclaration())
    return Declared;
  if (Declared)
    Declared->setName(Symbol + ".local");
  Declared = Function::Create(Definition->getFunctionType(),
                              GlobalValue::ExternalLinkage, Symbol, Program);
  Declared->setCallingConv(Definition->getCallingConv());
  return Declared;
}

/// ROCm's libraries read constants, and libdevice calls a function.
void DeviceLibrary::applySettings() {
  for (GlobalVariable &Setting : Program.globals())
    if (Setting.isDeclaration() && Setting.getName().starts_with("__oclc_"))
      Setting.setInitializer(ConstantInt::get(
          Setting.getValueType(), Settings.lookup(Setting.getName())));
  Function *Ask = Program.getFunction("__nvvm_reflect");
  if (!Ask)
    return;
  for (User *U : make_early_inc_range(Ask->users())) {
    auto *Call = cast<CallInst>(U);
    StringRef Name = literalOf(Call->getArgOperand(0)).value_or("");
    Call->replaceAllUsesWith(
        ConstantInt::get(Call->getType(), Settings.lookup(Name)));
    Call->eraseFromParent();
  }
}

void DeviceLibrary::link() {
  if (!Contents)
    return;
  Linker::linkModules(Program, std::move(Contents), Linker::LinkOnlyNeeded);
  applySettings();
}
