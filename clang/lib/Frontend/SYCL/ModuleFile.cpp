//===- ModuleFile.cpp - What we add to a .pcm file ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/ModuleFile.h"
#include "ClangVersions.h"
#include "clang/AST/Attr.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Bitstream/BitstreamReader.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::scythe;
using llvm::BitCodeAbbrevOp;
using llvm::BitstreamEntry;
using llvm::Error;

/// Clang passes over a block that it does not know.
static constexpr unsigned PartsBlock = 0x5C;
/// The code of each record in it.
static constexpr unsigned FormatVersion = 1;

std::string scythe::modulePartOf(const CompilerInvocation &Device) {
  const TargetOptions &Target = Device.getTargetOpts();
  return Target.CPU.empty() ? "spir64 or native_cpu" : Target.CPU;
}

static uint32_t checksumOf(StringRef Bytes) { return llvm::xxh3_64bits(Bytes); }

Error scythe::appendModuleParts(StringRef Path, const ModuleParts &Parts) {
  SmallString<0> Block;
  llvm::BitstreamWriter Stream(Block);
  Stream.EnterSubblock(PartsBlock, /*CodeLen=*/3);
  auto Fields = std::make_shared<llvm::BitCodeAbbrev>();
  Fields->Add(BitCodeAbbrevOp(FormatVersion));
  Fields->Add(BitCodeAbbrevOp(BitCodeAbbrevOp::Fixed, 32));
  Fields->Add(BitCodeAbbrevOp(BitCodeAbbrevOp::Blob));
  const unsigned Form = Stream.EmitAbbrev(std::move(Fields));
  for (const auto &[Name, Bytes] : Parts)
    for (const StringRef Text : {StringRef(Name), Bytes})
      Stream.EmitRecordWithBlob(
          Form, ArrayRef<uint64_t>{FormatVersion, checksumOf(Text)}, Text);
  Stream.ExitBlock();

  std::error_code Failure;
  llvm::raw_fd_ostream OS(Path, Failure, llvm::sys::fs::OF_Append);
  if (!Failure) {
    (OS << Block).flush();
    Failure = OS.error();
    OS.clear_error();
  }
  return Failure ? llvm::createFileError(Path, Failure) : Error::success();
}

/// Each name, and then its bytes. Returns false if they cannot be read.
static bool readTexts(llvm::BitstreamCursor &Stream,
                      SmallVectorImpl<StringRef> &Texts) {
  if (llvm::errorToBool(Stream.EnterSubBlock(PartsBlock)))
    return false;
  while (const auto Entry = llvm::expectedToOptional(Stream.advance())) {
    if (Entry->Kind != BitstreamEntry::Record)
      return Entry->Kind == BitstreamEntry::EndBlock && Texts.size() % 2 == 0;
    SmallVector<uint64_t, 1> Fields;
    StringRef &Text = Texts.emplace_back();
    if (llvm::expectedToOptional(Stream.readRecord(Entry->ID, Fields, &Text)) !=
            FormatVersion ||
        Fields.size() != 1 || Fields[0] != checksumOf(Text))
      break;
  }
  return false;
}

Expected<ModuleParts> scythe::readModuleParts(llvm::MemoryBufferRef File) {
  StringRef Blocks = File.getBuffer();
  ModuleParts Parts;
  if (!Blocks.consume_front("CPCH"))
    return Parts;
  llvm::BitstreamCursor Stream(Blocks);
  SmallVector<StringRef> Texts;
  while (!Stream.AtEndOfStream()) {
    const auto Entry = llvm::expectedToOptional(Stream.advance());
    if (!Entry || Entry->Kind != BitstreamEntry::SubBlock ||
        (Entry->ID == PartsBlock ? !readTexts(Stream, Texts)
                                 : llvm::errorToBool(Stream.SkipBlock())))
      return llvm::createStringError(
          "module file '" + File.getBufferIdentifier() +
          "' is damaged, or from another version of this compiler; rebuild it");
  }
  for (size_t I = 0; I < Texts.size(); I += 2)
    Parts.emplace(Texts[I], Texts[I + 1]);
  return Parts;
}

StringRef scythe::moduleOutputOf(const CompilerInvocation &Host) {
  const FrontendOptions &Frontend = Host.getFrontendOpts();
  switch (Frontend.ProgramAction) {
  case frontend::GenerateModuleInterface:
  case frontend::GenerateReducedModuleInterface:
    return Frontend.OutputFile;
  case frontend::ParseSyntaxOnly:
    return "";
  default:
    return Frontend.ModuleOutputPath;
  }
}

bool scythe::mayImportModules(const CompilerInvocation &Invocation) {
  const HeaderSearchOptions &Search = Invocation.getHeaderSearchOpts();
  return Invocation.getLangOpts().CPlusPlusModules &&
         (!Search.PrebuiltModuleFiles.empty() ||
          !Search.PrebuiltModulePaths.empty() ||
          !Invocation.getFrontendOpts().ModuleFiles.empty());
}

static void collectInternal(const DeclContext &Scope,
                            SmallVectorImpl<NamedDecl *> &Found) {
  for (Decl *Declared : Scope.noload_decls()) {
    if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(Declared)) {
      collectInternal(*cast<DeclContext>(Declared), Found);
      continue;
    }
    auto *Named = dyn_cast<NamedDecl>(Declared);
    if (const auto *Template = dyn_cast<TemplateDecl>(Declared))
      Named = Template->getTemplatedDecl();
    if (isa_and_nonnull<FunctionDecl, VarDecl, TagDecl>(Named) &&
        Named->isCanonicalDecl() && !Named->isFromASTFile() &&
        !Named->isExternallyVisible())
      Found.push_back(Named);
  }
}

namespace {

class DevicePartReader : public PCHContainerReader {
public:
  explicit DevicePartReader(CompilerInstance &Clang) : Clang(Clang) {}

private:
  ArrayRef<StringRef> getFormats() const override {
    static constexpr StringRef Formats[] = {"raw"};
    return Formats;
  }

  StringRef ExtractPCH(llvm::MemoryBufferRef File) const override {
    Expected<ModuleParts> Parts = readModuleParts(File);
    if (!Parts)
      return fail(toString(Parts.takeError()));
    const std::string Wanted = modulePartOf(Clang.getInvocation());
    if (auto Found = Parts->find(Wanted); Found != Parts->end())
      return Found->second;
    // With -fmodules, this compilation builds module files for itself.
    if (Parts->empty() && Clang.getHeaderSearchOpts().ImplicitModuleMaps)
      return File.getBuffer();
    return fail("module file '" + File.getBufferIdentifier() +
                "' was not built for " + Wanted +
                "; rebuild it with -fsycl and the same -fsycl-targets");
  }

  StringRef fail(const Twine &Message) const {
    DiagnosticsEngine &Engine = Clang.getDiagnostics();
    Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Fatal, "%0"))
        << Message.str();
    return "";
  }

  CompilerInstance &Clang;
};

class ModuleWriter : public MemoryPCHGenerator {
public:
  ModuleWriter(CompilerInstance &Clang, std::shared_ptr<PCHBuffer> Output)
      : MemoryPCHGenerator(Clang, std::move(Output)) {}

private:
  Module *getEmittingModule(ASTContext &Context) override {
    return Context.getCurrentNamedModule();
  }
  void HandleTranslationUnit(ASTContext &Context) override {
    // If there is none, the host compilation says so.
    const Module *Unit = getEmittingModule(Context);
    if (!Unit)
      return;
    // Clang would give an importer's own of the same name the same symbol.
    SmallVector<NamedDecl *> Private;
    collectInternal(*Context.getTranslationUnitDecl(), Private);
    std::string Name = Unit->Name;
    llvm::replace(Name, ':', '$');
    StringRef Tag = Name;
    for (NamedDecl *Each : Private)
      Each->addAttr(AbiTagAttr::CreateImplicit(Context, &Tag, 1));
    PCHGenerator::HandleTranslationUnit(Context);
    for (NamedDecl *Each : Private)
      Each->getAttrs().pop_back();
  }
};

} // namespace

void scythe::importDeviceParts(CompilerInstance &Clang) {
  Clang.getPCHContainerOperations()->registerReader(
      std::make_unique<DevicePartReader>(Clang));
}

std::unique_ptr<ASTConsumer>
scythe::makeModuleWriter(CompilerInstance &Clang,
                         std::shared_ptr<PCHBuffer> Output) {
  return std::make_unique<ModuleWriter>(Clang, std::move(Output));
}
