//===- GPUTarget.cpp - The pipeline for a GPU -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUTarget.h"
#include "../Common/RunGuarded.h"
#include "../NamedPasses.h"
#include "DeviceLibrary.h"
#include "GPUPasses.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace llvm::scythe;

static cl::opt<bool> FindInvariantLoads(
    "scythe-invariant-loads", cl::init(true),
    cl::desc("Use non-coherent loads for what a GPU kernel does not write"));

static cl::opt<bool>
    ExpandSmallCopies("scythe-expand-small-copies", cl::init(true),
                      cl::desc("Copy small structs through a GPU's registers"));

/// DPC++'s users ask with -Xclang -fdenormal-fp-math-f32, which marks
/// functions.
bool GPUTarget::flushesDenormals() const {
  auto Flushes = [](const Function *Kernel) {
    return Kernel->getDenormalMode(APFloat::IEEEsingle()) ==
           DenormalMode::getPreserveSign();
  };
  const auto Kernels = kernelsOf(P.module());
  return P.job().FlushDenormals ||
         (!Kernels.empty() && all_of(Kernels, Flushes));
}

/// Makes every definition, those from libraries too, part of one program for
/// the chosen chip. LLVM's InternalizePass would keep comdats.
void GPUTarget::adoptDefinitions(Module &M) const {
  const bool Flushes = flushesDenormals();
  removeFromUsedLists(M, [](Constant *) { return true; });
  for (GlobalObject &Object : M.global_objects()) {
    auto *F = dyn_cast<Function>(&Object);
    if (Object.isDeclaration() || Object.hasAppendingLinkage())
      continue;
    Object.setComdat(nullptr);
    auto *Variable = dyn_cast<GlobalVariable>(&Object);
    if (F ? !isKernel(*F) : !Variable->isExternallyInitialized())
      Object.setLinkage(GlobalValue::InternalLinkage);
    if (!F)
      continue;
    // Without a feature list of its own, a function gets the machine's.
    for (StringRef Name : {"target-features", "tune-cpu", "frame-pointer"})
      F->removeFnAttr(Name);
    F->addFnAttr("target-cpu", P.targetMachine()->getTargetCPU());
    if (Flushes)
      F->addFnAttr("denormal-fp-math-f32",
                   DenormalMode::getPreserveSign().str());
  }
}

void GPUTarget::buildKernels() {
  prepareKernels(P);
  P.run(passes::AllocateStaticLocalMemory);
  P.run(passes::LowerFaults.Name, [&](Module &M) {
    lowerFaults(M, [&](IRBuilder<> &B) { endWorkItem(B); });
  });
  P.run(passes::BuildEntryPoints.Name, [&](Module &M) {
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
    const LaunchFacts *Known = P.job().SpecializeFor;
    lowerWorkItems(
        M, *this,
        P.job().IdsFitInInt ||
            (Known && idsFitInInt(*kernelsOf(M).front(), Known->Facts)),
        KeepRangeIds);
  });
}

void GPUTarget::linkMath() {
  P.run("lower-math", [&](Module &M) {
    if (lowerMath(M, mathLibrary()))
      mathLibrary().link();
    adoptDefinitions(M);
  });
}

void GPUTarget::markInvariantLoads() {
  if (FindInvariantLoads)
    P.run(passes::MarkInvariantLoads, Need::Optional);
}

void GPUTarget::applyLaunchFacts() {
  if (const LaunchFacts *Known = P.job().SpecializeFor;
      Known && !Known->Facts.empty())
    P.run("apply-launch-facts", [&](Module &M) {
      scythe::applyLaunchFacts(*kernelsOf(M).front(), Known->Facts);
    });
}

/// As with the vendors' compilers, there is only one level.
void GPUTarget::simplify() {
  P.runPasses(
      [](PassBuilder &Builder) {
        ModulePassManager Passes;
        Builder.invokePipelineStartEPCallbacks(Passes, OptimizationLevel::O3);
        Passes.addPass(Builder.buildModuleSimplificationPipeline(
            OptimizationLevel::O3, ThinOrFullLTOPhase::None));
        return Passes;
      },
      Need::Optional);
  P.runPasses("function(infer-address-spaces)", Need::Optional);
  linkMath(); // For what the optimiser has introduced.
  markInvariantLoads();
}

void GPUTarget::optimizeEarly() {
  if (P.job().OptLevel == 0)
    return linkMath();
  // While math is still a set of intrinsics, LLVM can fold it.
  P.runPasses("function(infer-address-spaces,early-cse<memssa>,"
              "instcombine<no-verify-fixpoint>,loop-mssa(licm))",
              Need::Optional);
  if (ExpandSmallCopies)
    P.run(passes::ExpandSmallCopies, Need::Optional);
  P.run(passes::AlignLocalRows, Need::Optional);
  linkMath();
  simplify();
}

void GPUTarget::optimizeLate() {
  const bool Optimize = P.job().OptLevel > 0;
  if (Optimize) {
    P.runPasses(
        [](PassBuilder &Builder) {
          Builder.registerVectorizerStartEPCallback(
              [](FunctionPassManager &Passes, OptimizationLevel) {
                Passes.addPass(SuggestUnrollingPass());
              });
          return Builder.buildModuleOptimizationPipeline(
              OptimizationLevel::O3, ThinOrFullLTOPhase::None);
        },
        Need::Optional);
    P.runPasses("function(infer-address-spaces)", Need::Optional);
    P.run("keep-pairs", keepPairs, Need::Optional);
    // The optimiser has joined stores again, and may know more of alignment.
    if (ExpandSmallCopies)
      P.run(passes::ExpandSmallCopies, Need::Optional);
    linkMath(); // For what the optimiser has introduced.
  }
  P.runPasses("always-inline,function(instsimplify,simplifycfg),globaldce");
  P.run(passes::CoverRanges);
  lowerQueries(/*KeepRangeIds=*/false);
  applyLaunchFacts();
  if (Optimize)
    P.runPasses("function(instcombine<no-verify-fixpoint>,early-cse<memssa>,"
                "simplifycfg)",
                Need::Optional);
}

void GPUTarget::buildAndSimplify() {
  buildKernels();
  optimizeEarly();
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
  buildAndSimplify();
  optimizeLate();
  P.run(passes::FinishEntryPoints.Name, [&](Module &M) {
    finishEntryPoints(M, P.job().DropDeadParams);
    rejectUndefinedFunctions(M);
  });
  lowerLate();
  P.run(passes::SeparateStrides);
  if (P.failed())
    return P.takeError();

  DeviceCode Code;
  Code.DefaultArch = Arch;
  Code.ArgumentLimit = convention().MaxBytes;
  Code.Faults = std::move(P.Faults);
  Code.IR = std::move(P.IR);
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
