//===- Installation.cpp - Where Scythe and Clang are ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Installation.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/SYCL/Prefixes.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace clang;
using namespace clang::scythe;
using namespace llvm;

const StringRef clang::scythe::Version = SCYTHE_VERSION;

Installation Installation::find() {
  Installation Found;
  Found.Prefix = llvm::scythe::scythePrefix();
  Found.IncludeDir = Found.Prefix + "/include";
  Found.LibraryDir = Found.Prefix + "/lib";
  Found.LLVMPrefix = llvm::scythe::llvmPrefix();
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
