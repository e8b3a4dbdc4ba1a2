//===- CompileForSPIRV.cpp - The SPIR-V code generator --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A driver optimises SPIR-V for its device, whatever was done before. So every
/// level gets the same few passes, which shrink the code and find dead
/// parameters.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "../NamedPasses.h"
#include "FurtherImages.h"
#include "Mesa.h"
#include "Partition.h"
#include "Passes.h"
#include "Writers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"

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

void spirv::simplify(Pipeline &P) {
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

Drivers spirv::driversOf(const DeviceJob &Job) {
  return Job.IsForIntelGPU && Job.Stage != DeviceStage::Image
             ? Drivers::IntelGPU
             : Drivers::Any;
}

static void runFor(Drivers For, Pipeline &P, StringRef Name,
                   void (*Pass)(Module &, Drivers)) {
  // Mesa's form differs only by passes of its own.
  P.run(Name,
        [&](Module &M) { Pass(M, For == Drivers::Mesa ? Drivers::Any : For); });
}

static void legalize(Pipeline &P, Drivers For) {
  P.run(passes::SPIRVLowerPrintf);
  P.runPasses("globaldce");
  if (For == Drivers::Mesa) {
    P.run(passes::SPIRVMoveConstants);
    P.runPasses("globaldce");
    P.run(passes::SPIRVBranchOnAtomicPointers);
  } else {
    P.run(passes::SPIRVFlattenVariables);
  }
  runFor(For, P, passes::SPIRVLowerAtomics.Name, lowerAtomics);
  // Once for the functions that return two values, once for those on vectors.
  runFor(For, P, passes::SPIRVLowerMath.Name, lowerMath);
  P.run(passes::SPIRVExpandOperations);
  P.run(passes::SPIRVSplitComposites);
  runFor(For, P, passes::SPIRVLowerMath.Name, lowerMath);
  runFor(For, P, passes::SPIRVEmulateHalf.Name, emulateHalf);
  P.runPasses("function(lower-switch,fix-irreducible)");
  if (For == Drivers::CPU)
    P.run(passes::SPIRVStayReducible);
  runFor(For, P, passes::SPIRVSplitIntegers.Name, splitIntegers);
}

void spirv::prepare(Pipeline &P, Drivers For) {
  runFor(For, P, "spirv-choose-instructions", spirv::chooseInstructions);
  P.runPasses("function(dce)");
  P.run(passes::MarkUsedAspects);
  P.run(passes::AllocateStaticLocalMemory);
  unrollShortLoops(P);
  P.run(passes::BuildEntryPoints.Name,
        [](Module &M) { buildEntryPoints(M, convention()); });
  P.run(passes::SPIRVLegalizeSignatures);
  P.run(passes::LowerAddressTests);
  P.run(passes::SPIRVLowerLocalMemory);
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
  P.run(passes::SPIRVKeepGroupsTogether.Name,
        [&](Module &M) { keepGroupsTogether(M, For); });
  legalize(P, For);
  if (For != Drivers::CPU)
    P.run(passes::SPIRVSplitAddresses);
  runFor(For, P, passes::SPIRVLowerGroupFunctions.Name, lowerGroupFunctions);
  runFor(For, P, passes::SPIRVLowerWorkItems.Name, lowerWorkItems);
  P.runPasses("function(early-cse,dce)");
  if (For == Drivers::Mesa) {
    P.run(passes::SPIRVTagGenericPointers);
    P.run(passes::SPIRVAlignAccesses);
  }
  P.run(passes::FinishEntryPoints);
  P.run("spirv-mark-driver-options",
        [&](Module &M) { markDriverOptions(M, P.job()); });
  P.run(passes::SPIRVEraseMemoryTypes);
  P.run(passes::SPIRVFoldCasts);
  P.runPasses("function(dce),globaldce");
  P.run(passes::SPIRVHideConstantAddresses);
  runFor(For, P, passes::SPIRVRestrictToSubset.Name, restrictToSubset);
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
  // These two hold for a whole module.
  uint32_t Flags = image::HasFastMath;
  for (Function *Kernel : Group.Kernels) {
    const uint32_t Own = describeKernel(*Kernel).Flags;
    Flags = (Flags & Own & image::HasFastMath) |
            ((Flags | Own) & image::NeedsSPIRV13);
  }
  Expected<std::string> Bytes = writeSPIRV(Group.extract(), Flags, Job);
  if (!Bytes && !Job.SPIRVTranslator.empty())
    return Bytes.takeError();
  if (!Bytes)
    return leaveOut(Group.Kernels, toString(Bytes.takeError()), Job);
  for (Function *Kernel : Group.Kernels) {
    CompiledKernel &Entry = Code.Kernels.emplace_back(describeKernel(*Kernel));
    Entry.Flags = (Entry.Flags & ~image::HasFastMath) | Flags;
    if (troublesMesa(*Kernel))
      Entry.Flags |= image::NotForMesa;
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

Expected<DeviceCode> spirv::write(Pipeline &P, Drivers For) {
  const DeviceJob &Job = P.job();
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

  // Mesa refuses a whole module for what one of its kernels has.
  SmallVector<Function *> Plain, Troubling;
  for (Function *Kernel : *Kernels)
    (troublesMesa(*Kernel) ? Troubling : Plain).push_back(Kernel);
  std::vector<KernelGroup> Groups = groupKernels(Plain);
  if (For != Drivers::Mesa)
    append_range(Groups, groupKernels(Troubling));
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
                                                   const DeviceJob &Given) {
  DeviceJob Job = Given;
  Job.OptLevel = 1;
  Pipeline P(*M, Job);
  FurtherImages Further(P);
  prepareKernels(P);
  Further.chooseBeforePreparing();
  prepare(P, driversOf(Job));
  Further.chooseBeforeWriting();
  Expected<DeviceCode> Code = write(P, driversOf(Job));
  if (Code)
    if (Error Failure = Further.addTo(*Code))
      return Failure;
  return Code;
}
