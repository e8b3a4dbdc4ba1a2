//===- ModuleUnits.cpp - Objects for C++20 modules ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ModuleUnits.h"
#include "ImageSet.h"
#include "clang/CodeGen/CodeGenAction.h"
#include "clang/Sema/SYCL/HeaderReader.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace clang::scythe;

Expected<std::string>
clang::scythe::compileIntegrationHeader(const FrontendJob &Host,
                                        StringRef Header) {
  FrontendJob Apart = sideJob(
      Host, {llvm::MemoryBufferRef(Header, FreshHeaderName), Language::CXX});
  CodeGenOptions &CodeGen = Apart.Invocation.getCodeGenOpts();
  CodeGen.DisableLLVMPasses = true;
  CodeGen.CoverageMapping = false;
  Apart.Invocation.getLangOpts().Sanitize.clear();
  llvm::LLVMContext Context;
  EmitLLVMOnlyAction Action(&Context);
  if (!FrontendRunner().runQuietly(Apart, Action))
    return llvm::createStringError(
        "cannot compile the integration header with these options");
  const std::unique_ptr<llvm::Module> Table = Action.takeModule();
  // The object may be compiled with other options.
  llvm::StripDebugInfo(*Table);
  if (llvm::NamedMDNode *Flags = Table->getModuleFlagsMetadata())
    Flags->eraseFromParent();
  return toBitcode(*Table);
}

bool clang::scythe::takeModuleIntroducer(std::string &Text) {
  StringRef Rest = StringRef(Text).ltrim();
  while (Rest.starts_with("#"))
    Rest = Rest.split('\n').second.ltrim();
  SmallVector<StringRef, 4> Found;
  if (!llvm::Regex("^(module *;)|^(export +)?module +[^ ]")
           .match(Rest.split('\n').first, &Found))
    return false;
  Text.erase(Rest.data() - Text.data(), Found[1].size());
  return true;
}

llvm::Error clang::scythe::storeEmbedding(Embedding &ToEmbed,
                                          ModuleParts &Parts) {
  if (!ToEmbed.Claims.empty()) {
    llvm::LLVMContext Context;
    auto Table = llvm::parseBitcodeFile({ToEmbed.Table, ""}, Context);
    if (!Table)
      return Table.takeError();
    for (const NameClaim &Claim : ToEmbed.Claims)
      claimName(**Table, Claim);
    ToEmbed.Table = toBitcode(**Table);
  }
  Parts.insert({{"images", ToEmbed.Bitcode},
                {"table", ToEmbed.Table},
                {"image-set", ToEmbed.ExternalImageSet}});
  if (ToEmbed.HasOptimizedKernels)
    Parts["optimized"] = "";
  return llvm::Error::success();
}

Expected<Embedding> clang::scythe::loadEmbedding(StringRef Path) {
  auto File = llvm::MemoryBuffer::getFile(Path);
  if (!File)
    return llvm::createFileError(Path, File.getError());
  Expected<ModuleParts> Parts = readModuleParts(**File);
  if (!Parts)
    return Parts.takeError();
  if (!Parts->empty() && !Parts->count("table"))
    return llvm::createStringError("module file '" + Path +
                                   "' is for importing only; write it with "
                                   "--precompile, or compile its source");
  Embedding Stored;
  Stored.Bitcode = (*Parts)["images"];
  Stored.Table = (*Parts)["table"];
  Stored.ExternalImageSet = (*Parts)["image-set"];
  Stored.HasOptimizedKernels = Parts->count("optimized") != 0;
  return Stored;
}
