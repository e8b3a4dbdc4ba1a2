//===- DeviceCompilation.cpp - Compiling a file for a device --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/DeviceCompilation.h"
#include "DeviceCodeEmitter.h"
#include "HostOnlyBodies.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Frontend/SYCL/ModuleFile.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/CaptureLayout.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/SYCL/VectorLibrary.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class EmittingConsumer : public DeviceConsumer {
public:
  EmittingConsumer(CompilerInstance &Clang, const SemaOptions &Options,
                   llvm::LLVMContext *Context, const KernelTable *FirstTable,
                   DeviceCompilationResult &Result)
      : DeviceConsumer(Clang.getDiagnostics(), Options), Clang(Clang),
        Context(Context), FirstTable(FirstTable), Result(Result) {}

private:
  /// A kernel as this compilation sees it, and as the host will pass it.
  struct Entry {
    const Kernel *Source;
    const KernelRecord *Own, *Passed;
    /// Where this compilation keeps each capture of \c Passed.
    std::vector<uint32_t> Offsets;
  };

  bool shouldSkipFunctionBody(Decl *D) override { return isHostOnlyBody(*D); }
  void handleDeviceCode(ArrayRef<Kernel> Kernels,
                        std::vector<KernelRecord> Records) override;
  std::optional<Entry> entryOf(const Kernel &K, const KernelRecord &Own);

  CompilerInstance &Clang;
  llvm::LLVMContext *Context;
  const KernelTable *FirstTable;
  DeviceCompilationResult &Result;
};

} // namespace

static llvm::scythe::KernelInfo infoOf(const Kernel &K,
                                       const KernelRecord &Passed,
                                       const KernelRequirements &Required) {
  llvm::scythe::KernelInfo Info;
  Info.Kind = Passed.Kind;
  Info.Dimensions = Passed.Dimensions;
  Info.ObjectSize = Passed.ObjectSize;
  Info.ObjectAlign = Passed.ObjectAlign;
  Info.HasMutableMembers = Passed.Plan.HasMutableMembers;
  Info.HasAccessors = llvm::any_of(Passed.Plan.Sites, [](SpecialSite Site) {
    return startsWithPointer(Site.__kind);
  });
  Info.IsHierarchical = K.isHierarchical();
  Info.RequiredAspects = Required.Aspects;
  Info.RequiredGroupSize = Required.GroupSize;
  Info.RequiredSubGroupSize = Required.SubGroupSize;
  for (const KernelParam &Param : Passed.Plan.Params)
    Info.Params.push_back({Param.Kind, Param.Offset, Param.Size});
  return Info;
}

/// Makes \p Body start by moving each capture to where it expects it.
static void rearrangeObject(llvm::Function &Body, const KernelRecord &Own,
                            const KernelRecord &Passed,
                            ArrayRef<uint32_t> Offsets) {
  llvm::IRBuilder<> B(&Body.getEntryBlock(), Body.getEntryBlock().begin());
  llvm::Argument *Given = Body.getArg(0);
  llvm::AllocaInst *Slot =
      B.CreateAlloca(llvm::ArrayType::get(B.getInt8Ty(), Own.ObjectSize));
  Slot->setAlignment(llvm::Align(Own.ObjectAlign));
  llvm::Value *Object = B.CreateAddrSpaceCast(Slot, Given->getType());
  Given->replaceAllUsesWith(Object);
  Given->removeAttr(llvm::Attribute::Dereferenceable);
  for (auto [Captured, Offset] : llvm::zip_equal(Passed.Captures, Offsets)) {
    llvm::Value *To = B.CreateInBoundsPtrAdd(Object, B.getInt64(Offset));
    llvm::Value *From =
        B.CreateInBoundsPtrAdd(Given, B.getInt64(Captured.Offset));
    B.CreateMemCpy(To, llvm::Align(), From, llvm::Align(), Captured.Size);
  }
}

/// The headers tell which glibc the program will be linked with.
static void noteOldGlibc(Preprocessor &PP, llvm::Module &Code) {
  const MacroInfo *Minor =
      PP.getMacroInfo(PP.getIdentifierInfo("__GLIBC_MINOR__"));
  unsigned Version = 0;
  if (Minor && Minor->getNumTokens() == 1 &&
      llvm::to_integer(PP.getSpelling(Minor->getReplacementToken(0)),
                       Version) &&
      Version < llvm::scythe::FirstGlibcWithAllVectorMath)
    Code.addModuleFlag(llvm::Module::Max, llvm::scythe::BasicLibmvecFlag, 1);
}

std::optional<EmittingConsumer::Entry>
EmittingConsumer::entryOf(const Kernel &K, const KernelRecord &Own) {
  if (!FirstTable)
    return Entry{&K, &Own, &Own, {}};
  const KernelRecord *Passed = findKernel(*FirstTable, K.Key);
  // The host cannot launch what the table lacks, and says so if it tries.
  if (!Passed)
    return std::nullopt;
  auto Offsets = matchCaptures(
      K, Own.Captures, Passed->Captures,
      {Clang.getTarget().getTriple().str(), "the first target"}, Report);
  if (!Offsets)
    return std::nullopt;
  if (bindingOf(*Passed, *Offsets, Own.ObjectSize) == K.Key)
    Offsets->clear();
  return Entry{&K, &Own, Passed, std::move(*Offsets)};
}

void EmittingConsumer::handleDeviceCode(ArrayRef<Kernel> Kernels,
                                        std::vector<KernelRecord> Records) {
  std::vector<Entry> Entries;
  std::vector<DeviceRoot> Roots;
  for (auto [K, Record] : llvm::zip_equal(Kernels, Records))
    if (std::optional<Entry> Found = entryOf(K, Record)) {
      Entries.push_back(std::move(*Found));
      Roots.push_back({K.Function->getDefinition(), K.Key});
    }
  for (FunctionDecl *Function : Symbols.Exports)
    Roots.push_back({Function, ""});

  if (Context && !Roots.empty())
    Result.Code = emitDeviceCode(Clang, Roots, Checker, *Context, Report);
  if (Result.Code) {
    noteOldGlibc(Clang.getPreprocessor(), *Result.Code);
    for (const auto &[Source, Own, Passed, Offsets] : Entries) {
      llvm::Function &Body = *Result.Code->getFunction(Own->Key);
      if (!Offsets.empty())
        rearrangeObject(Body, *Own, *Passed, Offsets);
      llvm::scythe::KernelInfo Info =
          infoOf(*Source, *Passed, Own->Requirements);
      const std::string Origin =
          llvm::formatv("'{0}' at {1}:{2}", Own->Name, Own->File, Own->Line);
      Info.Origin = Origin;
      Info.attachTo(Body);
      llvm::scythe::KernelSource{Own->Name, {Own->File, Own->Line, Own->Column}}
          .attachTo(Body);
    }
  }

  Result.IsModuleUnit = S->Context.getCurrentNamedModule() != nullptr;
  Result.Variables = std::move(Variables);
  Result.Table = std::move(Records);
  sortByKey(Result.Table);
}

std::unique_ptr<ASTConsumer>
DeviceAction::CreateASTConsumer(CompilerInstance &Clang, StringRef) {
  Clang.getFrontendOpts().SkipFunctionBodies = true;
  auto Own = std::make_unique<EmittingConsumer>(Clang, Options, Context,
                                                FirstTable, Result);
  if (moduleOutputOf(Clang.getInvocation()).empty())
    return Own;
  // The writer comes first, as generating code changes the syntax tree.
  Result.ModuleFile = std::make_shared<PCHBuffer>();
  std::vector<std::unique_ptr<ASTConsumer>> Both;
  Both.push_back(makeModuleWriter(Clang, Result.ModuleFile));
  Both.push_back(std::move(Own));
  return std::make_unique<MultiplexConsumer>(std::move(Both));
}
