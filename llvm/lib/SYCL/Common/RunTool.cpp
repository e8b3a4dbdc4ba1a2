//===- RunTool.cpp - Passing code through another program -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/RunTool.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace {

class TemporaryFile {
public:
  Error create(StringRef Suffix) {
    if (std::error_code Failure =
            sys::fs::createTemporaryFile("scythe", Suffix, Path))
      return createStringError("cannot create a temporary file: " +
                               Failure.message());
    Remover.setFile(Path);
    return Error::success();
  }

  std::string read() const {
    auto Buffer = MemoryBuffer::getFile(Path);
    return Buffer ? (*Buffer)->getBuffer().str() : std::string();
  }

  SmallString<128> Path;

private:
  FileRemover Remover;
};

} // namespace

Expected<std::string> llvm::scythe::runTool(StringRef Tool,
                                            ArrayRef<StringRef> Arguments,
                                            StringRef Input,
                                            StringRef InputSuffix,
                                            raw_ostream &Remarks) {
  TemporaryFile In, Out, Log;
  for (auto [File, Suffix] :
       {std::pair(&In, InputSuffix), {&Out, "out"}, {&Log, "log"}})
    if (Error Failure = File->create(Suffix))
      return Failure;
  if (Error Failure = writeFile(In.Path, Input))
    return Failure;

  SmallVector<StringRef> Command = {Tool};
  Command.append(Arguments.begin(), Arguments.end());
  Command.append({In.Path, "-o", Out.Path});
  std::string Problem;
  if (sys::ExecuteAndWait(Tool, Command, std::nullopt,
                          {"", Log.Path.str(), Log.Path.str()}, 0, 0, &Problem))
    return createStringError(sys::path::filename(Tool) + " failed: " + Problem +
                             StringRef(Log.read()).rtrim());
  Remarks << Log.read();
  std::string Output = Out.read();
  if (Output.empty())
    return createStringError(sys::path::filename(Tool) + " wrote nothing");
  return Output;
}
