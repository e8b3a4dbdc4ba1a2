//===- Writers.cpp - LLVM's back end and the translator -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Writers.h"
#include "../Common/RunGuarded.h"
#include "../Common/RunTool.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineModuleInfo.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Support/CommandLine.h"
#include <mutex>

using namespace llvm;
using namespace llvm::scythe;

/// The back end looks for the type of a printf's format in the wrong function,
/// and may then insist on this extension. Our formats never need it, so it is
/// granted and afterwards struck out.
static constexpr StringLiteral NeedlessExtension =
    "SPV_EXT_relaxed_printf_string_address_space";

/// A module declares only those that it uses.
static constexpr StringLiteral IntelExtensions =
    "+SPV_INTEL_subgroups,+SPV_EXT_shader_atomic_float_add,"
    "+SPV_EXT_shader_atomic_float_min_max";

static void grantExtensions() {
  [[maybe_unused]] static const bool Done = [] {
    cl::Option *Extensions = cl::getRegisteredOptions().lookup("spirv-ext");
    return Extensions &&
           Extensions->addOccurrence(
               0, Extensions->ArgStr,
               (IntelExtensions + ",+" + NeedlessExtension).str());
  }();
}

static void strikeNeedlessExtension(std::string &Code, bool IsText) {
  constexpr size_t Word = 4;
  std::string Name = NeedlessExtension.str();
  // An instruction starts with its opcode, 10, and its length in words.
  size_t Padded = alignTo(Name.size() + 1, Word);
  std::string Instruction =
      IsText ? "\tOpExtension \"" + Name + "\"\n"
             : std::string{10, 0, char(Padded / Word + 1), 0} + Name +
                   std::string(Padded - Name.size(), '\0');
  if (size_t At = Code.find(Instruction); At != std::string::npos)
    Code.erase(At, Instruction.size());
}

/// The back end keeps the ids of labels in a static table that it never clears,
/// by the address of their machine function. So no address may be used twice.
static void createAtFreshAddress(MachineModuleInfo &Info, Function &F) {
  static DenseSet<MachineFunction *> Used;
  static std::vector<std::unique_ptr<char[]>> Placeholders;
  while (!Used.insert(&Info.getOrCreateMachineFunction(F)).second) {
    Info.deleteMachineFunctionFor(F);
    Placeholders.push_back(std::make_unique<char[]>(sizeof(MachineFunction)));
  }
}

static std::string emit(Module &M, TargetMachine &Machine, bool IsText) {
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  legacy::PassManager Passes;
  auto *Info = new MachineModuleInfoWrapperPass(&Machine);
  Machine.addPassesToEmitFile(Passes, OS, nullptr,
                              IsText ? CodeGenFileType::AssemblyFile
                                     : CodeGenFileType::ObjectFile,
                              /*DisableVerify=*/true, Info);
  for (Function &F : M)
    if (!F.isDeclaration())
      createAtFreshAddress(Info->getMMI(), F);
  Passes.run(M);
  return std::string(Bytes);
}

static Expected<std::string>
runBackEnd(std::unique_ptr<Module> M, StringRef Version, const DeviceJob &Job) {
  static std::mutex StaticTables;
  const std::lock_guard Guard(StaticTables);
  // At higher levels it runs passes that leave the legal subset.
  DeviceJob Unoptimized = Job;
  Unoptimized.OptLevel = 0;
  Pipeline P(*M, Unoptimized);
  M->setTargetTriple(Triple("spirv64v" + Version + "-unknown-unknown"));
  grantExtensions();
  P.selectTarget(M->getTargetTriple(), "", "");

  bool IsText = Job.Stage == DeviceStage::Assembly;
  if (P.failed())
    return P.takeError();
  std::string Bytes;
  if (std::optional<std::string> Reason =
          runGuarded([&] { Bytes = emit(*M, *P.targetMachine(), IsText); }))
    P.fail("LLVM's SPIR-V back end failed: " + *Reason);
  if (P.failed())
    return P.takeError();
  strikeNeedlessExtension(Bytes, IsText);
  return Bytes;
}

static Expected<std::string> runTranslator(Module &M, StringRef Version,
                                           const DeviceJob &Job) {
  M.setTargetTriple(Triple("spir64-unknown-unknown"));
  std::string Bitcode;
  raw_string_ostream OS(Bitcode);
  WriteBitcodeToFile(M, OS);
  const std::string Newest = "--spirv-max-version=" + Version.str();
  const std::string Extensions = "--spirv-ext=" + IntelExtensions.str();
  SmallVector<StringRef> Arguments = {Newest, Extensions};
  if (Job.Stage == DeviceStage::Assembly)
    Arguments.push_back("--spirv-text");
  Expected<std::string> Bytes =
      runTool(Job.SPIRVTranslator, Arguments, Bitcode, "bc");
  if (Bytes)
    return Bytes;
  // The rest may be the stack of a crash.
  std::string Messages = toString(Bytes.takeError());
  return createStringError("the SPIR-V translator " +
                           StringRef(Messages).split('\n').first);
}

Expected<std::string> spirv::writeSPIRV(std::unique_ptr<Module> M,
                                        uint32_t Flags, const DeviceJob &Job) {
  const StringRef Needed = Flags & image::NeedsSPIRV13 ? "1.3" : "1.2";
  if (Flags & image::HasFastMath)
    M->getOrInsertNamedMetadata("opencl.enable.FP_CONTRACT");
  return Job.SPIRVTranslator.empty() ? runBackEnd(std::move(M), Needed, Job)
                                     : runTranslator(*M, Needed, Job);
}
