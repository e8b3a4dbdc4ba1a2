//===- KeptIR.cpp - The IR that an image keeps ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "../GPU/Toolkit.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/SYCL/RunTool.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral SettingsName = "scythe.job";

/// Calls \p Visit with each setting that the rest of a compilation needs.
template <class Visitor>
static void visitSettings(DeviceJob &Job, Visitor Visit) {
  auto Number = [&](auto &Field) {
    std::string Text = utostr(unsigned(Field));
    Visit(Text);
    unsigned Value = 0;
    to_integer(Text, Value);
    Field = std::decay_t<decltype(Field)>(Value);
  };
  Number(Job.Target.Kind);
  Number(Job.OptLevel);
  Number(Job.DebugLevel);
  for (bool *Switch : {&Job.FastMath, &Job.FlushDenormals, &Job.IdsFitInInt})
    Number(*Switch);
  for (std::string *Text : {&Job.Target.Arch, &Job.HostCPU, &Job.HostFeatures})
    Visit(*Text);
}

/// Takes each loop to run 16 times, as the bounds are seldom known.
static uint64_t costOf(Function &Kernel) {
  constexpr unsigned DeepestLoop = 3;
  uint64_t Cost = 0;
  for (Function *F : functionsOf(Kernel)) {
    const DominatorTree Tree(*F);
    const LoopInfo Loops(Tree);
    for (const BasicBlock &Block : *F)
      Cost += uint64_t(Block.size())
              << 4 * std::min(Loops.getLoopDepth(&Block), DeepestLoop);
  }
  return Cost;
}

static KeptIR describeAndWrite(Module &M, DeviceJob Job) {
  KeptIR Kept;
  const bool TakesFacts = Job.Target.Kind == image::Target::NVPTX;
  for (Function *Kernel : kernelsOf(M))
    if (TakesFacts)
      Kept.Kernels[Kernel->getName()] = {inputsOf(*Kernel), costOf(*Kernel)};
    else if (describeKernel(*Kernel).Flags & image::ReadsConstants)
      Kept.Kernels[Kernel->getName()] = {{}, costOf(*Kernel)};
  if (Kept.Kernels.empty())
    return Kept;

  const std::unique_ptr<Module> Copy = CloneModule(M);
  keepKernels(*Copy, [&](const Function &Kernel) {
    return Kept.Kernels.contains(Kernel.getName());
  });
  if (Job.DebugLevel == 0)
    StripDebugInfo(*Copy);
  // Paths that only messages need stay out of the program.
  Copy->setSourceFileName("");
  for (Function *Kernel : kernelsOf(*Copy)) {
    KernelSource().attachTo(*Kernel);
    Kernel->removeFnAttr("scythe-origin");
  }
  SmallVector<Metadata *> Settings;
  auto Add = [&](StringRef Text) {
    Settings.push_back(MDString::get(M.getContext(), Text));
  };
  visitSettings(Job, Add);
  for_each(Job.PtxasArguments, Add);
  Copy->getOrInsertNamedMetadata(SettingsName)
      ->addOperand(MDNode::get(M.getContext(), Settings));
  raw_string_ostream OS(Kept.Bitcode);
  WriteBitcodeToFile(*Copy, OS);
  return Kept;
}

void llvm::scythe::keepIR(Pipeline &P) {
  if (P.job().Stage == DeviceStage::Image)
    P.run("keep-ir", [&](Module &M) { P.IR = describeAndWrite(M, P.job()); });
}

Expected<std::unique_ptr<Module>> llvm::scythe::loadKeptIR(StringRef Bitcode,
                                                           StringRef Key,
                                                           LLVMContext &Context,
                                                           DeviceJob &Job) {
  const MemoryBufferRef Buffer(Bitcode, "");
  Expected<std::string> Producer = getBitcodeProducerString(Buffer);
  if (!Producer)
    return Producer.takeError();
  // Another version's passes and math library could change a result's bits.
  if (!StringRef(*Producer).starts_with("LLVM" + utostr(LLVM_VERSION_MAJOR)))
    return createStringError("the kernel was built with %s, and this is "
                             "Scythe on LLVM %d; rebuild the program",
                             Producer->c_str(), LLVM_VERSION_MAJOR);
  Expected<std::unique_ptr<Module>> Loaded =
      getLazyBitcodeModule(Buffer, Context);
  if (!Loaded)
    return Loaded;
  Module &M = **Loaded;
  // A file may have thousands, whose bodies need not be read.
  for (Function *Other : kernelsOf(M))
    if (Other->getName() != Key) {
      Other->deleteBody();
      Other->setAttributes({});
    }
  if (Error Damage = M.materializeAll())
    return Damage;
  NamedMDNode *Settings = M.getNamedMetadata(SettingsName);
  if (!Settings || !M.getFunction(Key))
    return createStringError("the image keeps no such kernel");
  keepKernels(M, [](const Function &) { return true; });

  ArrayRef<MDOperand> Rest = Settings->getOperand(0)->operands();
  auto Take = [&](std::string &Text) {
    Text = cast<MDString>(Rest.consume_front())->getString();
  };
  visitSettings(Job, Take);
  while (!Rest.empty())
    Take(Job.PtxasArguments.emplace_back());
  M.eraseNamedMetadata(Settings);
  return Loaded;
}

Expected<std::string> llvm::scythe::specialize(const Module &M, DeviceJob Job) {
  // With no host object to join, the CPU's code becomes a shared library.
  const bool IsLibrary = Job.Target.Kind == image::Target::NativeCPU;
  Job.Stage = IsLibrary ? DeviceStage::Code : DeviceStage::Image;
  Expected<DeviceCode> Code = compileForDevice(M, Job);
  if (!Code)
    return Code.takeError();
  if (IsLibrary)
    if (Error Failure =
            runTool(findLinker(Job), {"-shared", "-z", "noexecstack"},
                    Code->Bytes, "o")
                .moveInto(Code->Bytes))
      return Failure;
  return writeImage(Job.Target, *Code);
}
