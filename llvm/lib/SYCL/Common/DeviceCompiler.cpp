//===- DeviceCompiler.cpp - From device IR to an image --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/DeviceCompiler.h"
#include "../NamedPasses.h"
#include "RunGuarded.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;

static Expected<DeviceCode> generate(std::unique_ptr<Module> M,
                                     const DeviceJob &Job) {
  switch (Job.Target.Kind) {
  case image::Target::SPIRV:
    return compileForSPIRV(std::move(M), Job);
  case image::Target::NVPTX:
    return compileForNVPTX(std::move(M), Job);
  case image::Target::AMDGCN:
    return compileForAMDGCN(std::move(M), Job);
  case image::Target::NativeCPU:
    return compileForNativeCPU(std::move(M), Job);
  }
  return createStringError("unknown device target");
}

void llvm::scythe::keepKernels(Module &M,
                               function_ref<bool(const Function &)> Keep) {
  for (Function *Kernel : kernelsOf(M))
    if (!Keep(*Kernel))
      Kernel->eraseFromParent();
  ModuleAnalysisManager NoAnalyses;
  GlobalDCEPass().run(M, NoAnalyses);
}

/// Compiles some kernels apart, and returns what went wrong if anything did.
static std::optional<std::string> tryKernels(StringRef Bitcode,
                                             ArrayRef<Function *> Kernels,
                                             const DeviceJob &Job) {
  StringSet<> Wanted;
  for (const Function *Kernel : Kernels)
    Wanted.insert(Kernel->getName());
  struct Silence : DiagnosticHandler {
    bool handleDiagnostics(const DiagnosticInfo &) override { return true; }
  };
  auto Compile = [&]() -> Expected<std::string> {
    LLVMContext Context;
    Context.setDiagnosticHandler(std::make_unique<Silence>());
    std::unique_ptr<Module> M =
        cantFail(parseBitcodeFile(MemoryBufferRef(Bitcode, ""), Context));
    keepKernels(*M, [&](const Function &Kernel) {
      return Wanted.contains(Kernel.getName());
    });
    if (Error Failure = generate(std::move(M), Job).takeError())
      return Failure;
    return "";
  };
  if (Error Failure = runInChild(Compile, "").takeError())
    return toString(std::move(Failure));
  return std::nullopt;
}

/// Adds the kernel that causes \p Problem. Back ends and tools do not say which
/// one it is, so this halves the kernels until one is left that fails alone.
static std::string blameKernel(const Module &M, const DeviceJob &Job,
                               std::string Problem) {
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  const SmallVector<Function *, 8> All = kernelsOf(const_cast<Module &>(M));
  if (All.empty() || tryKernels(Bitcode, {}, Job))
    return Problem;

  ArrayRef<Function *> Suspects = All;
  for (bool Narrowed = true;
       Suspects.size() > 1 && std::exchange(Narrowed, false);) {
    const size_t Half = Suspects.size() / 2;
    for (auto Part : {Suspects.take_front(Half), Suspects.drop_front(Half)})
      if (std::optional<std::string> Found = tryKernels(Bitcode, Part, Job)) {
        Problem = std::move(*Found);
        Suspects = Part;
        Narrowed = true;
        break;
      }
  }
  return "in " + nameInMessages(*Suspects.front()) +
         (Suspects.size() > 1 ? " and others: " : ": ") + Problem;
}

Expected<DeviceCode> llvm::scythe::compileForDevice(const Module &M,
                                                    const DeviceJob &Job) {
  // Checked once here, so that the passes may rely on it.
  for (const Function &F : M)
    if (isKernel(F))
      if (Error Damage = KernelInfo::readFrom(F).takeError())
        return Damage;

  std::optional<Expected<DeviceCode>> Code;
  if (std::optional<std::string> Crash =
          runGuarded([&] { Code.emplace(generate(CloneModule(M), Job)); },
                     /*ShowsStack=*/true))
    reportFatalUsageError("the code generator failed " +
                          Twine(blameKernel(M, Job, std::move(*Crash))));
  if (*Code)
    return std::move(*Code);
  return createStringError(blameKernel(M, Job, toString(Code->takeError())));
}

void llvm::scythe::prepareKernels(Pipeline &P) {
  const DeviceJob &Job = P.job();
  if (Job.SpecializeFor)
    return lowerConstants(P);
  if (Job.Target.Kind != image::Target::SPIRV)
    P.run("choose-instructions", [](Module &M) {
      chooseInstructions(M, [](auto &&...) { return false; });
      ModuleAnalysisManager NoAnalyses;
      GlobalDCEPass().run(M, NoAnalyses);
    });
  P.run(passes::LowerDeviceGlobals);
  P.run(passes::LowerLibraryCalls);
  const Triple &TT = P.module().getTargetTriple();
  if (Job.OptLevel > 0 && (TT.isNVPTX() || TT.isAMDGCN()))
    P.run(passes::NoteObjectAlignment, Need::Optional);
  P.run(passes::InlineIntoKernels);
  // Once it is inlined, an error can name the user's line.
  P.run(passes::LowerX86Intrinsics);
  P.run(passes::LowerIndirectCalls);
  P.run(passes::LowerRecursion);
  P.run(passes::InlineLoweredCalls);
  P.run(passes::LowerLocalReleases);
  P.run(passes::AlignElements);
  P.run(passes::LowerHierarchy);
  if (Job.OptLevel > 0)
    P.run(passes::ReadCopiesInPlace, Need::Optional);
  P.run(passes::FaultOnNullArrays);
  P.run(passes::NumberFaults);
  // NVPTX keeps every kernel's IR, and at a later stage.
  const bool KeepsIR =
      maySpecialize(Job) && Job.Target.Kind != image::Target::NVPTX;
  if (KeepsIR)
    P.run("fix-rounding",
          [&](Module &M) { fixRoundingOfConstantReaders(M, Job); });
  P.run(passes::StopFailedGroups);
  P.run(passes::PassQueriesDown);
  P.run(passes::MarkUsedAspects);
  if (KeepsIR)
    keepIR(P);
  if (KeepsIR || !maySpecialize(Job))
    lowerConstants(P);
}
