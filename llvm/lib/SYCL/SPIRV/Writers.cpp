//===- Writers.cpp - LLVM's back end and the translator -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Writers.h"
#include "../Common/RunGuarded.h"
#include "LLVMVersions.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/SYCL/RunTool.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::scythe;

/// The back end looks for the type of a printf's format in the wrong function,
/// and may then insist on this extension. Our formats never need it, so it is
/// granted and afterwards struck out.
/// See test/Workarounds/LLVM/spirv-printf-extension.ll.
static constexpr StringLiteral NeedlessExtension =
    "SPV_EXT_relaxed_printf_string_address_space";

/// A module declares only those that it uses.
static constexpr StringLiteral IntelExtensions =
    "+SPV_INTEL_subgroups,+SPV_EXT_shader_atomic_float_add,"
    "+SPV_EXT_shader_atomic_float_min_max";

/// The back end takes them only from its option.
static void grantExtensions() {
  std::string Granted = IntelExtensions.str();
  if (compat::HasRelaxedPrintf)
    Granted += ",+" + NeedlessExtension.str();
  if (cl::Option *Extensions = cl::getRegisteredOptions().lookup("spirv-ext"))
    Extensions->addOccurrence(0, Extensions->ArgStr, Granted);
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

static std::string emit(Module &M, TargetMachine &Machine, bool IsText) {
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  legacy::PassManager Passes;
  Machine.addPassesToEmitFile(Passes, OS, nullptr,
                              IsText ? CodeGenFileType::AssemblyFile
                                     : CodeGenFileType::ObjectFile);
  Passes.run(M);
  return std::string(Bytes);
}

static std::vector<std::string> namesOfBuiltins(const Module &M) {
  std::vector<std::string> Names;
  for (const Function &F : M)
    if (F.isDeclaration() && !F.isIntrinsic() && !F.use_empty())
      Names.push_back(F.getName().str());
  return Names;
}

static Expected<std::string>
runBackEnd(std::unique_ptr<Module> M, StringRef Version, const DeviceJob &Job) {
  // At higher levels it runs passes that leave the legal subset.
  DeviceJob Unoptimized = Job;
  Unoptimized.OptLevel = 0;
  Pipeline P(*M, Unoptimized);
  M->setTargetTriple(Triple("spirv64v" + Version + "-unknown-unknown"));

  // The back end runs once in a process, as it never clears its static table of
  // labels. That also keeps the option, and a crash, from the compiler.
  return runInChild(
      [&]() -> Expected<std::string> {
        grantExtensions();
        P.selectTarget(M->getTargetTriple(), "", "");
        if (P.failed())
          return P.takeError();
        // Ours differs only for 128-bit integers, which have been split.
        M->setDataLayout(P.targetMachine()->createDataLayout());
        const bool IsText = Job.Stage == DeviceStage::Assembly;
        compat::renameSPIRVQueries(*M);
        const std::vector<std::string> Builtins = namesOfBuiltins(*M);
        std::string Bytes = emit(*M, *P.targetMachine(), IsText);
        if (P.failed())
          return P.takeError();
        // It imports one that it does not know, which few drivers can link.
        for (const std::string &Name : Builtins)
          if (StringRef(Bytes).contains(IsText ? '"' + Name + '"'
                                               : Name + '\0'))
            return createStringError("LLVM's SPIR-V back end does not know '" +
                                     Name + "'");
        strikeNeedlessExtension(Bytes, IsText);
        return Bytes;
      },
      "LLVM's SPIR-V back end failed: ");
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
