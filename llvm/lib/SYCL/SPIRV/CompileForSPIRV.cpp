//===- CompileForSPIRV.cpp - The SPIR-V code generator --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A driver optimises SPIR-V for its device, whatever was done before. So every
/// level gets the same few passes, which shrink the code and find dead
/// parameters.
//===----------------------------------------------------------------------===//

#include "../Common/ImplicitLockstep.h"
#include "../Common/KernelFacts.h"
#include "Mesa.h"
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
  P.run("spirv-lower-printf", lowerPrintf);
  P.runPasses("globaldce");
  if (For == Drivers::Mesa) {
    P.run("spirv-move-constants", moveConstants);
    P.runPasses("globaldce");
    P.run("spirv-branch-on-atomic-pointers", branchOnAtomicPointers);
  } else {
    P.run("spirv-flatten-variables", flattenVariables);
  }
  runFor(For, P, "spirv-lower-atomics", lowerAtomics);
  // Once for the functions that return two values, once for those on vectors.
  runFor(For, P, "spirv-lower-math", lowerMath);
  P.run("spirv-expand-operations", expandOperations);
  P.run("spirv-split-composites", splitComposites);
  runFor(For, P, "spirv-lower-math", lowerMath);
  runFor(For, P, "spirv-emulate-half", emulateHalf);
  P.runPasses("function(lower-switch,fix-irreducible)");
  if (For == Drivers::CPU)
    P.run("spirv-stay-reducible", stayReducible);
  runFor(For, P, "spirv-split-integers", splitIntegers);
}

/// Follows prepareKernels, and ends where the form for CPU drivers parts.
static void prepare(Pipeline &P, Drivers For) {
  runFor(For, P, "spirv-choose-instructions", spirv::chooseInstructions);
  P.runPasses("function(dce)");
  P.run("mark-used-aspects", markUsedAspects);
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
  if (For != Drivers::CPU)
    P.run("spirv-split-addresses", splitAddresses);
  runFor(For, P, "spirv-lower-group-functions", lowerGroupFunctions);
  runFor(For, P, "spirv-lower-work-items", lowerWorkItems);
  P.runPasses("function(early-cse,dce)");
  if (For == Drivers::Mesa) {
    P.run("spirv-tag-generic-pointers", tagGenericPointers);
    P.run("spirv-align-accesses", alignAccesses);
  }
  P.run("finish-entry-points",
        [&](Module &M) { finishEntryPoints(M, P.job().DropDeadParams); });
  P.run("spirv-mark-driver-options",
        [&](Module &M) { markDriverOptions(M, P.job()); });
  P.run("spirv-erase-memory-types", eraseMemoryTypes);
  P.run("spirv-fold-casts", foldCasts);
  P.runPasses("function(dce),globaldce");
  P.run("spirv-hide-constant-addresses", hideConstantAddresses);
  runFor(For, P, "spirv-restrict-to-subset", restrictToSubset);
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

/// Turns \p Copy, a copy of the module, into the image for some drivers.
/// It gets those kernels of \p Code that are \p Wanted.
static Error addSupplement(DeviceCode &Code, Module &Copy, Drivers For,
                           const StringMap<uint32_t> &Wanted,
                           const DeviceJob &Job) {
  StringSet<> Written;
  for (const CompiledKernel &Kernel : Code.Kernels)
    Written.insert(Kernel.Key);
  keepKernels(Copy, [&](const Function &Kernel) {
    return Wanted.contains(Kernel.getName()) &&
           Written.contains(Kernel.getName());
  });
  // A kernel that was left out here would run in a form that goes wrong.
  DeviceJob Complete = Job;
  Complete.IsImplicit = false;
  Pipeline P(Copy, Complete);
  P.Faults = Code.Faults;
  P.IR = Code.IR;
  P.DeviceGlobals = Code.DeviceGlobals;
  if (For == Drivers::IntelGPU)
    prepare(P, For);
  if (For == Drivers::Mesa) {
    P.run("spirv-inline-for-mesa", [](Module &M) { inlineForMesa(M); });
    simplify(P);
  }
  Expected<DeviceCode> Supplement = write(P, For, Complete);
  if (!Supplement)
    return Supplement.takeError();
  for (CompiledKernel &Kernel : Supplement->Kernels)
    Kernel.Flags |= Wanted.at(Kernel.Key);
  Supplement->DefaultArch = For == Drivers::CPU    ? image::CPUDriverArch
                            : For == Drivers::Mesa ? image::MesaArch
                                                   : image::IntelGPUArch;
  Code.Supplements.push_back(std::move(*Supplement));
  return Error::success();
}

Expected<DeviceCode> llvm::scythe::compileForSPIRV(std::unique_ptr<Module> M,
                                                   const DeviceJob &Given) {
  DeviceJob Job = Given;
  Job.OptLevel = 1;
  Pipeline P(*M, Job);
  auto KernelsToCopy = [&] {
    return Job.Stage == DeviceStage::Image && !P.failed()
               ? kernelsOf(*M)
               : SmallVector<Function *, 8>();
  };

  prepareKernels(P);
  StringMap<uint32_t> Gaining;
  for (Function *Kernel : KernelsToCopy())
    if (gainsOnIntelGPU(*Kernel))
      Gaining[Kernel->getName()] = 0;
  const std::unique_ptr<Module> ForIntel =
      KernelsToCopy().empty() ? nullptr : CloneModule(*M);

  prepare(P, driversOf(Job));
  StringMap<uint32_t> Troubled;
  for (Function *Kernel : KernelsToCopy())
    if (const uint32_t Flags = findTroubledDrivers(*Kernel))
      Troubled[Kernel->getName()] = Flags;
  const std::unique_ptr<Module> ForCPUs =
      Troubled.empty() ? nullptr : CloneModule(*M);
  const std::unique_ptr<Module> ForMesa =
      KernelsToCopy().empty() ? nullptr : CloneModule(*M);
  // The first form leaves the width of the lockstep to the driver.
  for (Function *Kernel : KernelsToCopy())
    if (any_of(instructions(Kernel), isImplicitBarrier)) {
      Gaining[Kernel->getName()] = 0;
      addFlags(*Kernel, image::NotForMesa);
    }

  Expected<DeviceCode> Code = write(P, driversOf(Job), Job);
  if (Code && ForCPUs)
    if (Error Failure =
            addSupplement(*Code, *ForCPUs, Drivers::CPU, Troubled, Job))
      return Failure;
  if (Code && !Gaining.empty())
    if (Error Failure =
            addSupplement(*Code, *ForIntel, Drivers::IntelGPU, Gaining, Job)) {
      // The first form serves those GPUs too, for a user who has not asked.
      if (!Job.IsImplicit)
        return Failure;
      consumeError(std::move(Failure));
    }
  if (!Code || !ForMesa)
    return Code;
  StringMap<uint32_t> NotForMesa;
  for (const CompiledKernel &Kernel : Code->Kernels)
    if (Kernel.Flags & image::NotForMesa)
      NotForMesa[Kernel.Key] = 0;
  // The runtime refuses a kernel that is left without its form.
  if (!NotForMesa.empty())
    consumeError(
        addSupplement(*Code, *ForMesa, Drivers::Mesa, NotForMesa, Job));
  return Code;
}
