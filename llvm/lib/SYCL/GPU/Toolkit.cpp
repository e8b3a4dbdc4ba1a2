//===- Toolkit.cpp - Files and tools of CUDA, ROCm and LLVM ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Toolkit.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;
using namespace llvm::scythe;

static std::string findFile(ArrayRef<std::string> Roots,
                            ArrayRef<StringRef> Folders, StringRef File) {
  for (const std::string &Root : Roots)
    for (StringRef Folder : Folders) {
      SmallString<128> Path(Root);
      sys::path::append(Path, Folder, File);
      if (!Root.empty() && sys::fs::exists(Path))
        return std::string(Path);
    }
  return {};
}

static std::string fromEnvironment(StringRef Name) {
  return sys::Process::GetEnv(Name).value_or("");
}

/// The folder above the one on the PATH that holds \p Program.
static std::string prefixOf(StringRef Program) {
  ErrorOr<std::string> Found = sys::findProgramByName(Program);
  SmallString<128> Path;
  if (!Found || sys::fs::real_path(*Found, Path))
    return {};
  return sys::path::parent_path(sys::path::parent_path(Path)).str();
}

static bool searchesForToolkits() {
  return fromEnvironment("SCYTHE_NO_GPU_TOOLKITS").empty();
}

std::string llvm::scythe::findInCUDA(const DeviceJob &Job, StringRef File) {
  if (!Job.CudaPath.empty() || !searchesForToolkits())
    return findFile(Job.CudaPath, {""}, File);
  return findFile({fromEnvironment("CUDA_PATH"), fromEnvironment("CUDA_HOME"),
                   prefixOf("ptxas"), "/usr/local/cuda", "/usr/lib/cuda"},
                  {""}, File);
}

std::string llvm::scythe::findInROCm(const DeviceJob &Job, StringRef File) {
  const StringRef Folders[] = {"amdgcn/bitcode", "lib/amdgcn/bitcode",
                               "lib/x86_64-linux-gnu/amdgcn/bitcode"};
  if (!Job.RocmPath.empty() || !searchesForToolkits())
    return findFile(Job.RocmPath, Folders, File);
  return findFile(
      {fromEnvironment("ROCM_PATH"), "/opt/rocm", Job.LLVMPrefix, "/usr"},
      Folders, File);
}

std::string llvm::scythe::findInLibclc(const DeviceJob &Job, StringRef File) {
  return findFile({Job.LLVMPrefix, "/usr"}, {"share/clc", "lib/clc"}, File);
}

std::string llvm::scythe::findLinker(const DeviceJob &Job) {
  if (std::string Beside = findFile(Job.LLVMPrefix, {"bin"}, "ld.lld");
      !Beside.empty())
    return Beside;
  for (const std::string &Name : {packageOf("ld.lld"), std::string("ld.lld")})
    if (ErrorOr<std::string> Found = sys::findProgramByName(Name))
      return *Found;
  return {};
}

std::string llvm::scythe::packageOf(StringRef Project) {
  return (Project + "-" + Twine(LLVM_VERSION_MAJOR)).str();
}
