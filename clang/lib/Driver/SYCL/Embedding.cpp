//===- Embedding.cpp - Putting device code in a host object ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Embedding.h"
#include "ImageSet.h"
#include "RunProgram.h"
#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang::scythe;
using namespace llvm;

void clang::scythe::claimName(llvm::Module &M, const NameClaim &Claim) {
  std::string Name = Claim.Name;
  for (char &C : Name)
    if (!isAlnum(C) && !StringRef("_:<>, ").contains(C))
      C = '_';
  std::string Symbol = "SYCL kernel name '" + Name +
                       "', which may name only one kernel (" +
                       toHex(Claim.NameDigest) + ")";
  if (M.getNamedValue(Symbol))
    return;
  llvm::Type *Byte = llvm::Type::getInt8Ty(M.getContext());
  auto *Marker = new GlobalVariable(M, Byte, /*isConstant=*/true,
                                    GlobalValue::ExternalLinkage,
                                    Constant::getNullValue(Byte), Symbol);
  Marker->setVisibility(GlobalValue::HiddenVisibility);
  Marker->setComdat(M.getOrInsertComdat(
      "__scythe_name_" + toHex(Claim.NameDigest) + toHex(Claim.KernelDigest)));
  GlobalValue::SanitizerMetadata Unchecked;
  Unchecked.NoAddress = true;
  Marker->setSanitizerMetadata(Unchecked);
}

/// A binding speaks of this file's table, so no other file's may replace it.
static void keepBindingsLocal(llvm::Module &M) {
  for (Function &F : M)
    if (!F.isDeclaration() && F.getName().starts_with(KernelEntrySymbols)) {
      F.setLinkage(GlobalValue::InternalLinkage);
      F.setComdat(nullptr);
    }
}

static std::unique_ptr<llvm::Module> parseFor(llvm::Module &M,
                                              StringRef Bitcode) {
  auto Parsed = parseBitcodeFile(MemoryBufferRef(Bitcode, ""), M.getContext());
  if (!Parsed) {
    M.getContext().emitError(toString(Parsed.takeError()));
    return nullptr;
  }
  (*Parsed)->setTargetTriple(M.getTargetTriple());
  (*Parsed)->setDataLayout(M.getDataLayout());
  return std::move(*Parsed);
}

/// The table sets __this_module, and refers to device globals that are static.
static void linkTable(llvm::Module &M, const Embedding &ToEmbed) {
  auto Table = parseFor(M, ToEmbed.Table);
  if (!Table)
    return;
  SmallVector<GlobalVariable *> Shared;
  for (GlobalVariable &Theirs : Table->globals()) {
    GlobalVariable *Own = M.getNamedGlobal(Theirs.getName());
    if (!Own || !Own->hasLocalLinkage() ||
        (!Theirs.isDeclaration() &&
         !Theirs.getName().contains("__this_module")))
      continue;
    Theirs.setInitializer(nullptr);
    for (GlobalVariable *Each : {Own, &Theirs})
      Each->setLinkage(GlobalValue::ExternalLinkage);
    Shared.push_back(Own);
  }
  Linker::linkModules(M, std::move(Table));
  for (GlobalVariable *Own : Shared)
    Own->setLinkage(GlobalValue::InternalLinkage);
}

static void embed(llvm::Module &M, const Embedding &ToEmbed) {
  keepBindingsLocal(M);
  for (const NameClaim &Claim : ToEmbed.Claims)
    claimName(M, Claim);
  if (!ToEmbed.Bitcode.empty())
    if (auto Images = parseFor(M, ToEmbed.Bitcode))
      Linker::linkModules(M, std::move(Images));

  GlobalVariable *Set = M.getGlobalVariable(ImageSetName);
  if (Set && !Set->isDeclaration()) {
    Set->setLinkage(GlobalValue::InternalLinkage);
  } else if (Set && !ToEmbed.ExternalImageSet.empty()) {
    Set->setName(ToEmbed.ExternalImageSet);
    Set->setLinkage(GlobalValue::ExternalLinkage);
  }
}

namespace {
struct EmbedPass : PassInfoMixin<EmbedPass> {
  const Embedding *ToEmbed;
  void (*Step)(llvm::Module &, const Embedding &);
  /// With -ffat-lto-objects the pipeline comes twice.
  StringRef Done;

  PreservedAnalyses run(llvm::Module &M, ModuleAnalysisManager &) const {
    if (M.getNamedMetadata(Done))
      return PreservedAnalyses::all();
    M.getOrInsertNamedMetadata(Done);
    Step(M, *ToEmbed);
    return PreservedAnalyses::none();
  }
  static bool isRequired() { return true; }
};
} // namespace

void clang::scythe::embedAfterOptimizing(CodeGenOptions &Host,
                                         const Embedding &ToEmbed) {
  Host.PassBuilderCallbacks.emplace_back([&ToEmbed](PassBuilder &Builder) {
    if (!ToEmbed.Table.empty())
      Builder.registerPipelineStartEPCallback(
          [&ToEmbed](ModulePassManager &Passes, auto) {
            Passes.addPass(EmbedPass{{}, &ToEmbed, linkTable, "scythe.table"});
          });
    Builder.registerOptimizerLastEPCallback(
        [&ToEmbed](ModulePassManager &Passes, auto, auto) {
          Passes.addPass(EmbedPass{{}, &ToEmbed, embed, "scythe.embedded"});
        });
  });
}

Error clang::scythe::compileToObject(const Build &B, const llvm::Module &M,
                                     const llvm::scythe::DeviceJob &Job,
                                     StringRef Path) {
  std::string Input = B.makeTemporary("sycl-images", "bc");
  if (Error Problem = llvm::scythe::writeFile(Input, toBitcode(M)))
    return Problem;
  std::vector<std::string> Command = {B.Home.StockClang,
                                      "-c",
                                      "-fPIC",
                                      "-w",
                                      Input,
                                      "-o",
                                      Path.str(),
                                      "-O" + std::to_string(Job.OptLevel)};
  for (Attribute::AttrKind Kind : Job.HostSanitizers)
    Command.push_back(
        "-fsanitize=" +
        Attribute::getNameFromAttrKind(Kind).split('_').second.str());
  // The module is optimised already, but a sanitizer is a pass too.
  if (Job.HostSanitizers.empty())
    append_values(Command, "-Xclang", "-disable-llvm-passes");
  return runProgram(Command, B.isVerbose());
}
