//===- CompileForSPIRV.cpp - The SPIR-V code generator --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A driver optimises SPIR-V for its device, whatever was done before. So every
/// level gets the same few passes, which shrink the code and find dead
/// parameters.
//===----------------------------------------------------------------------===//

#include "Partition.h"
#include "Passes.h"
#include "Writers.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

/// The least that OpenCL promises, less room for the hidden arguments.
static EntryConvention convention() {
  // Two sizes in each dimension, local memory and the fault record.
  constexpr uint32_t MostHidden = 8;
  EntryConvention Result;
  Result.MaxBytes = 1024 - MostHidden * sizeof(uint64_t);
  Result.MaxCount = 128 - MostHidden;
  return Result;
}

/// Loops over the dimensions of an id or a range keep it on the stack, and hide
/// which parameters are read. Longer ones are the driver's to unroll.
static void unrollShortLoops(Pipeline &P) {
  for (Function &F : P.module())
    for (BasicBlock &Block : F)
      Block.getTerminator()->setMetadata(LLVMContext::MD_loop, nullptr);
  P.runPasses("function(loop(loop-unroll-full),sroa)");
}

static void simplify(Pipeline &P) {
  P.runPasses("function(sroa,lower-expect,lower-constant-intrinsics,"
              "early-cse<memssa>,simplifycfg),globaldce");
  P.runPasses([](PassBuilder &) {
    ModulePassManager Passes;
    Passes.addPass(createModuleToFunctionPassAdaptor(
        InferAddressSpacesPass(GenericAddressSpace)));
    return Passes;
  });
  P.runPasses("function(sroa,early-cse,adce,simplifycfg)");
}

static void legalize(Pipeline &P) {
  P.run("spirv-lower-printf", lowerPrintf);
  P.runPasses("globaldce");
  P.run("spirv-flatten-variables", flattenVariables);
  P.run("spirv-lower-atomics", lowerAtomics);
  // Once for the functions that return two values, once for those on vectors.
  P.run("spirv-lower-math", lowerMath);
  P.run("spirv-expand-operations", expandOperations);
  P.run("spirv-split-composites", splitComposites);
  P.run("spirv-lower-math", lowerMath);
  P.run("spirv-emulate-half", emulateHalf);
  P.runPasses("function(lower-switch,fix-irreducible)");
  P.run("spirv-split-integers", splitIntegers);
}

static void prepare(Pipeline &P) {
  prepareKernels(P);
  P.run("allocate-static-local-memory", allocateStaticLocalMemory);
  unrollShortLoops(P);
  P.run("build-entry-points",
        [](Module &M) { buildEntryPoints(M, convention()); });
  P.run("spirv-legalize-signatures", legalizeSignatures);
  P.run("spirv-lower-local-memory", lowerLocalMemory);
  simplify(P);
  P.run("spirv-keep-groups-together", keepGroupsTogether);
  legalize(P);
  P.run("spirv-lower-work-items", lowerWorkItems);
  P.runPasses("function(early-cse,dce)");
  P.run("finish-entry-points",
        [&](Module &M) { finishEntryPoints(M, P.job().DropDeadParams); });
  P.run("spirv-erase-memory-types", eraseMemoryTypes);
  P.run("spirv-fold-casts", foldCasts);
  P.runPasses("function(dce),globaldce");
  P.run("spirv-restrict-to-subset", restrictToSubset);
}

/// Kernels without code are an error only if the user asked for SPIR-V.
static Error leaveOut(LLVMContext &Context, const Twine &Reason,
                      const DeviceJob &Job) {
  if (!Job.IsImplicit)
    return createStringError(Reason);
  Context.diagnose(DiagnosticInfoGeneric(
      Reason + ", so some kernels will not run on OpenCL devices; "
               "-fsycl-targets=native_cpu builds for the CPU alone",
      DS_Warning));
  return Error::success();
}

static Error appendGroup(const KernelGroup &Group, const DeviceJob &Job,
                         DeviceCode &Code) {
  Expected<std::string> Bytes = writeSPIRV(Group.extract(), Job);
  if (!Bytes && !Job.SPIRVTranslator.empty())
    return Bytes.takeError();
  if (!Bytes)
    return leaveOut(Group.Kernels.front()->getContext(),
                    toString(Bytes.takeError()), Job);
  for (Function *Kernel : Group.Kernels) {
    CompiledKernel &Entry = Code.Kernels.emplace_back(describeKernel(*Kernel));
    Entry.Code = {uint32_t(Code.Bytes.size()), uint32_t(Bytes->size())};
  }
  Code.Bytes += *Bytes;
  return Error::success();
}

static Expected<SmallVector<Function *>>
expressibleKernels(Module &M, const DeviceJob &Job) {
  SmallVector<Function *> Kernels;
  SetVector<StringRef> Obstacles;
  for (Function *Kernel : kernelsOf(M))
    if (StringRef Obstacle = KernelGroup(*Kernel).obstacle(); Obstacle.empty())
      Kernels.push_back(Kernel);
    else
      Obstacles.insert(Obstacle);
  for (StringRef Obstacle : Obstacles)
    if (Error Failure = leaveOut(M.getContext(), Obstacle, Job))
      return Failure;
  return Kernels;
}

Expected<DeviceCode> llvm::scythe::compileForSPIRV(std::unique_ptr<Module> M,
                                                   const DeviceJob &Job) {
  DeviceJob Tidying = Job;
  Tidying.OptLevel = 1;
  Pipeline P(*M, Tidying);
  prepare(P);
  if (P.failed())
    return P.takeError();
  Expected<SmallVector<Function *>> Kernels = expressibleKernels(*M, Job);
  if (!Kernels)
    return Kernels.takeError();

  DeviceCode Code;
  Code.CodeVersion = Version;
  Code.ArgumentLimit = convention().MaxBytes;
  if (Job.Stage == DeviceStage::OptimizedIR) {
    Code.Bytes = P.print();
    Code.Kernels = describeKernels(*M);
    return Code;
  }

  std::vector<KernelGroup> Groups = groupKernels(*Kernels);
  // A file holds one module.
  for (; Job.Stage != DeviceStage::Image && Groups.size() > 1;
       Groups.pop_back())
    Groups.front().add(Groups.back());
  for (const KernelGroup &Group : Groups)
    if (Error Failure = appendGroup(Group, Job, Code))
      return Failure;
  sort(Code.Kernels, [](const CompiledKernel &A, const CompiledKernel &B) {
    return A.Key < B.Key;
  });
  return Code;
}
