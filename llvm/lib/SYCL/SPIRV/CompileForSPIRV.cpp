//===- CompileForSPIRV.cpp - The SPIR-V code generator --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A driver optimises SPIR-V for its device, whatever was done before. So every
/// level gets the same few passes, which shrink the code and find dead
/// parameters.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "Partition.h"
#include "Passes.h"
#include "Writers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

/// The least that OpenCL promises, less room for the hidden arguments.
static EntryConvention convention() {
  // Two sizes in each dimension, local memory and its size, and the fault
  // record.
  constexpr uint32_t MostHidden = 9;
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

static bool isLocalObject(const Value *Object) {
  return Object->getType()->getPointerAddressSpace() == LocalAddressSpace;
}

static void legalize(Pipeline &P, Drivers For) {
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
  if (For == Drivers::CPU)
    P.run("spirv-stay-reducible", stayReducible);
  P.run("spirv-split-integers", splitIntegers);
}

/// Ends where the forms for different drivers part.
static void prepare(Pipeline &P) {
  prepareKernels(P);
  P.run("allocate-static-local-memory", allocateStaticLocalMemory);
  unrollShortLoops(P);
  P.run("build-entry-points",
        [](Module &M) { buildEntryPoints(M, convention()); });
  P.run("spirv-legalize-signatures", legalizeSignatures);
  P.run("lower-address-tests", [](Module &M) {
    for (Function *Kernel : kernelsOf(M))
      lowerAddressTests(*Kernel);
  });
  P.run("spirv-lower-local-memory", lowerLocalMemory);
  simplify(P);
  for (bool Inlined = true; std::exchange(Inlined, false);) {
    P.run("inline-users-of-local-memory", [&](Module &M) {
      for (Function *Kernel : kernelsOf(M))
        Inlined |= inlineUsersOfLocalMemory(*Kernel, isLocalObject);
    });
    if (Inlined)
      simplify(P);
  }
  P.run("spirv-implicit-lockstep", [](Module &M) {
    for (Function *Kernel : kernelsOf(M))
      markImplicitLockstep(*Kernel, isLocalObject);
  });
}

static void finish(Pipeline &P, Drivers For) {
  P.run("spirv-keep-groups-together",
        [&](Module &M) { keepGroupsTogether(M, For); });
  legalize(P, For);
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
static Error leaveOut(ArrayRef<Function *> Kernels, const Twine &Reason,
                      const DeviceJob &Job) {
  if (!Job.IsImplicit)
    return createStringError(Reason);
  for (Function *Kernel : Kernels)
    Kernel->getContext().diagnose(DiagnosticInfoGeneric(
        Reason + ", so " + nameInMessages(*Kernel) +
            " will not run on OpenCL devices; -fsycl-targets=native_cpu builds "
            "for the CPU alone",
        DS_Warning));
  return Error::success();
}

/// The variables of \p Kernel and of all that it calls, since a driver may
/// inline everything.
static uint32_t privateBytesOf(Function &Kernel) {
  uint64_t Bytes = 0;
  for (GlobalValue *Reached : KernelGroup(Kernel).Reached)
    if (const auto *F = dyn_cast<Function>(Reached))
      for (const Instruction &I : instructions(F))
        if (const auto *Slot = dyn_cast<AllocaInst>(&I))
          Bytes += Slot->getAllocationSize(Kernel.getDataLayout())
                       .value_or(TypeSize::getZero());
  return std::min<uint64_t>(Bytes, UINT32_MAX);
}

static Error appendGroup(const KernelGroup &Group, const DeviceJob &Job,
                         DeviceCode &Code) {
  Expected<std::string> Bytes = writeSPIRV(Group.extract(), Job);
  if (!Bytes && !Job.SPIRVTranslator.empty())
    return Bytes.takeError();
  if (!Bytes)
    return leaveOut(Group.Kernels, toString(Bytes.takeError()), Job);
  for (Function *Kernel : Group.Kernels) {
    CompiledKernel &Entry = Code.Kernels.emplace_back(describeKernel(*Kernel));
    Entry.PrivateBytesPerItem = privateBytesOf(*Kernel);
    Entry.Code = {uint32_t(Code.Bytes.size()), uint32_t(Bytes->size())};
  }
  Code.Bytes += *Bytes;
  return Error::success();
}

static Expected<SmallVector<Function *>>
expressibleKernels(Module &M, const DeviceJob &Job) {
  SmallVector<Function *> Kernels;
  for (Function *Kernel : kernelsOf(M))
    if (StringRef Obstacle = KernelGroup(*Kernel).obstacle(); Obstacle.empty())
      Kernels.push_back(Kernel);
    else if (Error Failure = leaveOut(Kernel, Obstacle, Job))
      return Failure;
  return Kernels;
}

static Expected<DeviceCode> write(Pipeline &P, Drivers For,
                                  const DeviceJob &Job) {
  finish(P, For);
  if (P.failed())
    return P.takeError();
  Expected<SmallVector<Function *>> Kernels =
      expressibleKernels(P.module(), Job);
  if (!Kernels)
    return Kernels.takeError();

  DeviceCode Code;
  Code.CodeVersion = Version;
  Code.Faults = P.Faults;
  Code.IR = P.IR;
  Code.DeviceGlobals = P.DeviceGlobals;
  Code.ArgumentLimit = convention().MaxBytes;
  if (Job.Stage == DeviceStage::OptimizedIR) {
    Code.Bytes = P.print();
    Code.Kernels = describeKernels(P.module());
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

Expected<DeviceCode> llvm::scythe::compileForSPIRV(std::unique_ptr<Module> M,
                                                   const DeviceJob &Job) {
  DeviceJob Tidying = Job;
  Tidying.OptLevel = 1;
  Pipeline P(*M, Tidying);
  prepare(P);

  StringMap<uint32_t> Troubled;
  if (Job.Stage == DeviceStage::Image && !P.failed())
    for (Function *Kernel : kernelsOf(*M))
      if (const uint32_t Flags = findTroubledDrivers(*Kernel))
        Troubled[Kernel->getName()] = Flags;
  const std::unique_ptr<Module> Copy =
      Troubled.empty() ? nullptr : CloneModule(*M);
  Expected<DeviceCode> Code = write(P, Drivers::Any, Job);
  if (!Code || !Copy)
    return Code;

  StringSet<> Written;
  for (const CompiledKernel &Kernel : Code->Kernels)
    Written.insert(Kernel.Key);
  keepKernels(*Copy, [&](const Function &Kernel) {
    return Troubled.contains(Kernel.getName()) &&
           Written.contains(Kernel.getName());
  });
  // A kernel that was left out here would run in the form that goes wrong.
  DeviceJob Complete = Job;
  Complete.IsImplicit = false;
  Pipeline Second(*Copy, Tidying);
  Second.Faults = P.Faults;
  Second.IR = P.IR;
  Second.DeviceGlobals = P.DeviceGlobals;
  Expected<DeviceCode> Supplement = write(Second, Drivers::CPU, Complete);
  if (!Supplement)
    return Supplement.takeError();
  for (CompiledKernel &Kernel : Supplement->Kernels)
    Kernel.Flags |= Troubled.at(Kernel.Key);
  Code->ForCPUDrivers = std::make_unique<DeviceCode>(std::move(*Supplement));
  return Code;
}
