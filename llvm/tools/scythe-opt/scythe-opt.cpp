//===- scythe-opt.cpp - Runs passes on device IR --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// For tests and for work on a pass. It runs the passes it is given, or else a
/// whole code generator.
//===----------------------------------------------------------------------===//

#include "llvm/IRReader/IRReader.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/PassRegistry.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/SYCL/Prefixes.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::scythe;

static cl::OptionCategory Options("scythe-opt options");
static cl::opt<std::string> Input(cl::Positional, cl::desc("<device IR>"),
                                  cl::init("-"), cl::cat(Options));
static cl::opt<std::string> Output("o", cl::desc("Output file"), cl::init("-"),
                                   cl::cat(Options));
static cl::list<std::string>
    Passes("passes", cl::desc("Scythe's or LLVM's passes to run"),
           cl::CommaSeparated, cl::cat(Options));
static cl::opt<image::Target>
    Generator("target", cl::desc("Code generator to run, if no pass is named"),
              cl::values(clEnumValN(image::Target::SPIRV, "spirv", ""),
                         clEnumValN(image::Target::NVPTX, "nvptx", ""),
                         clEnumValN(image::Target::AMDGCN, "amdgcn", ""),
                         clEnumValN(image::Target::NativeCPU, "cpu", "")),
              cl::cat(Options));
static cl::opt<std::string> Arch("arch", cl::desc("Such as sm_90 or gfx90a"),
                                 cl::cat(Options));
static cl::opt<DeviceStage>
    Stage("stage", cl::desc("Where the code generator stops"),
          cl::values(clEnumValN(DeviceStage::OptimizedIR, "ir", ""),
                     clEnumValN(DeviceStage::Assembly, "asm", ""),
                     clEnumValN(DeviceStage::Code, "code", ""),
                     clEnumValN(DeviceStage::Image, "image", "")),
          cl::cat(Options));
static cl::opt<unsigned> OptLevel("O", cl::desc("Optimisation level"),
                                  cl::Prefix, cl::init(2), cl::cat(Options));
static cl::opt<unsigned> DebugLevel("g", cl::desc("Detail of fault reports"),
                                    cl::Prefix, cl::cat(Options));
static cl::opt<bool> FastMath("fast-math", cl::desc("As -ffast-math"),
                              cl::cat(Options));
static cl::opt<bool> Describe("describe",
                              cl::desc("Print the image's table of kernels"),
                              cl::cat(Options));

static Expected<DeviceCode> runNamedPasses(Module &M, const DeviceJob &Job) {
  Pipeline P(M, Job);
  for (const std::string &Name : Passes)
    if (const NamedPass *Ours = findPass(Name))
      P.run(*Ours);
    else
      P.runPasses(Name);
  if (P.failed())
    return P.takeError();
  DeviceCode Code;
  Code.Bytes = P.print();
  Code.Kernels = describeKernels(M);
  Code.Faults = std::move(P.Faults);
  return Code;
}

static void describe(const DeviceCode &Code, raw_ostream &OS) {
  for (const CompiledKernel &Kernel : Code.Kernels) {
    OS << formatv("kernel {0}: flags {1}, static local bytes {2}\n", Kernel.Key,
                  Kernel.Flags, Kernel.StaticLocalBytes);
    for (image::Argument Argument : Kernel.Arguments)
      OS << formatv("  argument {0}:{1}\n", nameOf(Argument.From),
                    Argument.Index);
  }
  for (const FaultSite &Fault : Code.Faults)
    OS << formatv("fault \"{0}\" with {1} values\n{2}", Fault.What,
                  Fault.ValueCount, Fault.Trace);
}

int main(int Argc, char **Argv) {
  InitLLVM Init(Argc, Argv);
  cl::HideUnrelatedOptions(Options);
  cl::ParseCommandLineOptions(Argc, Argv,
                              "Runs Scythe's passes on device IR\n");
  ExitOnError OrExit("scythe-opt: error: ");

  LLVMContext Context;
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile(Input, Problem, Context);
  if (!M) {
    Problem.print("scythe-opt", errs());
    return 1;
  }

  DeviceJob Job;
  Job.Target = {Generator, Arch};
  Job.Stage = Stage;
  Job.OptLevel = OptLevel;
  Job.DebugLevel = DebugLevel;
  Job.FastMath = FastMath;
  Job.VerifyEach = true;
  Job.LLVMPrefix = llvmPrefix();

  DeviceCode Code = OrExit(Passes.empty() ? compileForDevice(*M, Job)
                                          : runNamedPasses(*M, Job));

  OrExit(writeToOutput(Output, [&](raw_ostream &OS) {
    if (Describe)
      describe(Code, OS);
    else if (Stage == DeviceStage::Image)
      OS << writeImage(Job.Target, Code);
    else
      OS << Code.Bytes;
    return Error::success();
  }));
}
