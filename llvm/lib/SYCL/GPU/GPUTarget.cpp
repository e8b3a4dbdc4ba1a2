//===- GPUTarget.cpp - The pipeline for a GPU -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUTarget.h"
#include "../Common/RunGuarded.h"
#include "DeviceLibrary.h"
#include "GPUPasses.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::scythe;

/// Makes every definition, those from libraries too, part of one program for
/// the chosen chip.
void GPUTarget::adoptDefinitions(Module &M) const {
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalObject &Object : M.global_objects()) {
    auto *F = dyn_cast<Function>(&Object);
    if (Object.isDeclaration())
      continue;
    Object.setComdat(nullptr);
    if (!F || !isKernel(*F))
      Object.setLinkage(GlobalValue::InternalLinkage);
    if (!F)
      continue;
    // Without a feature list of its own, a function gets the machine's.
    for (StringRef Name : {"target-features", "tune-cpu", "frame-pointer"})
      F->removeFnAttr(Name);
    F->addFnAttr("target-cpu", P.targetMachine()->getTargetCPU());
    if (P.job().FlushDenormals)
      F->addFnAttr("denormal-fp-math-f32",
                   DenormalMode::getPreserveSign().str());
  }
}

void GPUTarget::buildKernels() {
  prepareKernels(P);
  P.run("allocate-static-local-memory", allocateStaticLocalMemory);
  P.run("lower-faults", [&](Module &M) {
    lowerFaults(M, [&](IRBuilder<> &B) { endWorkItem(B); });
  });
  P.run("build-entry-points", [&](Module &M) {
    buildEntryPoints(M, convention());
    for (Function *Kernel : kernelsOf(M))
      annotate(*Kernel, cantFail(KernelInfo::readFrom(*Kernel)));
  });
  // Even at -O0: no debugger reads the stack, and a GPU has little of it.
  P.runPasses("function(sroa,instsimplify,simplifycfg)");
  lowerQueries(/*KeepRangeIds=*/true);
  lowerEarly();
}

void GPUTarget::lowerQueries(bool KeepRangeIds) {
  P.run("lower-work-items", [&](Module &M) {
    lowerWorkItems(M, *this, P.job().IdsFitInInt, KeepRangeIds);
  });
}

void GPUTarget::linkMath() {
  P.run("lower-math", [&](Module &M) {
    if (lowerMath(M, mathLibrary()))
      mathLibrary().link();
    adoptDefinitions(M);
  });
}

void GPUTarget::optimize() {
  bool Optimize = P.job().OptLevel > 0;
  // While math is still a set of intrinsics, LLVM can fold it.
  if (Optimize) {
    P.runPasses("function(infer-address-spaces,early-cse<memssa>,"
                "instcombine<no-verify-fixpoint>,loop-mssa(licm))",
                Need::Optional);
    P.run("align-local-rows", alignLocalRows, Need::Optional);
  }
  linkMath();
  if (Optimize) {
    // As with the vendors' compilers, there is only one level.
    P.runPasses(
        [](PassBuilder &Builder) {
          Builder.registerVectorizerStartEPCallback(
              [](FunctionPassManager &Passes, OptimizationLevel) {
                Passes.addPass(SuggestUnrollingPass());
              });
          return Builder.buildPerModuleDefaultPipeline(OptimizationLevel::O3);
        },
        Need::Optional);
    P.runPasses("function(infer-address-spaces)", Need::Optional);
    linkMath(); // For what the optimiser has introduced.
  }
  P.runPasses("always-inline,function(instsimplify,simplifycfg),globaldce");
  P.run("cover-ranges", [&](Module &M) { coverRanges(M, Optimize); });
  lowerQueries(/*KeepRangeIds=*/false);
  if (Optimize)
    P.runPasses("function(instcombine<no-verify-fixpoint>,early-cse<memssa>,"
                "simplifycfg)",
                Need::Optional);
}

static void rejectUndefinedFunctions(Module &M) {
  for (Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && F.getName() != "vprintf")
      for (User *U : F.users())
        if (auto *Call = dyn_cast<Instruction>(U))
          return reportError(*Call, "'" + demangle(F.getName()) +
                                        "' is not available on this GPU");
}

Expected<DeviceCode> GPUTarget::compile() {
  selectMachine();
  P.run("adopt-definitions", [&](Module &M) {
    M.setDataLayout(P.targetMachine()->createDataLayout());
    adoptDefinitions(M);
  });
  if (P.failed())
    return P.takeError();
  buildKernels();
  optimize();
  P.run("finish-entry-points", [&](Module &M) {
    finishEntryPoints(M, P.job().DropDeadParams);
    rejectUndefinedFunctions(M);
  });
  lowerLate();
  P.run("separate-strides", [](Module &M) { for_each(M, separateStrides); });
  if (P.failed())
    return P.takeError();

  DeviceCode Code;
  Code.DefaultArch = Arch;
  Code.ArgumentLimit = convention().MaxBytes;
  Code.Faults = std::move(P.Faults);
  Code.DeviceGlobals = std::move(P.DeviceGlobals);
  Code.Kernels = describeKernels(P.module());
  if (P.job().Stage == DeviceStage::OptimizedIR)
    Code.Bytes = P.print();
  else if (std::optional<std::string> Reason = runGuarded([&] { emit(Code); }))
    P.fail("LLVM cannot generate code for " + Arch + ": " + *Reason);
  if (P.failed())
    return P.takeError();
  return Code;
}
