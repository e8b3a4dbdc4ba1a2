//===- Installation.cpp - Where Scythe and Clang are ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Installation.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

using namespace clang;
using namespace clang::scythe;
using namespace llvm;

const StringRef clang::scythe::Version = SCYTHE_VERSION;
char ReportedError::ID;

Installation Installation::find() {
  std::string Program = sys::fs::getMainExecutable(nullptr, nullptr);
  Installation Found;
  Found.Prefix = sys::path::parent_path(sys::path::parent_path(Program));
  Found.IncludeDir = Found.Prefix + "/include";
  Found.LibraryDir = Found.Prefix + "/lib";
  // Built inside llvm-project, Scythe lies below LLVM's prefix and moves with
  // it.
  SmallString<128> LLVMPrefix(SCYTHE_LLVM_PREFIX);
  sys::path::make_absolute(Found.Prefix, LLVMPrefix);
  sys::path::remove_dots(LLVMPrefix, /*remove_dot_dot=*/true);
  Found.LLVMPrefix = LLVMPrefix.str();
  Found.StockClang = Found.LLVMPrefix + "/bin/clang++";
  if (std::string Linker = Found.LLVMPrefix + "/bin/ld.lld";
      sys::fs::can_execute(Linker))
    Found.Linker = Linker;
  return Found;
}

Expected<std::string> Installation::findTranslator() const {
  for (std::string Known :
       {LLVMPrefix + "/bin/llvm-spirv", std::string(SCYTHE_SPIRV_TRANSLATOR)})
    if (sys::fs::can_execute(Known))
      return Known;
  constexpr int OldestVersion = 19;
  if (ErrorOr<std::string> Found = sys::findProgramByName("llvm-spirv"))
    return *Found;
  for (int Major = LLVM_VERSION_MAJOR; Major >= OldestVersion; --Major)
    if (auto Found =
            sys::findProgramByName("llvm-spirv-" + std::to_string(Major)))
      return *Found;
  return createStringError(
      "'-fno-sycl-use-spirv-backend-for-spirv-gen' needs the program "
      "'llvm-spirv' of SPIRV-LLVM-Translator; put it on the PATH, or leave the "
      "option out to use LLVM's own back end");
}

Error clang::scythe::runProgram(ArrayRef<std::string> Command, bool Verbose) {
  SmallVector<StringRef> Arguments(Command.begin(), Command.end());
  if (Verbose) {
    for (StringRef Argument : Arguments)
      sys::printArg(errs() << ' ', Argument, /*Quote=*/false);
    errs() << '\n';
  }
  ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return createStringError("cannot find the program '" + Command.front() +
                             "'");
  std::string Failure;
  int Status = sys::ExecuteAndWait(*Program, Arguments, std::nullopt, {}, 0, 0,
                                   &Failure);
  if (Status < 0)
    return createStringError("'" + Command.front() + "' failed: " + Failure);
  return Status ? make_error<ReportedError>() : Error::success();
}

std::string clang::scythe::toUTF8(StringRef Bytes) {
  return json::isUTF8(Bytes) ? Bytes.str() : json::fixUTF8(Bytes);
}
