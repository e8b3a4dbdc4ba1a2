//===- CompileCommands.cpp - Entries of a compilation database ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CompileCommands.h"
#include "JSONText.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace clang;
namespace json = llvm::json;

llvm::Error clang::scythe::writeCompileCommands(const Build &B) {
  SmallString<128> Here;
  if (std::error_code Problem = llvm::sys::fs::current_path(Here))
    return llvm::createFileError(".", Problem);
  json::Array Arguments;
  Arguments.push_back(
      toUTF8(llvm::sys::fs::getMainExecutable(nullptr, nullptr)));
  for (StringRef Word : B.Given.RecordedArguments)
    Arguments.push_back(toUTF8(Word));

  std::string Entries;
  llvm::StringSet<> Listed;
  for (const driver::Command &Job : B.Jobs.getJobs())
    for (const driver::InputInfo &Input : Job.getInputInfos())
      if (driver::types::isAcceptedByClang(Input.getType()) &&
          Listed.insert(Input.getBaseInput()).second)
        Entries += llvm::formatv(
            "{0},\n",
            json::Value(json::Object{{"directory", toUTF8(Here)},
                                     {"file", toUTF8(Input.getBaseInput())},
                                     {"arguments", json::Array(Arguments)}}));
  return Entries.empty()
             ? llvm::Error::success()
             : llvm::scythe::writeFile(B.Given.CompileCommands, Entries);
}
