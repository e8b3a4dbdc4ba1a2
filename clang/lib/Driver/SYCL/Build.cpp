//===- Build.cpp - What the steps of one command share --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Build.h"
#include "ClangVersions.h"
#include "clang/Driver/Driver.h"
#include "llvm/Support/Process.h"

using namespace clang;
using namespace clang::scythe;
using llvm::scythe::DeviceJob;

bool Build::isVerbose() const { return has(options::OPT_v); }

std::string Build::makeTemporary(StringRef Stem, StringRef Suffix) const {
  return Jobs.addTempFile(Jobs.getArgs().MakeArgString(
      Jobs.getDriver().GetTemporaryPath(Stem, Suffix)));
}

void Build::warn(const Twine &Message) const {
  DiagnosticsEngine &Engine = Jobs.getDriver().getDiags();
  if (!Engine.getIgnoreAllWarnings())
    Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Warning, "%0"))
        << Message.str();
}

Expected<DeviceJob> Build::complete(DeviceJob Job,
                                    const DeviceTarget &Target) const {
  Job.Target = Target;
  Job.IsImplicit &= Target.Kind == TargetKind::SPIRV;
  Job.VerifyEach = llvm::sys::Process::GetEnv("SCYTHE_VERIFY_EACH") == "1";
  Job.IsForIntelGPU = Given.NamesIntelGPU;
  Job.CudaPath = Given.CudaPath;
  Job.PtxasArguments = Given.PtxasArguments;
  Job.RocmPath = Given.RocmPath;
  Job.LLVMPrefix = Home.LLVMPrefix;
  if (Target.Kind == TargetKind::SPIRV && !Given.UseSPIRVBackend)
    if (llvm::Error Absent =
            Home.findTranslator().moveInto(Job.SPIRVTranslator))
      return Absent;
  return Job;
}
