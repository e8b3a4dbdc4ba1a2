//===- Writers.cpp - LLVM's back end and the translator -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Writers.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace llvm::scythe;

static Expected<std::string> runBackEnd(std::unique_ptr<Module> M,
                                        const DeviceJob &Job) {
  // At higher levels it runs passes that leave the legal subset.
  DeviceJob Unoptimized = Job;
  Unoptimized.OptLevel = 0;
  Pipeline P(*M, Unoptimized);
  M->setTargetTriple(Triple("spirv64v1.4-unknown-unknown"));
  P.selectTarget(M->getTargetTriple(), "", "");

  std::string Bytes;
  CrashRecoveryContext::Enable();
  if (!CrashRecoveryContext().RunSafely([&] {
        Bytes = P.emit(Job.Stage == DeviceStage::Assembly
                           ? CodeGenFileType::AssemblyFile
                           : CodeGenFileType::ObjectFile);
      }))
    P.fail("LLVM's SPIR-V back end failed");
  if (P.failed())
    return P.takeError();
  return Bytes;
}

namespace {

/// Deleted when it goes out of scope.
class ScratchFile {
public:
  Error create(StringRef Suffix) {
    if (std::error_code Code =
            sys::fs::createTemporaryFile("scythe", Suffix, Path))
      return createStringError("cannot create a temporary file: " +
                               Code.message());
    Remover.setFile(Path);
    return Error::success();
  }
  StringRef path() const { return Path; }
  std::string contents() const {
    auto Buffer = MemoryBuffer::getFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : std::string();
  }

private:
  SmallString<128> Path;
  FileRemover Remover;
};

} // namespace

static Expected<std::string> runTranslator(Module &M, const DeviceJob &Job) {
  M.setTargetTriple(Triple("spir64-unknown-unknown"));
  ScratchFile Input, Output, Log;
  for (auto [File, Suffix] :
       {std::pair(&Input, "bc"), {&Output, "spv"}, {&Log, "txt"}})
    if (Error Failure = File->create(Suffix))
      return Failure;
  if (Error Failure = writeToOutput(Input.path(), [&](raw_ostream &OS) {
        WriteBitcodeToFile(M, OS);
        return Error::success();
      }))
    return Failure;

  SmallVector<StringRef> Command = {Job.SPIRVTranslator,
                                    "--spirv-max-version=1.4", Input.path(),
                                    "-o", Output.path()};
  if (Job.Stage == DeviceStage::Assembly)
    Command.push_back("--spirv-text");
  std::string Problem;
  int Status = sys::ExecuteAndWait(Job.SPIRVTranslator, Command, std::nullopt,
                                   {StringRef(), Log.path(), Log.path()}, 0, 0,
                                   &Problem);
  std::string Bytes = Output.contents();
  if (Status == 0 && !Bytes.empty())
    return Bytes;
  std::string Messages = Log.contents() + Problem;
  return createStringError(
      "the SPIR-V translator '" + Job.SPIRVTranslator +
      "' failed: " + StringRef(Messages).split('\n').first);
}

Expected<std::string> spirv::writeSPIRV(std::unique_ptr<Module> M,
                                        const DeviceJob &Job) {
  return Job.SPIRVTranslator.empty() ? runBackEnd(std::move(M), Job)
                                     : runTranslator(*M, Job);
}
