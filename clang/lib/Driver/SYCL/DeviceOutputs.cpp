//===- DeviceOutputs.cpp - Device code as files of its own ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceOutputs.h"
#include "ClangVersions.h"
#include "FrontendArguments.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Driver/Driver.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace clang;
using namespace clang::scythe;
using llvm::Error;
using llvm::scythe::DeviceStage;

static std::string textOf(const llvm::Module &M) {
  std::string Text;
  llvm::raw_string_ostream(Text) << M;
  return Text;
}

static Expected<std::string> compileAlone(ImageSet &Images, DeviceStage Stage,
                                          const llvm::Module &Code,
                                          const DeviceTarget &Target) {
  std::unique_ptr<llvm::Module> Kernels = llvm::CloneModule(Code);
  keepOnlyKernels(*Kernels);
  if (auto Imports = importsOf(*Kernels); !Imports.empty())
    return llvm::createStringError(
        "device code that calls a function of another file is finished only "
        "when it is linked; add '-S -emit-llvm -Xclang -disable-llvm-passes' "
        "to see it as it is now");
  return Images.compileTo(Stage, *Kernels, Target);
}

static Expected<std::string> outputOf(const CompilerInvocation &Host,
                                      ImageSet &Images,
                                      const llvm::Module &Code,
                                      const DeviceTarget &Target) {
  frontend::ActionKind Action = Host.getFrontendOpts().ProgramAction;
  if (Action == frontend::EmitObj || Action == frontend::EmitAssembly)
    return compileAlone(Images,
                        Action == frontend::EmitObj ? DeviceStage::Code
                                                    : DeviceStage::Assembly,
                        Code, Target);
  // Without kernels, a code generator would leave nothing of the exports.
  bool AsFromFrontend = Host.getCodeGenOpts().DisableLLVMPasses ||
                        !importsOf(Code).empty() ||
                        llvm::none_of(Code, llvm::scythe::isKernel);
  if (AsFromFrontend)
    return Action == frontend::EmitBC ? toBitcode(Code) : textOf(Code);
  auto Text = compileAlone(Images, DeviceStage::OptimizedIR, Code, Target);
  if (!Text || Action != frontend::EmitBC)
    return Text;
  llvm::SMDiagnostic Problem;
  llvm::LLVMContext WithNames;
  auto Parsed = llvm::parseAssemblyString(*Text, Problem, WithNames);
  if (!Parsed)
    return llvm::createStringError(Problem.getMessage());
  return toBitcode(*Parsed);
}

/// Such as "app-spir64.ll" for "app.ll".
static std::string pathFor(StringRef Path, const DeviceTarget &Target) {
  StringRef Extension = llvm::sys::path::extension(Path);
  return (Path.drop_back(Extension.size()) + "-" + nameOf(Target) + Extension)
      .str();
}

static std::string dataLayoutOf(const Build &B, const std::string &Triple) {
  TargetOptions Options;
  Options.Triple = Triple;
  const IntrusiveRefCntPtr<TargetInfo> Target =
      TargetInfo::CreateTargetInfo(B.Jobs.getDriver().getDiags(), Options);
  return Target->getDataLayoutString();
}

Error clang::scythe::writeDeviceOutputs(const Build &B,
                                        const CompilerInvocation &Host,
                                        ArrayRef<DeviceResult> Devices,
                                        const KernelTable &Table) {
  StringRef Path = Host.getFrontendOpts().OutputFile;
  bool NeedsSuffix =
      B.Given.Targets.size() > 1 && Path != "-" && Path != "/dev/null";
  ImageSet Images(B, deviceJobOf(B, Host));
  llvm::LLVMContext Unused;
  std::vector<std::pair<std::string, std::string>> Files;
  for (const auto &[Plan, Code] : Devices) {
    llvm::Module Empty(Host.getCodeGenOpts().MainFileName, Unused);
    Empty.setTargetTriple(llvm::Triple(Plan.Triple));
    Empty.setDataLayout(dataLayoutOf(B, Plan.Triple));
    for (const DeviceTarget &Target : Plan.Targets) {
      auto Output = outputOf(Host, Images, Code ? *Code : Empty, Target);
      if (!Output)
        return Output.takeError();
      Files.emplace_back(NeedsSuffix ? pathFor(Path, Target) : Path.str(),
                         std::move(*Output));
    }
  }
  if (B.Given.RemarkParams)
    printParamRemarks(Table, Images.arguments(), llvm::errs());
  for (const auto &[File, Contents] : Files)
    if (Error Problem = llvm::scythe::writeFile(File, Contents))
      return Problem;
  return Error::success();
}

Error clang::scythe::saveDeviceStages(const Build &B,
                                      const CompilerInvocation &Host,
                                      ArrayRef<DeviceResult> Devices,
                                      StringRef IntegrationHeader) {
  // Beside the host's own intermediate file.
  SmallString<128> Stem(Host.getFrontendOpts().OutputFile);
  llvm::sys::path::remove_filename(Stem);
  llvm::sys::path::append(
      Stem,
      llvm::sys::path::stem(Host.getCodeGenOpts().MainFileName) + "-sycl");
  if (Error Problem = llvm::scythe::writeFile((Stem + "-header.hpp").str(),
                                              IntegrationHeader))
    return Problem;
  ImageSet Images(B, deviceJobOf(B, Host));
  for (const auto &[Plan, Code] : Devices)
    for (const DeviceTarget &Target : Plan.Targets) {
      if (!Code)
        break;
      if (Error Problem = llvm::scythe::writeFile(
              pathFor((Stem + ".ll").str(), Target), textOf(*Code)))
        return Problem;
      if (!importsOf(*Code).empty())
        continue;
      auto Assembly =
          compileAlone(Images, DeviceStage::Assembly, *Code, Target);
      if (Error Problem =
              Assembly ? llvm::scythe::writeFile(
                             pathFor((Stem + ".s").str(), Target), *Assembly)
                       : Assembly.takeError())
        return Problem;
    }
  return Error::success();
}
