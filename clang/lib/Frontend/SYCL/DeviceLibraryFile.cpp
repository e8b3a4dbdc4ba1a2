//===- DeviceLibraryFile.cpp - A device's C library -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/DeviceLibraryFile.h"
#include "clang/Frontend/SYCL/DeviceCompilation.h"
#include "clang/Sema/SYCL/DeviceLibrary.h"
#include "llvm/Linker/Linker.h"

using namespace clang;
using namespace clang::scythe;

llvm::Error clang::scythe::linkDeviceLibraryFile(llvm::Module &Code,
                                                 const FrontendJob &Device,
                                                 StringRef IncludeDir) {
  if (llvm::none_of(Code, [](const llvm::Function &F) {
        return F.isDeclaration() && !F.hasFnAttribute(ImportAttribute) &&
               isInDeviceLibraryFile(F.getName());
      }))
    return llvm::Error::success();

  const std::string Path = (IncludeDir + "/scythe/device_library.hpp").str();
  const FrontendJob Library = sideJob(Device, {Path, Language::CXX});
  const SemaOptions Checks;
  DeviceAction Action(Checks, &Code.getContext(), /*FirstTable=*/nullptr);
  auto KeepPrivate = [](llvm::Module &Linked, const llvm::StringSet<> &Added) {
    for (const StringRef Name : Added.keys())
      if (llvm::Function *F = Linked.getFunction(Name);
          F && !F->isDeclaration()) {
        F->setLinkage(llvm::GlobalValue::InternalLinkage);
        // Under its own name, LLVM would take it for the host's.
        F->setName("scythe." + Name);
      }
  };
  if (!FrontendRunner().runQuietly(Library, Action) || !Action.Result.Code ||
      llvm::Linker::linkModules(Code, std::move(Action.Result.Code),
                                llvm::Linker::LinkOnlyNeeded, KeepPrivate))
    return llvm::createStringError("cannot compile '" + Path +
                                   "' with these options");
  return llvm::Error::success();
}
