//===- NativeCPUCompiler.cpp - Code for the host processor ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Kernels are optimised once as scalar code. Their variants then get only the
/// few passes that pay, since each costs the user's compile time.
//===----------------------------------------------------------------------===//

#include "../Common/BackEndPassGate.h"
#include "../Common/ImplicitLockstep.h"
#include "../NamedPasses.h"
#include "NativeCPU.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/Transforms/Scalar/IndVarSimplify.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

// Nothing here may thread jumps, unswitch loops or move computations into
// branches: values that all work-items share would then look different in each.
static constexpr StringLiteral FirstPasses = "sroa,early-cse<memssa>";
static constexpr StringLiteral ScalarPasses =
    "simplifycfg,instcombine<no-verify-fixpoint>,"
    "loop-mssa(loop-rotate,licm<allowspeculation>),"
    "loop(narrow-indvars,loop-deletion,loop-unroll-full),sroa,"
    "gvn<no-pre;no-load-pre>,dse,instcombine<no-verify-fixpoint>,adce,"
    "simplifycfg<switch-range-to-icmp;hoist-common-insts>";
/// Merging common values must wait, or more of them would cross barriers.
static constexpr StringLiteral WidePasses = "instsimplify,adce";
static constexpr StringLiteral LoopPasses =
    "mem2reg,simplifycfg<no-speculate-blocks>,early-cse<memssa>,loop-mssa(licm<"
    "allowspeculation>),instsimplify";
/// For scalar code that has no wider variant.
static constexpr StringLiteral InnerLoopPasses =
    "instcombine<no-verify-fixpoint>,loop(indvars,loop-idiom),loop-vectorize,"
    "instcombine<no-verify-fixpoint>,simplifycfg,slp-vectorizer,"
    "loop-mssa(licm<allowspeculation>),instsimplify,simplifycfg";

/// Past this, LLVM's loop vectoriser takes quadratic time.
static constexpr unsigned MaxBlocksForInnerLoops = 500;

/// On such a function most of LLVM's passes take quadratic time, so it is not
/// optimised further than the inliner has left it.
static bool isHuge(const Function &F) { return F.size() > 5000; }

static void spareBackEnd(Function &F) {
  F.removeFnAttrs(AttributeMask()
                      .addAttribute(Attribute::AlwaysInline)
                      .addAttribute(Attribute::MinSize)
                      .addAttribute(Attribute::OptimizeForSize));
  F.addFnAttr(Attribute::NoInline);
  F.addFnAttr(Attribute::OptimizeNone);
  // The back end estimates missing weights even under optnone, in quadratic
  // time.
  for (BasicBlock &Block : F)
    if (const unsigned Ways = succ_size(&Block); Ways > 1)
      setBranchWeights(*Block.getTerminator(), SmallVector<uint32_t>(Ways, 1),
                       /*IsExpected=*/false);
}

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

class Compiler {
public:
  Compiler(Module &M, const DeviceJob &Job) : M(M), Job(Job), P(M, Job) {}
  Expected<DeviceCode> run(RemarkList &Remarks);
  /// Instead of run(). It keeps the source lines, which could sway a pass, so
  /// the module should be a copy.
  void findSlowSteps(RemarkList &Remarks);

private:
  void lowerKernels();
  void transform(ArrayRef<Function *> Functions, StringRef Passes, Need Kind);
  void optimize(ArrayRef<Function *> Functions, StringRef Passes) {
    if (Job.OptLevel > 0)
      transform(
          filter_to_vector(Functions, [](Function *F) { return !isHuge(*F); }),
          Passes, Need::Optional);
  }
  bool keepInLockstep(Function &Item);
  void keepInLockstepUnoptimized(Function &Item);
  void optimizeItemFunctions();
  const MCSubtargetInfo &host() const {
    return *P.targetMachine()->getMCSubtargetInfo();
  }
  void addWideVariants(KernelVariants &Kernel, Function &Item);
  void addVariants(Function &Item);
  SmallVector<Function *>
  entries(function_ref<bool(const KernelVariants &, const Variant &)> Wanted);
  void finishVariants();
  Constant *describe(const KernelVariants &Kernel);
  void emitEntryTable(DeviceCode &Code);

  Module &M;
  const DeviceJob &Job;
  Pipeline P;
  std::vector<KernelVariants> Kernels;
  StackUsage Stacks;
};

} // namespace

/// A counter that differs between lanes takes twice the registers if widened.
static bool addNarrowIndVars(StringRef Name, LoopPassManager &Passes,
                             ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "narrow-indvars")
    return false;
  Passes.addPass(IndVarSimplifyPass(/*WidenIndVars=*/false));
  return true;
}

static bool addPrefetchRows(StringRef Name, FunctionPassManager &Passes,
                            ArrayRef<PassBuilder::PipelineElement>) {
  if (Name != "prefetch-rows")
    return false;
  Passes.addPass(PrefetchRowsPass());
  return true;
}

void Compiler::transform(ArrayRef<Function *> Functions, StringRef Passes,
                         Need Kind) {
  if (Functions.empty())
    return;
  const TargetLibraryInfoImpl Library(M.getTargetTriple());
  P.runPasses(
      [&](PassBuilder &Builder) {
        RunOnFunctions Run;
        Run.Functions = Functions;
        Builder.registerPipelineParsingCallback(addNarrowIndVars);
        Builder.registerPipelineParsingCallback(addPrefetchRows);
        if (Error Failure = Builder.parsePassPipeline(Run.Passes, Passes))
          P.fail(toString(std::move(Failure)));
        ModulePassManager All;
        All.addPass(std::move(Run));
        return All;
      },
      Kind, &Library);
}

/// Returns whether \p Item counts on lockstep.
bool Compiler::keepInLockstep(Function &Item) {
  for (bool Inlined = true; std::exchange(Inlined, false);) {
    P.run("inline-users-of-local-memory", Item, [&](Function &) {
      Inlined = inlineUsersOfLocalMemory(Item, isLocalParameter);
    });
    if (Inlined)
      transform(&Item, FirstPasses, Need::Required);
  }
  bool Marked = false;
  P.run(passes::CPUImplicitLockstep.Name, Item, [&](Function &) {
    Marked = markImplicitLockstep(Item, isLocalParameter);
  });
  return Marked;
}

/// Only tidied code shows where pointers lead. It is harder to debug, so it
/// replaces the kernel only if that counts on lockstep.
void Compiler::keepInLockstepUnoptimized(Function &Item) {
  ValueToValueMapTy Copies;
  Function *Tidied = CloneFunction(&Item, Copies);
  transform(Tidied, FirstPasses, Need::Required);
  if (!keepInLockstep(*Tidied))
    return Tidied->eraseFromParent();
  Tidied->takeName(&Item);
  Item.eraseFromParent();
}

void Compiler::optimizeItemFunctions() {
  auto Definitions = [&] {
    return filter_to_vector(make_pointer_range(M),
                            [](Function *F) { return !F->isDeclaration(); });
  };
  optimize(Definitions(), FirstPasses);
  // Later passes would take a store that only a neighbour reads for dead.
  for (Function *Item : kernelsOf(M)) {
    if (Item->getArg(LocalParameter)->use_empty())
      continue;
    if (Job.OptLevel > 0)
      keepInLockstep(*Item);
    else
      keepInLockstepUnoptimized(*Item);
  }
  optimize(Definitions(), ScalarPasses);
}

static Function *copyOf(Function &Item, InstructionSet Set) {
  ValueToValueMapTy Copies;
  Function *Copy = CloneFunction(&Item, Copies);
  Copy->setName(Item.getName() +
                (Set == InstructionSet::AVX2 ? ".avx2" : ".avx512"));
  return Copy;
}

void Compiler::addWideVariants(KernelVariants &Kernel, Function &Item) {
  for (const VariantPlan &Plan : planVariants(Item, host(), Kernel.Obstacle)) {
    if (Plan.IsForMasks && !Kernel.Variants.back().GainsFromMasks)
      continue;
    Variant Built{Plan, copyOf(Item, Plan.Needs)};
    if (Plan.Flags & abi::Flattened)
      flattenLocalIds(*Built.Entry);
    // For a processor with masks, LLVM would merge accesses across gaps.
    setInstructionSet(*Built.Entry, InstructionSet::Baseline, DeviceJob());
    P.run(passes::CPUSpreadPrivate.Name, *Built.Entry,
          [&](Function &F) { spreadPrivateMemory(F, Plan.Width); });
    P.run(passes::SeparateStrides.Name, *Built.Entry, separateStrides);
    if (!hasBlockOfManyAccesses(*Built.Entry))
      optimize(Built.Entry, "load-store-vectorizer");
    transform(Built.Entry, CanonicalControlFlow, Need::Required);
    std::optional<StringRef> Refusal = "the pass was skipped";
    P.run(
        passes::CPUWiden.Name, *Built.Entry,
        [&](Function &) { Refusal = widenItemFunction(Built); },
        Need::Optional);
    if (Refusal) {
      if (Kernel.Variants.empty() ||
          Kernel.Variants.back().Plan.Needs != Plan.Needs)
        Kernel.Obstacle = *Refusal;
      Built.Entry->eraseFromParent();
      return;
    }
    setInstructionSet(*Built.Entry, Plan.Needs, Job);
    Kernel.Variants.push_back(Built);
  }
}

void Compiler::addVariants(Function &Item) {
  P.run(passes::CPUGroupAtomics.Name, Item, narrowAtomicScopes);
  // Pointers that an unrolled loop took from an array show only now.
  if (Job.OptLevel > 0 && !Item.getArg(LocalParameter)->use_empty())
    keepInLockstep(Item);
  KernelVariants &Kernel = Kernels.emplace_back();
  Kernel.SubGroupSize = subGroupSizeOf(Item);
  // The host's module may have a function of the same name.
  Item.setName("__scythe_cpu." + Item.getName());
  Item.setLinkage(GlobalValue::InternalLinkage);

  if (Job.OptLevel == 0) {
    Kernel.Obstacle = "optimisation is off";
  } else if (!Job.HostSanitizers.empty()) {
    Kernel.Obstacle = "a sanitizer is on";
  } else {
    addWideVariants(Kernel, Item);
    if (Kernel.Variants.empty() && gainsFromAVX2(Item, host())) {
      const VariantPlan Plan{InstructionSet::AVX2};
      Kernel.Variants.push_back({Plan, copyOf(Item, Plan.Needs)});
      setInstructionSet(*Kernel.Variants.back().Entry, Plan.Needs, Job);
    }
  }
  Kernel.Variants.push_back({VariantPlan(), &Item});
}

SmallVector<Function *> Compiler::entries(
    function_ref<bool(const KernelVariants &, const Variant &)> Wanted) {
  SmallVector<Function *> Found;
  for (const KernelVariants &Kernel : Kernels)
    for (const Variant &Built : Kernel.Variants)
      if (!Wanted || Wanted(Kernel, Built))
        Found.push_back(Built.Entry);
  return Found;
}

void Compiler::finishVariants() {
  auto IsWide = [](auto &, const Variant &Built) {
    return Built.Plan.Width > 1;
  };
  optimize(entries(IsWide), WidePasses);
  P.run(passes::CPUWorkItemLoops.Name, [&](Module &) {
    for (KernelVariants &Kernel : Kernels)
      for (Variant &Built : Kernel.Variants) {
        lowerSingleThreadAtomics(*Built.Entry);
        buildWorkItemLoops(Built);
      }
  });
  optimize(entries(nullptr), LoopPasses);
  optimize(entries(IsWide), "prefetch-rows");
  if (Job.HostSanitizers.empty())
    optimize(entries([](const KernelVariants &Kernel, const Variant &Built) {
               return Built.Plan.Width == 1 &&
                      &Built == Kernel.Variants.begin() &&
                      Built.Entry->size() <= MaxBlocksForInnerLoops;
             }),
             InnerLoopPasses);
  P.run(passes::CPUGuardNarrowProducts);
  for (Function &F : M)
    if (isHuge(F))
      spareBackEnd(F);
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
         B.getInt64(Stacks.bytesOf(*Built.Entry)),
         B.getInt32(unsigned(Built.Plan.Needs)), B.getInt32(Built.Plan.Width),
         B.getInt32(Built.Plan.Flags | Built.Flags)}));
  return Define(ConstantStruct::getAnon({Define(ConstantStruct::getAnon(Rows)),
                                         B.getInt32(Rows.size()),
                                         B.getInt32(Kernel.SubGroupSize)}));
}

void Compiler::emitEntryTable(DeviceCode &Code) {
  SmallVector<Constant *> Slots;
  for (auto [Compiled, Kernel] : zip_equal(Code.Kernels, Kernels)) {
    Compiled.CpuEntry = Slots.size();
    Compiled.PrivateBytesPerItem = std::min<uint64_t>(
        Kernel.Variants.back().PrivateBytesPerUnit, UINT32_MAX);
    Slots.push_back(describe(Kernel));
  }
  auto *Table =
      ArrayType::get(PointerType::getUnqual(M.getContext()), Slots.size());
  new GlobalVariable(M, Table, /*isConstant=*/true,
                     GlobalValue::ExternalLinkage,
                     ConstantArray::get(Table, Slots), CpuEntryTableName);
}

void Compiler::lowerKernels() {
  prepareKernels(P);
  P.run(passes::LowerFaults);
  P.run(passes::LowerGroupsOfOne);
  P.run(passes::CPURetarget);
  P.selectTarget(M.getTargetTriple(), Job.HostCPU, Job.HostFeatures);
  P.run(passes::CPUItemFunctions);
}

void Compiler::findSlowSteps(RemarkList &Remarks) {
  lowerKernels();
  if (P.failed())
    return;
  optimizeItemFunctions();
  for (Function *Item : kernelsOf(M)) {
    addVariants(*Item);
    remarkOnSlowSteps(Remarks, Kernels.back());
  }
}

Expected<DeviceCode> Compiler::run(RemarkList &Remarks) {
  lowerKernels();
  if (P.failed())
    return P.takeError();
  // No later step can refuse a kernel.
  P.dropUnwantedLines();
  optimizeItemFunctions();

  DeviceCode Code;
  Code.CodeVersion = abi::Version;
  Code.Kernels = describeKernels(M);
  Code.Faults = std::move(P.Faults);
  Code.IR = std::move(P.IR);
  Code.DeviceGlobals = std::move(P.DeviceGlobals);
  for (Function *Item : kernelsOf(M)) {
    addVariants(*Item);
    remarkOnWidths(Remarks, Kernels.back());
  }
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
  RemarkList Remarks(M->getContext());
  const std::unique_ptr<Module> Copy =
      Remarks.wants(KernelRemark::Missed) ? CloneModule(*M) : nullptr;
  Expected<DeviceCode> Code = Compiler(*M, Job).run(Remarks);
  if (Code && Copy)
    Compiler(*Copy, Job).findSlowSteps(Remarks);
  if (Code)
    Remarks.emit();
  if (Code && Job.Stage == DeviceStage::Image)
    Code->HostModule = std::move(M);
  return Code;
}
