//===- NativeCPUCompiler.cpp - Code for the host processor ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Kernels are optimised once as scalar code. Their variants then get only the
/// few passes that pay, since each costs the user's compile time.
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

// Nothing here may thread jumps, unswitch loops or move computations into
// branches: values that all work-items share would then look different in each.
static constexpr StringLiteral ScalarPasses =
    "sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(loop-rotate,licm<allowspeculation>),"
    "loop(indvars<no-widen>,loop-deletion,loop-unroll-full),sroa,"
    "gvn<no-pre;no-load-pre>,dse,instcombine<no-verify-fixpoint>,adce,"
    "simplifycfg<switch-range-to-icmp;hoist-common-insts;sink-common-insts>";
static constexpr StringLiteral LoopPasses =
    "sroa,simplifycfg,early-cse,loop-mssa(licm<allowspeculation>),simplifycfg";
/// For scalar code that has no wider variant.
static constexpr StringLiteral InnerLoopPasses =
    "instcombine<no-verify-fixpoint>,loop(indvars,loop-idiom),loop-vectorize,"
    "instcombine<no-verify-fixpoint>,simplifycfg,slp-vectorizer,"
    "loop-mssa(licm<allowspeculation>),instsimplify,simplifycfg";

namespace {

struct RunOnFunctions : PassInfoMixin<RunOnFunctions> {
  ArrayRef<Function *> Functions;
  FunctionPassManager Passes;

  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Outer) {
    FunctionAnalysisManager &Analyses =
        Outer.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
    for (Function *F : Functions) {
      Passes.run(*F, Analyses);
      Analyses.clear(*F, F->getName());
    }
    return PreservedAnalyses::none();
  }
};

struct KernelVariants {
  SmallVector<Variant, 3> Variants;
  unsigned SubGroupSize;
};

class Compiler {
public:
  Compiler(Module &M, const DeviceJob &Job) : M(M), Job(Job), P(M, Job) {}
  Expected<DeviceCode> run();

private:
  void optimize(ArrayRef<Function *> Functions, StringRef Passes);
  void optimizeItemFunctions();
  void addVariants(Function &Item);
  void finishVariants();
  Constant *describe(const KernelVariants &Kernel);
  void emitEntryTable(DeviceCode &Code);

  Module &M;
  const DeviceJob &Job;
  Pipeline P;
  std::vector<KernelVariants> Kernels;
};

} // namespace

void Compiler::optimize(ArrayRef<Function *> Functions, StringRef Passes) {
  if (Job.OptLevel == 0 || Functions.empty())
    return;
  const TargetLibraryInfoImpl Library(M.getTargetTriple());
  P.runPasses(
      [&](PassBuilder &Builder) {
        RunOnFunctions Run;
        Run.Functions = Functions;
        cantFail(Builder.parsePassPipeline(Run.Passes, Passes));
        ModulePassManager All;
        All.addPass(std::move(Run));
        return All;
      },
      {}, &Library);
}

void Compiler::optimizeItemFunctions() {
  SmallVector<Function *> Defined;
  for (Function &F : M)
    if (!F.isDeclaration())
      Defined.push_back(&F);
  optimize(Defined, ScalarPasses);
}

void Compiler::addVariants(Function &Item) {
  narrowAtomicScopes(Item);
  markImplicitLockstep(Item);
  KernelVariants &Kernel = Kernels.emplace_back();
  Kernel.SubGroupSize = subGroupSizeOf(Item);
  // The host's module may have a function of the same name.
  const std::string Name = ("__scythe_cpu." + Item.getName()).str();
  Item.setLinkage(GlobalValue::InternalLinkage);
  Item.setName(Name);

  for (const VariantPlan &Plan : planVariants(Item, Job)) {
    Variant Built{Plan, &Item};
    if (Plan.Needs != InstructionSet::Baseline) {
      ValueToValueMapTy Copies;
      Built.Entry = CloneFunction(&Item, Copies);
      Built.Entry->setName(
          Name + (Plan.Needs == InstructionSet::AVX2 ? ".avx2" : ".avx512"));
      setInstructionSet(*Built.Entry, Plan.Needs, Job);
    }
    lowerSingleThreadAtomics(*Built.Entry);
    buildWorkItemLoops(Built);
    Kernel.Variants.push_back(Built);
  }
}

void Compiler::finishVariants() {
  SmallVector<Function *> All, OnlyScalar;
  for (const KernelVariants &Kernel : Kernels) {
    for (const Variant &Built : Kernel.Variants)
      All.push_back(Built.Entry);
    if (Kernel.Variants.front().Plan.Width == 1 && Job.HostSanitizers.empty())
      OnlyScalar.push_back(Kernel.Variants.front().Entry);
  }
  optimize(All, LoopPasses);
  optimize(OnlyScalar, InnerLoopPasses);
}

/// Returns the address of an abi::Kernel.
Constant *Compiler::describe(const KernelVariants &Kernel) {
  IRBuilder<> B(M.getContext());
  auto Define = [&](Constant *Contents) {
    return new GlobalVariable(M, Contents->getType(), /*isConstant=*/true,
                              GlobalValue::PrivateLinkage, Contents,
                              "scythe.cpu");
  };
  SmallVector<Constant *, 3> Rows;
  for (const Variant &Built : Kernel.Variants)
    Rows.push_back(ConstantStruct::getAnon(
        {Built.Entry, B.getInt64(Built.PrivateBytesPerUnit),
         B.getInt64(Built.AllocationLimit),
         B.getInt32(unsigned(Built.Plan.Needs)), B.getInt32(Built.Plan.Width),
         B.getInt32(Built.Flags)}));
  return Define(ConstantStruct::getAnon({Define(ConstantStruct::getAnon(Rows)),
                                         B.getInt32(Rows.size()),
                                         B.getInt32(Kernel.SubGroupSize)}));
}

void Compiler::emitEntryTable(DeviceCode &Code) {
  SmallVector<Constant *> Slots;
  for (auto [Compiled, Kernel] : zip_equal(Code.Kernels, Kernels)) {
    Compiled.CpuEntry = Slots.size();
    Compiled.CpuBytesPerItem = std::min<uint64_t>(
        Kernel.Variants.back().PrivateBytesPerUnit, UINT32_MAX);
    Slots.push_back(describe(Kernel));
  }
  auto *Table =
      ArrayType::get(PointerType::getUnqual(M.getContext()), Slots.size());
  new GlobalVariable(M, Table, /*isConstant=*/true,
                     GlobalValue::ExternalLinkage,
                     ConstantArray::get(Table, Slots), CpuEntryTableName);
}

Expected<DeviceCode> Compiler::run() {
  prepareKernels(P);
  P.run("lower-faults", [](Module &M) {
    lowerFaults(M, [](IRBuilder<> &B) { B.CreateRetVoid(); });
  });
  P.run("cpu-retarget", [&](Module &M) { retargetToHost(M, Job); });
  P.selectTarget(M.getTargetTriple(), Job.HostCPU, Job.HostFeatures);
  P.run("cpu-item-functions", buildItemFunctions);
  optimizeItemFunctions();

  DeviceCode Code;
  Code.CodeVersion = abi::Version;
  Code.Kernels = describeKernels(M);
  P.run("cpu-variants", [&](Module &M) {
    for (Function *Item : kernelsOf(M))
      addVariants(*Item);
  });
  finishVariants();
  P.run("cpu-entry-table", [&](Module &) { emitEntryTable(Code); });
  P.runPasses("globaldce");

  if (Job.Stage == DeviceStage::OptimizedIR)
    Code.Bytes = P.print();
  else if (Job.Stage != DeviceStage::Image)
    Code.Bytes = P.emit(Job.Stage == DeviceStage::Assembly
                            ? CodeGenFileType::AssemblyFile
                            : CodeGenFileType::ObjectFile);
  if (P.failed())
    return P.takeError();
  return Code;
}

Expected<DeviceCode>
llvm::scythe::compileForNativeCPU(std::unique_ptr<Module> M,
                                  const DeviceJob &Job) {
  Expected<DeviceCode> Code = Compiler(*M, Job).run();
  if (Code && Job.Stage == DeviceStage::Image)
    Code->HostModule = std::move(M);
  return Code;
}
